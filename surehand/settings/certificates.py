"""The certificate authorities that this machine trusts."""

import ssl
from functools import cache

import httpx2


@cache
def system_trust() -> ssl.SSLContext:
    """Shared, because loading them takes longer than most calls do."""
    return httpx2.create_ssl_context()
