"""Gestures of the pointer, and points taken from a capture."""

import pytest

from surehand.contracts.errors.steps import StepCancelled
from surehand.desktop.eyes.settling import settle
from tests.support.steps import RecordingStep
from tests.support.watching import assert_becomes, wait_for


def spot(capture, point):
    return {"snapshot_id": capture.snapshot_id, "x": point.x - capture.area.x, "y": point.y - capture.area.y}


def presses(witness):
    return [(each["button"], each["x"], each["y"]) for each in witness.events("button") if each["down"]]


def test_each_gesture_arrives_at_its_point(drive):
    witness = drive.witness()
    point = witness.box("pad").centre
    at = spot(drive.run("capture", witness), point)
    assert drive.run("hover", witness, at=at).found_by == "coordinates"
    assert drive.real.pointer() == point
    for gesture in ("click", "double_click", "right_click"):
        drive.run(gesture, witness, at=at)
    assert_becomes(lambda: presses(witness), [("left", *point)] * 3 + [("right", *point)])
    drive.run("scroll", witness, at=at, direction="down")
    drive.run("scroll", witness, at=spot(drive.run("capture"), point), direction="left", notches=1)
    wheel = [(0, 1, *point)] * 3 + [(-1, 0, *point)]
    assert_becomes(lambda: [(e["right"], e["down"], e["x"], e["y"]) for e in witness.events("wheel")], wheel)


def test_a_point_is_refused_once_its_picture_is_out_of_date(drive, monkeypatch):
    stage = drive.tk('it = button("Keep this", 30, 40)')
    capture = drive.run("capture", stage)
    mark = drive.run("preview", stage, points=[{"target": {"text": "Keep this"}}]).points[0]
    at = {"snapshot_id": capture.snapshot_id, "x": mark.x, "y": mark.y}
    assert drive.run("click", stage, at=at, dry_run=True).status == "dry_run"

    drive.refuses("OUTSIDE_WINDOW", "click", stage, at={**at, "x": capture.area.width + 3})
    assert "unknown" in str(drive.refuses("STALE_COORDINATES", "click", stage, at={**at, "snapshot_id": "made-up"}))
    stage.do('it["text"] = "Drop all"; root.update(); root.winfo_pointerxy()')
    assert "something else" in str(drive.refuses("STALE_COORDINATES", "click", stage, at=at))
    drive.run("place", stage, x=capture.area.x + 5)
    assert "has moved" in str(drive.refuses("STALE_COORDINATES", "click", stage, at=at))
    fresh = {**at, "snapshot_id": drive.run("capture", stage).snapshot_id}
    monkeypatch.setattr(drive.desk.snapshots, "_lifetime_s", 0)
    assert "too old" in str(drive.refuses("STALE_COORDINATES", "click", stage, at=fresh))
    assert stage.get("inputs") == []


def test_a_point_in_another_window_is_refused(drive):
    ours, theirs = drive.witness(), drive.witness(title="Other", at=(640, 100))
    drive.refuses("OUTSIDE_WINDOW", "click", ours, at=spot(drive.run("capture"), theirs.box("pad").centre))


DRAGGABLE = """
    card, tray = label("Invoice", 30, 40), label("Approved", 300, 240)
    card.bind("<B1-Motion>", lambda _: did or did.append("moved"))
    card.bind("<ButtonRelease>", lambda e: did.append(root.winfo_containing(e.x_root, e.y_root)["text"]))
"""
DRAG = {"target": {"text": "Invoice"}, "to": {"target": {"text": "Approved"}}}


def test_a_drag_ends_on_its_target(drive):
    stage = drive.tk(DRAGGABLE)
    drive.run("drag", stage, **DRAG)
    stage.becomes("did", ["moved", "Approved"])


def test_a_stopped_drag_drops_nothing_half_way_and_lets_go_in_reverse(drive):
    stage, step = drive.tk(DRAGGABLE), RecordingStep(120)

    def stop_midway():
        if len(drive.backend.events) == 8:
            step.stop_with = StepCancelled()

    drive.backend.after_event = stop_midway
    error = drive.fails("STEP_CANCELLED", "drag", stage, hold=["ctrl", "shift"], step=step, **DRAG)
    releases = [("press_button", "left", False), ("press_key", "shift", False), ("press_key", "ctrl", False)]
    assert drive.backend.events[-3:] == releases
    assert (error.output.status, error.output.transport_status) == ("interrupted", "error")
    stage.becomes("did", ["moved", "Invoice"])


@pytest.mark.parametrize("gesture", ["click", "right_click", "type", "hotkey"])
def test_a_terminal_gets_no_input(drive, gesture):
    drive.start("xterm", "-T", "Notes", "-e", "cat")
    window = drive.window("Notes")
    wait_for(lambda: drive.real.foreground(), "the focus")
    at = spot(drive.run("capture", {"title": "Notes"}), window.frame.centre)
    params = {"type": {"text": "hello"}, "hotkey": {"keys": ["enter"]}}.get(gesture, {"at": at})
    drive.refuses("SHELL_REFUSED", gesture, {"title": "Notes"}, **params)


def test_a_pressed_buttons_own_fading_is_no_movement_but_any_other_change_is(drive):
    stage = drive.gtk('pressed, other = button("Next", 20, 20), button("Back", 20, 120)')
    drive.run("click", stage, target={"text": "Next"})
    window = drive.window("Stage")

    def after(change):
        before = settle(drive.desk, drive.step, window, quiet_s=0.5, most_s=30)
        stage.do(change)
        return before, wait_for(lambda: not (view := drive.desk.look(window)).looks_like(before) and view)

    before, faded = after("pressed.set_opacity(0.5)")
    assert faded.calm_since == before.calm_since < faded.still_since
    before, changed = after("other.set_opacity(0.5)")
    assert changed.calm_since > before.taken
    before, moved = after("pressed.get_parent().move(pressed, 60, 20)")
    assert moved.calm_since > before.taken
