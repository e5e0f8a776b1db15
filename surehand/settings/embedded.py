"""Where the embedded PostgreSQL and Temporal come from."""

from pathlib import Path

from pydantic import SecretStr

from surehand.contracts.base import Wire


class EmbeddedSettings(Wire):
    mirror: SecretStr | None = None
    """The address of a conda-forge mirror: the folder that holds `noarch/`."""
    proxy: SecretStr | None = None
    """An HTTP proxy for the download, such as `http://proxy.example:3128`."""
    cache_dir: Path | None = None
    """Where downloaded programs are kept, for all homes. Default: the user's cache folder, or the system's for root."""
    postgres_bin: Path | None = None
    """A folder with PostgreSQL 18's `postgres`, `initdb` and `pg_ctl` to use instead of downloading them."""
    temporal_bin: Path | None = None
    """A folder with the `temporal` command to use instead of downloading it."""
    account: str = "surehand-db"
    """The account that runs PostgreSQL when Surehand runs as root. It is created if it is missing."""
