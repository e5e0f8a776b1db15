"""Where the server can be reached from other machines."""

import re
import socket
from ipaddress import ip_address, ip_network
from pathlib import Path
from typing import Annotated, Self
from urllib.parse import urlsplit

from pydantic import AfterValidator, model_validator

from surehand.contracts.base import Text, Wire
from surehand.contracts.errors.embedded import CannotListen
from surehand.contracts.problems import Refused

NEEDS_BOTH = Text(en="needs both a certificate and its key", zh="需要同时给出证书及其私钥")
_NOT_AN_ADDRESS = Text(
    en="must be an IP address of this machine, such as 0.0.0.0 or 192.168.1.20:8443",
    zh="必须是本机的 IP 地址，例如 0.0.0.0 或 192.168.1.20:8443",
)
_NOT_AN_ORIGIN = Text(
    en="must be https:// and a host that others can reach, with a port if need be and no path",
    zh="必须是 https:// 加上他人可访问的主机名，可带端口，不能带路径",
)
_NOT_A_NETWORK = Text(
    en="must be an IP address or a network such as 10.1.0.0/16", zh="必须是 IP 地址或网段，例如 10.1.0.0/16"
)
_TOO_WIDE = Text(
    en="is so wide that callers could choose their own address; give only the proxies' network, such as 10.1.0.0/16",
    zh="范围过大，调用方将能自行指定地址；请只填写代理所在的网段，例如 10.1.0.0/16",
)
_IPV4_IN_IPV6 = ip_network("::ffff:0:0/96")


class TlsSettings(Wire):
    certificate: Path | None = None
    """A PEM certificate chain to show browsers instead of the installation's own. It is read again when it changes."""
    key: Path | None = None
    """Its private key, as PEM without a password."""
    authorities: Path | None = None
    """The folder from `surehand serve authorities`, for replicas to share. Default: `tls` in the home folder."""
    proxy_authority: Path | None = None
    """The PEM root certificate behind a reverse proxy's certificate, for devices whose system does not trust it."""

    @model_validator(mode="after")
    def _is_whole(self) -> Self:
        if (self.certificate is None) != (self.key is None):
            raise Refused(NEEDS_BOTH)
        return self


def split_listen(address: str) -> tuple[str, int | None]:
    try:
        parts = urlsplit(f"//[{address}]" if address.count(":") > 1 and "[" not in address else f"//{address}")
        if parts.path or parts.port == 0:
            raise ValueError(address)
        return str(ip_address(parts.hostname or "")), parts.port
    except ValueError:
        raise Refused(_NOT_AN_ADDRESS) from None


def origin(host: str, port: int) -> str:
    """Spelled as a browser does in its `Origin` header."""
    return f"https://{f'[{host}]' if ':' in host else host}{'' if port == 443 else f':{port}'}"


def listener(host: str, port: int) -> socket.socket:
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    try:
        return socket.create_server((host, port), family=family, backlog=1024, dualstack_ipv6=host == "::")
    except (OSError, ValueError) as error:
        raise CannotListen(host=host, port=port, cause=error) from None


def _ip_address(address: str) -> str:
    try:
        return str(ip_address(address.strip()))
    except ValueError:
        raise Refused(Text(en="must be an IP address, such as 0.0.0.0", zh="必须是 IP 地址，例如 0.0.0.0")) from None


def _proxy_network(written: str) -> str:
    try:
        network = ip_network(written.strip())
    except ValueError:
        raise Refused(_NOT_A_NETWORK) from None
    # No wider than 10.0.0.0/8 or fc00::/7, the widest private ones.
    least_bits = 8 if network.version == 4 else 96 + 8 if network.overlaps(_IPV4_IN_IPV6) else 7
    if network.prefixlen < least_bits:
        raise Refused(_TOO_WIDE)
    return str(network)


def _listen(address: str) -> str:
    split_listen(address)
    return address


def _public_url(url: str) -> str:
    try:
        parts = urlsplit(url.strip())
        host, port = parts.hostname or "", parts.port
        host = str(ip_address(host)) if ":" in host else host.encode("idna").decode()
    except ValueError:
        raise Refused(_NOT_AN_ORIGIN) from None
    extras = parts.path.strip("/") or parts.query or parts.fragment or parts.username or port == 0
    # It is written into command lines, so it holds nothing that a shell would read.
    if parts.scheme != "https" or extras or host in ("0.0.0.0", "::") or not re.fullmatch(r"[a-z0-9._:-]+", host):
        raise Refused(_NOT_AN_ORIGIN)
    return origin(host, port or 443)


IpAddress = Annotated[str, AfterValidator(_ip_address)]
ProxyNetwork = Annotated[str, AfterValidator(_proxy_network)]
ListenAddress = Annotated[str, AfterValidator(_listen)]
PublicUrl = Annotated[str, AfterValidator(_public_url)]
