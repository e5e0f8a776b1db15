import subprocess
import sys

import httpx2
import pytest
from starlette.responses import PlainTextResponse

from surehand.api.serving import http_server
from surehand.contracts.errors.devices import CertificateUnusable
from surehand.embedded.ports import free_port
from surehand.services.devices import authorities
from surehand.settings.loading import SettingsInvalid
from surehand.settings.server import ServerSettings
from surehand.settings.temporal import TemporalSettings

KEY = "k" * 32


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    monkeypatch.setenv("SUREHAND_HOME", str(tmp_path / "home"))


def test_secrets_are_read_from_files_as_they_are_really_saved(tmp_path, monkeypatch):
    (folder := tmp_path / "secrets").mkdir()
    (folder / "SEALING_KEY").write_bytes(f"\ufeff{KEY}\r\n".encode())
    (folder / "temporal__api_key").write_text("from-a-file\n")
    (folder / "database_url").write_text("postgresql://from-a-file")
    (folder / "smtp__password").write_text("")
    (folder / "authority.pem").write_text("Not a setting.")
    monkeypatch.setenv("SUREHAND_SECRETS_DIR", str(folder))
    monkeypatch.setenv("SUREHAND_TEMPORAL__ADDRESS", "temporal.example:7233")
    monkeypatch.setenv("SUREHAND_DATABASE_URL", "postgresql://from-a-variable")

    settings = ServerSettings.load()

    assert settings.sealing_key.get_secret_value() == KEY
    assert (settings.temporal.address, settings.temporal.api_key.get_secret_value()) == (
        "temporal.example:7233",
        "from-a-file",
    )
    assert (settings.database_url.get_secret_value(), settings.smtp) == ("postgresql://from-a-variable", None)


@pytest.mark.parametrize(
    ("variables", "said"),
    [
        ({"SECRETS_DIR": "/no/such/folder"}, "/no/such/folder"),
        ({"BIND": "0.0.0.0"}, "needs sealing_key, storage.url, public_url, trusted_proxies"),
        ({"LISTEN": "192.0.2.7", "TLS__AUTHORITIES": "shared"}, "tls.authorities needs sealing_key, storage.url"),
        ({"BIND": "::", "PUBLIC_URL": "https://a.example", "SEALING_KEY": KEY}, "needs storage.url, trusted_proxies"),
        ({"BIND": "example.com"}, "must be an IP address"),
        ({"TRUSTED_PROXIES": '["*"]'}, "must be an IP address or a network"),
        *(
            ({"TRUSTED_PROXIES": f'["10.1.0.0/16", "{wide}"]'}, "choose their own address")
            for wide in ("0.0.0.0/0", "::/0", "128.0.0.0/1", "2000::/3", "::ffff:0:0/96")
        ),
        ({"TEMPORAL__CERTIFICATE": "a.pem"}, "needs both a certificate and its key"),
        ({"TEMPORAL__AUTHORITY": "a.pem", "TEMPORAL__TLS": "false"}, "tls cannot be false"),
        ({"MONITORING__TRACES_URL": "collector:4318"}, "monitoring.traces_url"),
    ],
)
def test_unsafe_or_wrong_settings_are_refused_by_name(variables, said, monkeypatch):
    for name, value in variables.items():
        monkeypatch.setenv(f"SUREHAND_{name}", value)
    with pytest.raises(SettingsInvalid) as refused:
        ServerSettings.load()
    assert said in str(refused.value)


@pytest.mark.parametrize(
    ("address", "tls", "used"),
    [
        ("127.0.0.1:7233", None, False),
        ("[::1]:7233", None, False),
        ("t.example:7233", None, True),
        ("t:1", False, False),
    ],
)
def test_temporal_beyond_loopback_is_in_the_clear_only_if_a_setting_says_so(address, tls, used):
    assert TemporalSettings(address=address, tls=tls).uses_tls is used


@pytest.mark.parametrize(
    ("peer", "scheme", "seen_as"),
    [
        ("10.1.2.3", "https", "192.0.2.7"),
        ("10.1.2.3", "http", None),
        ("10.9.9.9", "https", None),
        ("127.0.0.1", "https", "192.0.2.7"),
        ("::ffff:10.1.2.3", "https", "192.0.2.7"),
        ("::ffff:10.9.9.9", "https", None),
        ("::ffff:127.0.0.1", "https", "192.0.2.7"),
        ("::1", "https", "192.0.2.7"),
    ],
)
async def test_only_a_trusted_proxy_gets_in_and_is_believed(peer, scheme, seen_as):
    async def tell_caller(scope, receive, send):
        await PlainTextResponse(scope["client"][0])(scope, receive, send)

    settings = ServerSettings(
        port=free_port(),
        bind="0.0.0.0",
        public_url="https://a.example",
        trusted_proxies=["10.1.0.0/16", "11.0.0.0/8", "fc00::/7"],
        sealing_key=KEY,
        storage={"url": "shared"},
    )
    config = http_server(tell_caller, settings).config
    config.load()
    async with httpx2.AsyncClient(transport=httpx2.ASGITransport(config.loaded_app, client=(peer, 1))) as client:
        forwarded = {"X-Forwarded-For": "127.0.0.1, 192.0.2.7", "X-Forwarded-Proto": scheme}
        answer = await client.get("http://a.example/api/v1/session", headers=forwarded)
    assert answer.text == seen_as if seen_as else answer.json()["error"]["code"] == "PROXY_NOT_TRUSTED"


def test_replicas_share_authorities_and_never_make_their_own(tmp_path, monkeypatch):
    settings = ServerSettings(
        listen="0.0.0.0",
        public_url="https://a.example",
        tls={"authorities": tmp_path / "shared"},
        sealing_key=KEY,
        storage={"url": "shared"},
    )
    with pytest.raises(CertificateUnusable):
        authorities.pinned_by_devices(settings)

    seen = set()
    for replica in ("first", "second"):
        monkeypatch.setenv("SUREHAND_HOME", str(tmp_path / replica))
        authorities.make_shared(settings, tmp_path / "shared")
        seen |= {authorities.pinned_by_devices(settings), authorities.installed_on_phones(settings)}
        assert authorities.Authority.for_devices(settings).issue().is_relative_to(tmp_path / replica)
    assert len(seen) == 2


def test_a_task_or_callback_that_fails_unseen_logs_no_private_text():
    script = """
import asyncio
from surehand.settings.logs import configure_logging

private = "salary".upper()

async def fail():
    raise ValueError(private)

async def main():
    asyncio.create_task(fail())
    asyncio.get_running_loop().call_soon(int, private)
    await asyncio.sleep(0)

configure_logging(as_json=True)
asyncio.run(main())
"""
    logged = subprocess.check_output([sys.executable, "-c", script], text=True)
    assert logged.count("builtins.ValueError") == 2 and "SALARY" not in logged


def test_what_is_not_turned_on_is_not_imported():
    script = (
        "import sys, surehand.api.serving, surehand.worker_server.service;"
        "print([m for m in sys.modules if m.startswith(('opentelemetry.sdk', 'opentelemetry.exp', 'prometheus'))])"
    )
    assert subprocess.check_output([sys.executable, "-c", script], text=True).strip() == "[]"
