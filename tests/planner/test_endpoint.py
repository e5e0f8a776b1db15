import socket
import subprocess
import sys
import threading

import pytest
from pydantic import ValidationError

from surehand.planner import connections
from surehand.settings.model import ModelSettings
from tests.support.callers import eventually
from tests.support.model_server import HANG_UP, Response, answer, answer_json, chunk, refusal, step, stream

PLANNED = answer_json("Here is a plan.", step("desktop.list_windows"))


@pytest.mark.parametrize("key", [None, "our-key"])
async def test_openai_variables_and_a_proxy_are_ignored(chat, model, monkeypatch, key):
    for name in ("API_KEY", "ADMIN_KEY", "ORG_ID", "PROJECT_ID"):
        monkeypatch.setenv(f"OPENAI_{name}", "canary")
    monkeypatch.setenv("OPENAI_BASE_URL", f"{model.url}/canary")
    monkeypatch.setenv("OPENAI_CUSTOM_HEADERS", "Authorization: Bearer canary\nX-Other: canary\nHost: canary")
    monkeypatch.setenv("http_proxy", model.url.removesuffix("/v1"))
    monkeypatch.setenv("no_proxy", "")
    await chat.use(model, api_key=key)
    model.script(answer("Hello."))
    assert (await chat.ask("hi"))["text"] == "Hello."
    [request] = model.requests
    assert (request.path, request.headers["authorization"]) == ("/v1/chat/completions", f"Bearer {key or 'none'}")
    assert "canary" not in repr(request)


FAILURES = {
    "bad key": (refusal(401), "MODEL_KEY_REFUSED"),
    "rate limit": (refusal(429, **{"Retry-After": "0"}), "MODEL_RATE_LIMITED"),
    "server error": (refusal(500, **{"X-Should-Retry": "true"}), "MODEL_UNAVAILABLE"),
    "redirect": (refusal(307, Location="/elsewhere"), "MODEL_REQUEST_REFUSED"),
    "web page": (Response([b"<html></html>"], headers={"Content-Type": "text/html"}), "MODEL_NOT_COMPATIBLE"),
    "other chunks": (Response([{"choices": "many"}]), "MODEL_NOT_COMPATIBLE"),
    "hung up": (Response([chunk(PLANNED), HANG_UP]), "MODEL_STREAM_CUT"),
    "hung up in an error": (Response([b"{", HANG_UP], status=500), "MODEL_UNREACHABLE"),
    "ended early": (Response([chunk(PLANNED[:-1])]), "MODEL_STREAM_CUT"),
    "ended in prose": (Response([chunk("I will")]), "MODEL_STREAM_CUT"),
    "empty": (Response([]), "MODEL_STREAM_CUT"),
    "garbled": (stream(PLANNED, b"data: {\n\n"), "MODEL_STREAM_CUT"),
    "error event": (stream(PLANNED, {"error": {"message": "Overloaded."}}), "MODEL_STREAM_CUT"),
    "length": (stream(PLANNED, finish="length"), "MODEL_OUT_OF_TOKENS"),
    "filtered": (stream(PLANNED, finish="content_filter"), "MODEL_DECLINED"),
    "too long": (stream("a" * 1001, threading.Event()), "MODEL_REPLY_TOO_LONG"),
    "endless line": (Response([b"a" * 2_000_000, threading.Event()]), "MODEL_REPLY_TOO_LONG"),
    "endless error": (Response([b"a" * 2_000_000, threading.Event()], status=500), "MODEL_REPLY_TOO_LONG"),
}


@pytest.mark.parametrize(("response", "code"), FAILURES.values(), ids=FAILURES)
async def test_a_failure_takes_one_request_and_makes_no_plan(chat, model, response, code):
    await chat.use(model, reply_chars=1000)
    model.script(response)
    assert (await chat.error_for("do it"))[0] == code
    assert len(model.requests) == 1
    assert [call[0] for call in await chat.calls()] == [code]


