"""The server's settings: `settings.toml` in the home folder, or `SUREHAND_*` variables."""

from typing import Literal, Self
from urllib.parse import urlsplit

from pydantic import Field, SecretStr, model_validator
from pydantic_settings import SettingsConfigDict

from surehand.contracts.addresses import is_loopback
from surehand.contracts.base import Text
from surehand.contracts.limits import Limits
from surehand.contracts.problems import Refused
from surehand.contracts.states import Risk
from surehand.settings.embedded import EmbeddedSettings
from surehand.settings.home import home
from surehand.settings.loading import FileSettings
from surehand.settings.model import ModelSettings
from surehand.settings.monitoring import MonitoringSettings
from surehand.settings.network import (
    IpAddress,
    ListenAddress,
    ProxyNetwork,
    PublicUrl,
    TlsSettings,
    origin,
    split_listen,
)
from surehand.settings.smtp import SmtpSettings
from surehand.settings.sso import SsoSettings
from surehand.settings.storage import StorageSettings
from surehand.settings.temporal import TemporalSettings

_EVERY_ADDRESS = ("0.0.0.0", "::")


class ServerSettings(FileSettings):
    model_config = SettingsConfigDict(env_prefix="SUREHAND_")

    port: int = Field(default=8765, ge=1, le=65535)
    """The port of the console and API, without TLS."""
    gateway_port: int = Field(default=8766, ge=1, le=65535)
    """The port of the device gateway, without TLS. `surehand up` picks a free one, unless it is behind a proxy."""
    bind: IpAddress = "127.0.0.1"
    """The address of those two ports. Beyond loopback: needs `sealing_key`, `storage.url`, and a proxy or `listen`."""
    trusted_proxies: list[ProxyNetwork] = Field(default=[])
    """Addresses or networks of the proxies that may reach `port` from other machines, and say who is calling."""
    gateway_host: str = Field(default="127.0.0.1", pattern=r"^[\w.:-]+$")
    """With `listen`, where the API finds a server worker's gateway."""
    listen: ListenAddress | None = None
    """An IP address on which to serve other machines over TLS. Its port defaults to `public_url`'s, or `port`."""
    public_url: PublicUrl | None = None
    """The https address at which other machines reach the server. Without `listen`, that of a reverse proxy."""
    tls: TlsSettings = TlsSettings()
    database_url: SecretStr | None = None
    """`postgresql://user:password@host/name` of an existing server. Without it, `surehand up` runs its own."""
    sealing_key: SecretStr | None = Field(default=None, min_length=32)
    """Random text that encrypts stored secrets; the same on every replica. Default: `sealing.key` in the home."""
    approval_from: Risk = Risk.HIGH
    """Plans of this risk or more need an approval as well as a confirmation."""
    mcp_programs: bool = False
    """Let admins add MCP servers that are programs, which then run on this machine under the server's account."""
    temporal: TemporalSettings = TemporalSettings()
    monitoring: MonitoringSettings = MonitoringSettings()
    log_format: Literal["text", "json"] = "text"
    """`text` goes to standard error, and `json` to standard output, one object a line."""
    stop_grace_s: int = Field(default=1, ge=1, le=600)
    """How long requests, and steps that run on the server, may go on after a process is told to stop."""
    embedded: EmbeddedSettings = EmbeddedSettings()
    storage: StorageSettings = StorageSettings()
    model: ModelSettings | None = None
    sso: SsoSettings | None = None
    smtp: SmtpSettings | None = None
    limits: Limits = Limits()

    @classmethod
    def load(cls) -> "ServerSettings":
        return cls.read(home() / "settings.toml")

    @model_validator(mode="after")
    def _can_be_reached(self) -> Self:
        if self.listen and not self.public_url and split_listen(self.listen)[0] in _EVERY_ADDRESS:
            raise Refused(
                Text(
                    en="listening on every address needs public_url (--public-url), such as https://pc.example:8765",
                    zh="监听所有地址时需要设置 public_url（--public-url），例如 https://pc.example:8765",
                )
            )
        if self.tls.certificate and not self.listen:
            raise Refused(Text(en="tls.certificate needs listen (--listen)", zh="tls.certificate 需要同时设置 listen"))
        return self

    @model_validator(mode="after")
    def _is_safe_on_several_hosts(self) -> Self:
        # With a key or a store in each host's own home, one replica could not read what another wrote.
        needed: dict[str, object] = {"sealing_key": self.sealing_key, "storage.url": self.storage.url}
        if not is_loopback(self.bind):
            cause = Text(en="bind beyond loopback", zh="bind 不是回环地址")
            if not self.listen:
                needed |= {"public_url": self.public_url, "trusted_proxies": self.trusted_proxies}
        elif self.tls.authorities:
            cause = Text(en="tls.authorities", zh="使用 tls.authorities ")
        else:
            return self
        if missing := ", ".join(name for name, value in needed.items() if not value):
            raise Refused(Text(en=f"{cause.en} needs {missing}", zh=f"{cause.zh}时需要设置 {missing}"))
        return self

    @property
    def behind_proxy(self) -> bool:
        return bool(self.public_url) and not self.listen

    @property
    def local_url(self) -> str:
        return f"http://127.0.0.1:{self.port}"

    @property
    def url(self) -> str:
        """The address to give to people and devices."""
        return self.public_url or (origin(*self.listen_addresses[0]) if self.listen else self.local_url)

    @property
    def download_url(self) -> str:
        """Where someone who does not trust our certificate yet finds the public downloads."""
        address = urlsplit(self.url)
        plain = f"http://{address.netloc}{'' if address.port else ':443'}"
        return f"{plain if self.listen else self.url}/join"

    @property
    def listen_addresses(self) -> list[tuple[str, int]]:
        """The API's: `listen` or else `bind`, and loopback unless that covers it."""
        loopback = ("127.0.0.1", self.port)
        host, port = split_listen(self.listen) if self.listen else (self.bind, self.port)
        port = port or ((urlsplit(self.public_url).port or 443) if self.public_url else self.port)
        covers_loopback = port == self.port and host in (*_EVERY_ADDRESS, "127.0.0.1")
        return [(host, port)] if covers_loopback else [(host, port), loopback]

    @property
    def origins(self) -> frozenset[str]:
        """The only origins whose pages may use a sign-in cookie."""
        return frozenset({self.url, self.local_url, f"http://localhost:{self.port}"})

    @property
    def gateway_address(self) -> str:
        return f"127.0.0.1:{self.gateway_port}"

    @property
    def gateway_listen_addresses(self) -> list[str]:
        """`bind`, and loopback unless that covers it."""
        bound = f"[{self.bind}]:{self.gateway_port}" if ":" in self.bind else f"{self.bind}:{self.gateway_port}"
        return [bound] if self.bind in (*_EVERY_ADDRESS, "127.0.0.1") else [bound, self.gateway_address]

    @property
    def own_sites(self) -> list[str]:
        return [site for site in dict.fromkeys((self.url, self.local_url, self.temporal.ui_url)) if site]
