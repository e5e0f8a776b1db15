"""The terminal's handlers with real processes. The same tests run on Windows, from tests/embedded/native."""

import asyncio
import os
import platform
import subprocess
import sys
from uuid import UUID, uuid4

import psutil
import pytest

from surehand.activities.device import terminal
from surehand.activities.device.handling import Toolbox
from surehand.contracts.confines import Confines, PlaceRule
from surehand.contracts.errors import SurehandError
from surehand.contracts.errors.steps import StepCancelled
from surehand.contracts.terminal import CommandLists
from surehand.embedded.processes import is_alive
from surehand.host.terminal.output import code_page
from surehand.host.terminal.sessions import Sessions
from surehand.settings.device import DeviceSettings
from tests.support.callers import eventually
from tests.support.steps import RecordingStep

WINDOWS = sys.platform == "win32"
# Its grandchild leaves the session or console, and loses its parent.
FAMILY = """
import os, subprocess, sys, time
role = sys.argv[1]
if role == "grandchild":
    with open("pid.part", "w") as file:
        file.write(str(os.getpid()))
    os.rename("pid.part", "pid")
    time.sleep(600)
elif role == "child":
    away = {"creationflags": 8} if os.name == "nt" else {"start_new_session": True}
    subprocess.Popen([sys.executable, __file__, "grandchild"], env=os.environ if os.name == "nt" else {}, **away)
else:
    subprocess.run([sys.executable, __file__, "child"])
    print("started", flush=True)
    while role == "stay" or not os.path.exists("go"):
        time.sleep(0.05)
"""


class Bench:
    def __init__(self, folder):
        self.folder = folder
        self.workspace = folder / "home" / "device" / "workspaces" / str(UUID(int=1))
        self.workspace.mkdir(parents=True)
        self.configure()

    def configure(self, terminal=None, **settings):
        self.tools = Toolbox(DeviceSettings(terminal={"enabled": True, **(terminal or {})}, **settings))

    def script(self, source, *arguments):
        (self.workspace / "script.py").write_text(source, encoding="utf-8")
        return " ".join([sys.executable, "script.py", *arguments])

    def call(self, name, step=None, **params):
        self.step = step or self.new_step()
        (handler,) = (each for each in terminal.HANDLERS if each.capability.id == f"terminal.{name}")
        return asyncio.ensure_future(
            self._output(handler.act(handler.capability.params(**params), self.step, self.tools))
        )

    async def _output(self, acting):
        return (await acting).output

    def new_step(self, **confines):
        step = RecordingStep(seconds=200)
        step.confines = Confines(**{"commands": CommandLists(), **confines})
        return step

    async def refusal(self, command, step=None, **params):
        with pytest.raises(SurehandError) as refused:
            await self.call("run", step, command=command, **params)
        assert not self.step.intended
        return refused.value.code

    async def grandchild(self):
        await eventually((self.workspace / "pid").exists, "the grandchild")
        process = psutil.Process(int((self.workspace / "pid").read_text()))
        (self.workspace / "pid").unlink()
        assert is_alive(process)
        return process


@pytest.fixture
async def bench(tmp_path, monkeypatch):
    monkeypatch.setenv("SUREHAND_HOME", str(tmp_path / "home"))
    bench = Bench(tmp_path)
    yield bench
    await bench.tools.get(Sessions).close()


async def test_a_line_runs_in_the_workspace_and_its_exit_code_counts(bench):
    line = bench.script("import sys; print(sys.argv[1:]); sys.exit(len(sys.argv) - 2)", '"a & b"')
    ran = await bench.call("run", command=f"{line} && echo 42 > out.txt")
    assert (ran.exit_code, ran.output, bench.step.intended) == (0, "['a & b']\n", True)
    assert (bench.workspace / "out.txt").read_text().strip() == "42"
    with pytest.raises(SurehandError, match="exit code 1") as failed:
        await bench.call("run", command=f"{line} more")
    assert "more" in failed.value.output.output
    assert (await bench.call("run", command=f"{line} more", any_exit_code=True)).exit_code == 1


async def test_no_secret_is_inherited_and_the_output_is_decoded(bench, monkeypatch):
    monkeypatch.setenv("SOME_API_KEY", "private-marker")
    monkeypatch.setenv("JAVA_HOME", "asked-for")
    bench.configure({"pass_environment": ["java_home"]})
    source = (
        f"import os, sys; print('中文', dict(os.environ)); sys.stderr.buffer.write('Größe'.encode('{code_page()}'))"
    )
    output = (await bench.call("run", command=bench.script(source))).output
    assert "中文" in output and "asked-for" in output and output.endswith("Größe")
    assert "private-marker" not in output and "SUREHAND" not in output
    in_gbk = bench.script("import sys; sys.stdout.buffer.write('报表'.encode('gbk'))")
    assert (await bench.call("run", command=in_gbk, encoding="GBK")).output == "报表"


