"""The Windows side of supervision."""

import os
import socket
import subprocess
import sys

import psutil
import pytest

from surehand.embedded import system
from surehand.embedded.ports import LOOPBACK, free_port, is_free
from surehand.embedded.processes import is_alive
from surehand.embedded.service import Service
from surehand.embedded.supervisor import Supervisor
from surehand.embedded.system import narrow_path
from tests.support.stack import wait_for

SLEEP = [sys.executable, "-c", "import time; time.sleep(600)"]
UP = f"""
import subprocess, time
from surehand.embedded.system import end_children_with_this_process
end_children_with_this_process()
child = subprocess.Popen({SLEEP})
program = subprocess.Popen({SLEEP}, creationflags=subprocess.CREATE_BREAKAWAY_FROM_JOB)
print(child.pid, program.pid, flush=True)
time.sleep(600)
"""


def test_children_die_with_up_and_the_users_program_stays():
    with subprocess.Popen([sys.executable, "-c", UP], stdout=subprocess.PIPE) as up:
        child, program = (psutil.Process(int(pid)) for pid in up.stdout.readline().split())
        up.kill()
    wait_for(lambda: not is_alive(child), "the child to die", 30)
    assert is_alive(program)
    program.kill()


async def test_a_leftover_is_ended_in_a_chinese_home(tmp_path):
    home = tmp_path / "财务"
    api = Service("api", home / "logs", SLEEP)
    await Supervisor(home / "processes.json", home / "logs").start(api)
    assert api.running
    await Supervisor(home / "processes.json", home / "logs").end_leftovers()
    assert not api.running


def test_postgresql_gets_an_ascii_name_for_a_chinese_folder(tmp_path):
    folder = tmp_path / "财务" / "数据"
    folder.mkdir(parents=True)
    assert str(narrow_path(folder)).isascii()
    assert narrow_path(folder).samefile(folder)


@pytest.mark.parametrize("elevated", [False, True])
def test_the_data_of_an_elevated_up_is_opened_to_its_user(tmp_path, monkeypatch, elevated):
    commands, run = [], subprocess.run
    monkeypatch.setattr(system._shell32, "IsUserAnAdmin", lambda: elevated)
    monkeypatch.setattr(subprocess, "run", lambda command, **more: commands.append(command) or run(command, **more))

    assert system.hand_over("unused", tmp_path) == {}

    granted = [(path, verb, grant.rpartition("\\")[2]) for _, path, verb, grant in commands]
    assert granted == [(tmp_path, "/grant", f"{os.environ['USERNAME']}:(OI)(CI)F")] * elevated


def test_a_port_in_use_is_not_free():
    port = free_port()
    with socket.create_server((LOOPBACK, port)):
        assert not is_free(port)