async def test_an_endpoint_without_json_schema_works_in_the_default_mode(chat, model):
    def provider(request):
        if request.body["response_format"] != {"type": "json_object"}:
            return refusal(400, "json_schema is not available for our-key")
        opening = request.body["messages"][0]["content"]
        return stream(PLANNED) if "JSON" in opening and "desktop.list_windows()" in opening else refusal(400)

    model.script(provider, provider)
    await chat.use(model, output="json_schema", api_key="our-key")
    code, sentence = await chat.error_for("do it")
    assert code == "MODEL_REQUEST_REFUSED"
    assert "HTTP 400: json_schema is not available for ***" in sentence
    await chat.use(model)
    assert (await chat.ask("do it"))["plan"]


async def test_a_plain_request_has_only_the_chosen_options(chat, model):
    await chat.use(model, output="text", ask_usage=False, options={"temperature": 0})
    model.script(answer("Hello."))
    await chat.ask("hi")
    body = model.requests[0].body
    fixed = {"model": "scripted", "messages": body["messages"], "stream": True, "max_tokens": 4096}
    assert body == {**fixed, "temperature": 0}


def kept_alive(response):
    response.headers |= {"Connection": "keep-alive", "Set-Cookie": "caller=first"}
    return response


async def test_a_connection_is_used_again_without_cookies_until_it_fails_or_idles(chat, model, monkeypatch):
    monkeypatch.setattr(connections, "IDLE_S", 60)
    await chat.use(model)
    model.script(*map(kept_alive, [answer("One."), answer("Two."), refusal(500), answer("Three.")]))
    assert [(await chat.ask("hi"))["text"] for _ in range(2)] == ["One.", "Two."]
    assert (await chat.error_for("hi"))[0] == "MODEL_UNAVAILABLE"
    monkeypatch.setattr(connections, "IDLE_S", 0)
    assert (await chat.ask("hi"))["text"] == "Three."
    first, *_, last = used = [request.connection for request in model.requests]
    assert [each is first for each in used] == [True, True, True, False]
    assert not any("cookie" in request.headers for request in model.requests)
    await eventually(lambda: first.fileno() == last.fileno() == -1, "both connections to close")


async def test_a_connection_that_the_endpoint_closed_is_replaced(chat, model):
    await chat.use(model)
    model.script(kept_alive(answer("One.")), answer("Two."))
    await chat.ask("hi")
    model.requests[0].connection.shutdown(socket.SHUT_RDWR)
    assert (await chat.ask("hi"))["text"] == "Two."
    assert len(model.requests) == 2


async def test_a_trickle_does_not_outlast_the_deadline(chat, model):
    chat.server.change_limits(model_call_s=0.5)
    model.script(stream(*[" ", 0.05] * 10_000))
    code, sentence = await chat.error_for("do it")
    assert (code, await chat.calls()) == ("MODEL_TIMEOUT", [("MODEL_TIMEOUT", None, None)])
    assert "within 0.5 s" in sentence
    await eventually(lambda: all(request.abandoned for request in model.requests), "the call to end")


async def test_an_endpoint_that_does_not_listen(chat, model):
    with socket.socket() as reserved:
        reserved.bind(("127.0.0.1", 0))
        host = f"127.0.0.1:{reserved.getsockname()[1]}"
        await chat.use(model, base_url=f"http://{host}/v1")
        code, sentence = await chat.error_for("do it")
    assert code == "MODEL_UNREACHABLE"
    assert host in sentence


@pytest.mark.parametrize(
    "wrong",
    [
        {"base_url": "localhost:11434"},
        {"base_url": "http://localhost:port/v1"},
        {"base_url": "https://me:secret@models.test/v1"},
        {"api_key": "secret\n"},
        {"options": {"stream": False}},
    ],
)
def test_settings_that_cannot_work_are_refused(wrong):
    with pytest.raises(ValidationError) as refused:
        ModelSettings(**{"base_url": "https://models.test/v1", "name": "any", **wrong})
    assert [error["loc"] for error in refused.value.errors()] == [tuple(wrong)]
    assert "secret" not in str(refused.value)


def test_the_api_starts_without_the_openai_library():
    check = "import sys, surehand.api.app; sys.exit('openai' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", check], check=False).returncode == 0
