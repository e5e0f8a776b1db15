"""Typing into Mousepad, until the editor has saved exactly that text."""

import time
from contextlib import closing
from functools import partial

from benchmarks.report import NotDone, fastest, in_turns, side_by_side, timed, times_faster
from benchmarks.rig import Rig, step
from tests.support.stack import wait_for

ASCII = ("The Quick brown fox, No. 42 (paid): $1,234.50 + tax; " * 4)[:200]
CHINESE = "请在今天下午三点之前确认订单并且提交审批"
TYPISTS = ("cua-computer-server", "pyautogui", "computer-control-mcp", "cua-driver")
SAVES_WITHIN_S = 1.5


def save(person, window, path, text):
    person.chord("ctrl", "s")
    if not person.backend.caught_up(window, 60):
        raise NotDone("the editor does not answer")
    deadline = time.monotonic() + SAVES_WITHIN_S
    while (saved := path.read_bytes()) != text.encode():
        if time.monotonic() > deadline:
            raise NotDone(f"the editor saved {saved.decode(errors='replace')[:40]!r}")
        time.sleep(0.001)


def typing(rig: Rig):
    with closing(person := rig.person):
        window, path = person.editor("to be replaced")

        def ours(text):
            return rig.run(step("desktop.type", window={"process": "mousepad"}, text=text))[0]

        def theirs(name, text):
            return timed(partial(rig.peer(name).type, text))

        def checked(typist, text):
            person.focus(window)
            # Mousepad saves only what has changed.
            for keys in (["x"], ["ctrl", "a"], ["backspace"]):
                person.chord(*keys)
            save(person, window, path, "")
            # Whatever the last turn left the desktop to do must not be charged to this one.
            time.sleep(0.5)
            try:
                return typist(text) + timed(partial(save, person, window, path, text))
            finally:
                # A peer that changes the keyboard map for each character leaves the window manager far behind.
                wait_for(lambda: timed(partial(person.backend.caught_up, window, 60)) < 0.1, "the window manager")

        def race(text, names, rounds, **options):
            typists = {"Surehand": ours, **{name: partial(theirs, name) for name in names}}
            return in_turns({name: partial(checked, each, text) for name, each in typists.items()}, rounds, **options)

        cases, goals = {}, []
        for kind, text in (("ASCII", ASCII), ("Chinese", CHINESE)):
            cases[f"{len(text)} {kind}"] = results = race(text, TYPISTS, rig.rounds(3), warm_up=kind == "ASCII")
            words = f"{len(text)} {kind} characters 2 times faster than the fastest peer that gets them right"
            goals.append(times_faster(words, 2, results, "Surehand", *TYPISTS))
            best = filter(None, [fastest(results, TYPISTS)])
            cases[f"{10 * len(text):,} {kind}"] = race(10 * text, best, rig.rounds(1), warm_up=False)
    about = (
        "Into Mousepad, until it has saved exactly that text. Surehand's time is a whole one-step run through the"
        " server. A peer has failed if other text arrived. The long texts go to the fastest peer alone."
    )
    return side_by_side("Typing", about, cases, goals)
