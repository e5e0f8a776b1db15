import os

import psutil

from surehand.desktop.geometry import Point, Rect
from tests.support.watching import assert_becomes, wait_for


def order(backend, *windows):
    handles = {window.handle for window in windows}
    return [window.handle for window in backend.windows() if window.handle in handles]


def test_a_window_is_listed_with_its_title_and_process(desk):
    witness = desk.witness(title="选项 – Café 🐷")
    window = witness.window

    assert window.title == "选项 – Café 🐷"
    assert window.pid == witness.pid != os.getpid()
    assert window.process.lower() == psutil.Process(witness.pid).name().lower()
    assert window.class_name
    assert (window.minimized, window.popup, window.blocked, window.owner) == (False, False, False, None)
    assert window in desk.backend.windows()


def test_the_desktop_is_ready_and_an_ordinary_window_is_reachable(backend, witness):
    assert backend.check_ready() is None
    assert backend.check_reachable(witness.window) is None


def test_the_frame_is_the_content_with_its_title_bar(witness):
    frame, content = witness.window.frame, witness.box("root")

    assert frame.overlap(content) == content
    assert 10 <= content.top - frame.top <= 100
    assert max(content.left - frame.left, frame.right - content.right, frame.bottom - content.bottom) <= 5


def test_a_child_gives_the_window_that_holds_it(backend, witness):
    assert backend.window(witness.ask("handle", "field")) == witness.window


def test_the_token_outlasts_a_new_title_and_differs_between_windows(desk, witness):
    other = desk.witness()
    witness.ask("title", "Renamed")

    assert_becomes(lambda: desk.now(witness.window).title, "Renamed")
    assert desk.now(witness.window).token == witness.window.token != other.window.token


def test_a_window_whose_program_ended_is_gone(desk, witness):
    witness.close()

    assert_becomes(lambda: desk.now(witness.window), None)
    assert order(desk.backend, witness.window) == []


def test_a_handle_that_never_was_gives_none(backend):
    assert backend.window(0) is None
    assert backend.window(0x7ABCDE) is None


def test_activating_moves_the_focus_and_the_window_to_the_front(desk, backend):
    behind, front = desk.witness().window, desk.witness(at=(200, 150)).window
    shared = behind.frame.overlap(front.frame).centre
    assert_becomes(lambda: order(backend, behind, front), [front.handle, behind.handle])
    assert backend.window_at(shared).handle == front.handle

    backend.activate(behind)

    wait_for(lambda: desk.has_focus(behind))
    assert_becomes(lambda: order(backend, behind, front), [behind.handle, front.handle])
    assert backend.window_at(shared).handle == behind.handle


def test_a_window_can_be_raised(desk, backend):
    behind, front = desk.witness().window, desk.witness(at=(200, 150)).window
    assert_becomes(lambda: order(backend, behind, front), [front.handle, behind.handle])

    # A window that has only just opened may raise itself once more.
    assert_becomes(lambda: backend.bring_to_top(behind) or order(backend, behind, front), [behind.handle, front.handle])


def test_the_title_bar_belongs_to_the_window_and_the_outside_does_not(backend, witness):
    frame = witness.window.frame

    assert backend.window_at(Point(frame.centre.x, frame.top + 8)) == witness.window
    assert backend.window_at(Point(frame.right + 30, frame.centre.y)) != witness.window
    assert backend.window_at(Point(30_000, 30_000)) is None


def test_a_minimized_window_stays_listed_and_comes_back(desk, backend, witness):
    window = witness.window

    backend.minimize(window)
    wait_for(lambda: [listed for listed in backend.windows() if listed.handle == window.handle and listed.minimized])
    wait_for(lambda: getattr(backend.window_at(window.frame.centre), "handle", None) != window.handle)
    assert desk.now(window).minimized

    backend.restore(window)
    assert_becomes(lambda: desk.now(window), window)


def test_placing_sets_the_frame_exactly(desk, backend, witness):
    for frame in (Rect.sized(240, 130, 600, 420), Rect.sized(0, 0, 400, 380)):
        backend.place(witness.window, frame)

        assert_becomes(lambda: desk.now(witness.window).frame, frame)


def test_a_dialog_names_its_owner(desk, witness):
    witness.ask("dialog", "Save changes?")

    dialog = desk.find(lambda window: window.title == "Save changes?")

    assert (dialog.owner, dialog.popup, dialog.pid) == (witness.window.handle, False, witness.pid)
    assert desk.now(dialog).handle == dialog.handle != witness.window.handle


def test_a_popup_lies_above_its_window_until_it_is_dismissed(desk, backend, witness):
    witness.ask("popup")

    popup = desk.find(lambda window: window.popup and window.pid == witness.pid)

    assert popup.owner in (witness.window.handle, None)
    assert_becomes(lambda: desk.now(popup).frame, witness.box("popup"))
    assert order(backend, popup, witness.window) == [popup.handle, witness.window.handle]
    assert backend.window_at(witness.box("popup").centre).handle == popup.handle
    witness.ask("dismiss", "popup")
    assert_becomes(lambda: desk.now(popup), None)


def test_closing_asks_the_program(desk, backend, witness):
    backend.request_close(witness.window)

    assert_becomes(lambda: desk.now(witness.window), None)
    assert_becomes(witness.process.poll, 0)


def test_a_program_that_refuses_to_close_is_left_alone(desk, backend, witness):
    witness.ask("refuse_to_close")

    for asked in (1, 2):
        backend.request_close(witness.window)
        assert_becomes(lambda: len(witness.events("close_refused")), asked)

    assert desk.now(witness.window).token == witness.window.token


def test_asking_things_of_a_window_that_is_gone_harms_nothing(desk, backend):
    gone, other = desk.witness(), desk.witness().window
    gone.close()
    assert_becomes(lambda: desk.now(gone.window), None)

    for ask in (backend.activate, backend.minimize, backend.restore, backend.bring_to_top, backend.request_close):
        ask(gone.window)
    backend.place(gone.window, Rect(0, 0, 300, 300))

    assert desk.now(other) == other