@pytest.mark.parametrize("ending", ["exit", "cancellation", "time"])
async def test_however_a_command_ends_nothing_of_it_is_left(bench, ending):
    running = bench.call("run", command=bench.script(FAMILY, "leave"))
    grandchild = await bench.grandchild()
    if ending == "exit":
        (bench.workspace / "go").touch()
        assert (await running).output == "started\n"
    else:
        if ending == "time":
            bench.step.deadline = 0
        else:
            bench.step.stop_with = StepCancelled()
            running.cancel()
        with pytest.raises(SurehandError) as stopped:
            await running
        assert stopped.value.code == {"time": "STEP_TIMED_OUT", "cancellation": "STEP_CANCELLED"}[ending]
        assert stopped.value.output.exit_code is None
    assert not is_alive(grandchild)


async def test_a_command_ends_with_a_worker_that_is_killed(bench):
    worker = f"""
import os, time
from surehand.host.terminal import launching, trees
arguments = launching.in_shell({bench.script(FAMILY, "stay")!r}, {"cmd" if WINDOWS else "sh"!r})
tree = trees.Tree(arguments, ".", dict(os.environ))
time.sleep(600)
"""
    with subprocess.Popen([sys.executable, "-c", worker], cwd=bench.workspace) as process:
        try:
            grandchild = await bench.grandchild()
        finally:
            process.kill()
    await eventually(lambda: not is_alive(grandchild), "the grandchild to end")


async def test_a_session_is_its_requesters_alone_and_sessions_are_capped(bench):
    bench.configure({"sessions": 1})
    session = (await bench.call("start", command=bench.script(FAMILY, "stay"))).session
    grandchild = await bench.grandchild()
    seen = await bench.call("wait", session=session, text="started")
    assert (seen.state, seen.output) == ("running", "started\n")
    assert (await bench.call("read", session=session, since=seen.next)).output == ""
    with pytest.raises(SurehandError, match="already runs 1"):
        await bench.call("start", command="echo a")
    for name in ("read", "wait", "stop"):
        anothers = bench.new_step()
        anothers.requester_id = uuid4()
        with pytest.raises(SurehandError, match="no such terminal session"):
            await bench.call(name, anothers, session=session)
    assert (await bench.call("stop", session=session)).state == "stopped"
    assert not is_alive(grandchild)

    ended = await bench.call("wait", session=(await bench.call("start", command="echo a")).session)
    assert (ended.state, ended.exit_code, ended.output) == ("exited", 0, "a\n")


async def test_a_session_ends_at_its_time(bench):
    bench.configure({"session_s": 0.2})
    session = (await bench.call("start", command=bench.script("import time; time.sleep(600)"))).session
    assert (await bench.call("wait", session=session)).state == "expired"


async def test_a_query_changes_nothing_and_runs_no_planted_program(bench, monkeypatch):
    planted = bench.workspace / ("hostname.bat" if WINDOWS else "hostname")
    planted.write_text("echo planted")
    planted.chmod(0o755)
    os.utime(planted, (0, 0))  # As unpacked from some archives. Windows has no local time for it.
    monkeypatch.setenv("PATH", str(bench.workspace))
    assert (await bench.call("run", command="hostname")).output.strip().lower() == platform.node().lower()
    assert not bench.step.intended
    assert (await bench.call("run", command="dir")).output.endswith(f" 12 {planted.name}\n")
    assert (await bench.call("run", command="pwd")).output == f"{bench.workspace.resolve()}\n"


async def test_the_device_judges_for_itself(bench):
    (shown := bench.folder / "shown").mkdir()
    (bench.folder / "home" / "credentials.json").write_text("private-marker")
    bench.configure({"deny": ["echo no"]}, files={"read": [str(bench.folder)]})
    assert await bench.refusal("echo a", bench.new_step(commands=None)) == "TERMINAL_OFF"
    assert await bench.refusal("echo a && echo no") == "COMMAND_DENIED"
    assert await bench.refusal("echo a", bench.new_step(commands=CommandLists(allow="git"))) == "COMMAND_NOT_ALLOWED"
    denying = bench.new_step(rules=[PlaceRule(number=1, effect="deny", program="sort.exe")])
    assert await bench.refusal("echo a | sort", denying) == "PLACE_DENIED"
    assert await bench.refusal("echo a", shell="sh" if WINDOWS else "cmd") == "COMMAND_NOT_STARTED"
    assert await bench.refusal("echo a", cwd="missing") == "COMMAND_NOT_STARTED"

    listed = (await bench.call("run", command="ls", cwd=str(bench.folder))).output
    assert "shown" in listed and "home" not in listed
    assert await bench.refusal("ls", cwd=str(bench.folder / "home")) == "PATH_PROTECTED"
    assert await bench.refusal("ls", cwd=str(bench.folder.parent)) == "PATH_OUT_OF_SCOPE"
    assert await bench.refusal("echo a", cwd=str(shown)) == "PATH_OUT_OF_SCOPE"
    assert await bench.refusal(f"echo a > {shown / 'new.txt'}") == "PATH_OUT_OF_SCOPE"
    for word in ("../../../credentials.json", f"--from={bench.folder / 'home'}", bench.folder / "h*" / "cred*"):
        assert await bench.refusal(f"echo {word}") == "PATH_PROTECTED"
    bench.configure(programs=["excel.exe"])
    assert await bench.refusal("echo a") == "PROGRAM_NOT_ALLOWED"
