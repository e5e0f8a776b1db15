"""What a step waits for after its input, and what it leaves to the next."""

import pytest

from surehand.contracts.errors.steps import StepCancelled
from surehand.desktop.eyes import settling
from tests.support.steps import RecordingStep

COUNTS_DOWN = """
    status = label("Waiting", 20, 120)
    def count(left):
        status["text"] = f"{left} orders to go" if left else "All done"
        if left: root.after(150, count, left - 1)
    button("Start", 20, 20, command=lambda: count(9))
    field = entry("Note", 70, insertofftime=0)
    field.bind("x", lambda _: count(9))
    field.focus_set()
"""
START = {"target": {"text": "Start"}}


@pytest.fixture(autouse=True)
def slow_motion(monkeypatch):
    """So that a busy machine cannot pass for a calm window, or use up the wait."""
    monkeypatch.setattr(settling, "_AFTER_INPUT_S", 60)
    monkeypatch.setattr(settling, "STILL_S", 1)


def test_a_dialog_is_named_though_the_program_works_for_long_before_it_opens(drive):
    stage = drive.tk("""
        def ask():
            __import__("time").sleep(1.5)
            dialog = tk.Toplevel(root)
            dialog.title("Sure?")
            dialog.transient(root)
            dialog.wait_visibility()
        button("Start", 20, 20, command=ask)
    """)
    assert drive.run("click", stage, **START).dialog.title == "Sure?"


def test_a_dialog_is_named_though_the_program_draws_something_else_first(drive):
    stage = drive.tk("""
        def ask():
            dialog = tk.Toplevel(root)
            dialog.title("Sure?")
            dialog.transient(root)
        button("Start", 20, 20, command=lambda: (label("Working on it", 20, 120), root.after(300, ask)))
    """)
    assert drive.run("click", stage, **START).dialog.title == "Sure?"


def test_the_next_step_waits_for_the_calm_that_typing_did_not(drive):
    stage = drive.tk(COUNTS_DOWN)
    drive.run("type", stage, text="x")
    assert drive.desk.unsettled
    stopped, short_of_time = RecordingStep(), RecordingStep()
    stopped.stop_with, short_of_time.remaining = StepCancelled(), lambda: 1
    drive.fails("STEP_CANCELLED", "read", stage, step=stopped)
    assert drive.desk.unsettled
    assert "All done" in drive.run("read", stage, step=short_of_time).text


def test_a_stop_ends_the_wait_for_a_program_that_is_still_at_work(drive, monkeypatch):
    stage, step, waits = drive.tk(COUNTS_DOWN), RecordingStep(120), []

    def still_at_work(_window, seconds):
        waits.append(seconds)
        step.stop_with = StepCancelled() if len(waits) == 2 else None
        return False

    monkeypatch.setattr(drive.real, "caught_up", still_at_work)
    drive.fails("STEP_CANCELLED", "click", stage, step=step, **START)
    assert len(waits) == 2
    assert max(waits) <= 0.1


@pytest.mark.parametrize(
    ("capability", "params"),
    [
        ("click", START),
        ("type", {"text": "x\t"}),
        ("type", {"text": "x", "verify_prompt": "It is done"}),
        ("batch", {"actions": [{"type": {"text": "x"}}]}),
    ],
)
def test_every_other_step_waits_for_the_calm_itself(drive, capability, params):
    stage = drive.tk(COUNTS_DOWN)
    drive.run(capability, stage, **params)
    assert stage.get("status['text']") == "All done"
