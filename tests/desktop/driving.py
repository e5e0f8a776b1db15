"""Runs the real handlers on a private desktop, and builds windows for them to work."""

import json
import subprocess
import sys
import textwrap
from pathlib import Path

import pytest

from surehand.activities.device.desktop import HANDLERS
from surehand.contracts.errors.steps import StepError
from surehand.desktop.desk import Desk
from surehand.desktop.eyes.settling import settle
from surehand.desktop.geometry import Point
from surehand.settings.screen import ScreenSettings
from tests.support.steps import RecordingStep
from tests.support.watching import assert_becomes, end_process, wait_for

BY_ID = {handler.capability.id: handler for handler in HANDLERS}
PATIENT = {"find_s": 60, "react_s": 60}
HASTY = {"find_s": 0.3, "react_s": 1}


class Stage:
    def __init__(self, environment, toolkit, title, code):
        # GTK's bindings are installed for the system's Python only.
        python = sys.executable if toolkit == "tk" else "/usr/bin/python3"
        command = [python, "-I", Path(__file__).with_name("stage_program.py"), toolkit, title]
        pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}
        self.process = subprocess.Popen(command, env=environment, **pipes)
        self.name = {"title": title}
        self.do(textwrap.dedent(code) + "\nshow()")

    def do(self, code):
        print(json.dumps(textwrap.dedent(code)), file=self.process.stdin, flush=True)
        answer = json.loads(self.process.stdout.readline())
        assert "error" not in answer, answer["error"]
        return answer["result"]

    def get(self, expression):
        return self.do(f"result = {expression}")

    def becomes(self, expression, expected):
        assert_becomes(lambda: self.get(expression), expected)

    def close(self):
        end_process(self.process)
        self.process.stdin.close()
        self.process.stdout.close()


class Counting:
    """The real back end, with a record of every call that sends input."""

    SENDING = ("move_pointer", "press_button", "turn_wheel", "press_key", "type_text")

    def __init__(self, backend):
        self.real = backend
        self.events = []
        self.after_event = lambda: None

    def __getattr__(self, name):
        member = getattr(self.real, name)
        if name not in self.SENDING:
            return member

        def send(*arguments, **options):
            member(*arguments, **options)
            self.events.append((name, *arguments, *options.values()))
            self.after_event()

        return send


class Driver:
    def __init__(self, desktop, tools):
        self.desktop, self._tools = desktop, tools
        self.desk = tools.get(Desk)
        self.real = self.desk.backend
        self.backend = self.desk.backend = Counting(self.real)
        self.step = self.outcome = None
        self._made, self._programs = [], []

    def tk(self, code, title="Stage"):
        stage = self._shown(Stage(self.desktop.environment, "tk", title, code), title)
        stage.do("root.update()")
        return stage

    def gtk(self, code, title="Stage"):
        stage = self._shown(Stage(self.desktop.environment, "gtk", title, code), title)
        wait_for(lambda: self.desk.tree(self.window(title, stage.process.pid)), "its tree")
        return stage

    def witness(self, **options):
        witness = self.desktop.witness(**options)
        witness.name = {"title": witness.title}
        return self._shown(witness, witness.title)

    def start(self, *command):
        self._programs.append(self.desktop.start(*command))
        return self._programs[-1]

    def window(self, title, pid=None):
        def shown():
            return next((w for w in self.real.windows() if w.title == title and pid in (None, w.pid)), None)

        return wait_for(shown, title)

    def focus(self, title, pid=None):
        window = self.window(title, pid)
        self.real.activate(window)
        wait_for(lambda: (front := self.real.foreground()) and front.handle == window.handle, "the focus")

    def run(self, capability, where=None, *, step=None, patience=PATIENT, **params):
        """`where` is a stage, or a window's name."""
        if where is not None:
            name = getattr(where, "name", where)
            params["window"] = name if isinstance(name, dict) else name.model_dump()
        if "expect" in params and patience is PATIENT:
            params["expect"] = {"within_s": 60, **params["expect"]}
        handler = BY_ID[f"desktop.{capability}"]
        self.desk.settings = ScreenSettings(**{**PATIENT, **patience})
        self.step = step or RecordingStep(120)
        self.backend.events.clear()
        self.outcome = handler.act(
            handler.capability.params.model_validate_json(json.dumps(params)), self.step, self._tools
        )
        output = self.outcome.output
        assert (
            handler.capability.output.model_validate_json(output.model_dump_json()).model_dump() == output.model_dump()
        )
        return output

    def fails(self, code, capability, where=None, **params):
        with pytest.raises(StepError) as raised:
            self.run(capability, where, **params)
        assert raised.value.code == code, raised.value
        return raised.value

    def refuses(self, code, capability, where=None, **params):
        """It fails with no input, no recorded intent, and a report that says so."""
        error = self.fails(code, capability, where, **{"patience": HASTY, **params})
        assert self.backend.events == []
        assert not self.step.intended
        assert (error.output.status, error.output.transport_status) == ("blocked", "not_sent")
        return error

    def before_sending(self, change):
        """A step during which `change` happens at the last moment, while the intent is being written."""
        step = RecordingStep(120)
        record = step.record_intent

        def record_late():
            if not step.intended:
                change()
            record()

        step.record_intent = record_late
        return step

    def close(self):
        self.desk.backend = self.real
        for made in self._made:
            made.close()
        for process in self._programs:
            self.desktop.end(process)
        wait_for(lambda: not self.real.windows(), "the windows to go")
        self.real.move_pointer(Point(0, 0))

    def _shown(self, made, title):
        self._made.append(made)
        self.focus(title, made.process.pid)
        settle(self.desk, RecordingStep(), self.window(title, made.process.pid))
        return made
