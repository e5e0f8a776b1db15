"""Who lets each file and terminal operation run, in each mode, inside and outside the workspace."""

import json

import pytest

from tests.support.callers import ok
from tests.support.gating import set_caps
from tests.support.model_server import step, stream
from tests.support.models import use_model

PERSON = None
WHO_DECIDES = {
    "manual": {"free": "free", "ordinary": PERSON, "guarded": PERSON},
    "auto": {"free": "free", "ordinary": "auto", "guarded": PERSON},
    "auto_review": {"free": "free", "ordinary": "auto_review", "guarded": "review_model"},
    "full": {"free": "full", "ordinary": "full", "guarded": "full"},
}
# The parameter that is inside or outside, the other parameters, and the care inside and outside.
TABLE = [
    ("files.list", "path", {}, "free", "ordinary"),
    ("files.search", "path", {"text": "a"}, "free", "ordinary"),
    ("files.read", "path", {}, "free", "ordinary"),
    ("files.read_image", "path", {}, "free", "ordinary"),
    ("files.wait", "path", {}, "free", "ordinary"),
    ("files.write", "path", {"text": "a"}, "free", "ordinary"),
    ("files.edit", "path", {"old": "a", "new": "b"}, "free", "ordinary"),
    ("files.move", "path", {"to": "b"}, "free", "guarded"),
    ("files.move", "to", {"path": "b"}, "free", "ordinary"),
    ("files.delete", "path", {}, "free", "guarded"),
    ("files.send", "path", {}, "free", "ordinary"),
    ("files.receive", "path", {"file": "b"}, "free", "ordinary"),
    ("terminal.run", "cwd", {"command": "ls"}, "free", "ordinary"),
    ("terminal.run", "cwd", {"command": "git status"}, "guarded", "guarded"),
    ("terminal.start", "cwd", {"command": "git status"}, "guarded", "guarded"),
]
ALWAYS_FREE = {
    **{name.replace("files", "workspace"): {where: "a", **more} for name, where, more, *_ in TABLE[:10]},
    **{f"terminal.{name}": {"session": "a"} for name in ("wait", "read", "stop")},
}


@pytest.mark.parametrize("mode", WHO_DECIDES)
async def test_modes_against_places_against_operations(server, begin, reviewer, mode):
    await use_model(server, reviewer)
    ok(await server.owner.put("terminal", json={"enabled": True}))
    await set_caps(server, admin="full")
    reviewer.script(*[stream(json.dumps({"reason": "As asked.", "decision": "allow"}))] * 6)
    turn = await begin(execution_mode=mode)
    await turn.expand("files", "workspace", "terminal")
    cases = [(name, params, "free") for name, params in ALWAYS_FREE.items()]
    for name, where, more, inside, outside in TABLE:
        cases += [(name, {where: "notes", **more}, inside), (name, {where: "Documents/notes", **more}, outside)]

    found = [(name, params, (await turn.submit(step(name, **params)))["confirmed_by"]) for name, params, _ in cases]

    assert found == [(name, params, WHO_DECIDES[mode][care]) for name, params, care in cases]
    families = ("files.", "workspace.", "terminal.")
    assert {name for name, *_ in cases} == {name for name in server.store.catalogue if name.startswith(families)}
