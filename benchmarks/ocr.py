"""Finding controls in pixels: accuracy on rendered pages, and speed beside default rapidocr.

Run `python -m benchmarks.ocr` from the repository's root, on a quiet machine.
"""

import argparse
import statistics
import time
from collections import Counter
from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path
from typing import Any

import cv2

from benchmarks.ocr_pages import Page, Question, rendered_pages, rendered_speed_scenes
from benchmarks.report import timed
from surehand.capabilities.targets import Target
from surehand.desktop.choosing import Ambiguous, Candidate, Choice, Found, NotFound
from surehand.desktop.geometry import Rect
from surehand.desktop.labels import normalise
from surehand.desktop.ocr import Reader
from surehand.desktop.ocr.files import load_image
from surehand.desktop.ocr.pixels import Image
from surehand.settings.ocr import OcrSettings


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("screenshots", nargs="*", type=Path, help="more screens to time")
    parser.add_argument("--engine", default="auto", choices=["auto", "openvino", "onnxruntime"])
    parser.add_argument("--pages", type=int, default=40)
    parser.add_argument("--first-seed", type=int, default=5000)
    parser.add_argument("--rounds", type=int, default=5)
    options = parser.parse_args()

    reader = Reader(OcrSettings(engine=options.engine))
    reader.warm_up()
    from rapidocr import RapidOCR

    peer = RapidOCR(params={"Global.log_level": "error"})
    if options.pages:
        accuracy(reader, peer, list(rendered_pages(range(options.first_seed, options.first_seed + options.pages))))
    if options.rounds:
        scenes = rendered_speed_scenes()
        scenes |= {path.name: (load_image(path), None) for path in options.screenshots}
        speed(reader, peer, scenes, options.rounds)


def accuracy(reader: Reader, peer: Any, pages: Sequence[Page]) -> None:
    tally: dict[str, Counter[str]] = {}

    def count(row: str, verdict: str) -> None:
        tally.setdefault(row, Counter())[verdict] += 1

    for page in pages:
        theirs = _peer_lines(peer, page.image)
        our_text = normalise(" ".join(seen.text for seen in reader.read(page.image)))
        their_text = normalise(" ".join(line.text for line in theirs))
        for question in page.questions:
            choice = reader.find(page.image, question.target)
            verdict = question.judge(choice)
            count("Surehand: all questions", verdict)
            count(f"Surehand: {question.kind}", verdict)
            if verdict == "wrong click":
                print(f"wrong click, {page.name}: {question.target.model_dump(exclude_none=True)}")
            if question.holds is not None and isinstance(choice, Found):
                read_back = reader.is_checked if isinstance(question.holds, bool) else reader.text_in
                same = read_back(page.image, choice.candidate.box) == question.holds
                count("Surehand: content read back", "right" if same else "misread")
            if (text := question.target.text) and question.target == Target(text=text):
                count("Surehand: by text alone", verdict)
                count("rapidocr: by text alone", question.judge(_peer_choice(theirs, question)))
                if question.kind not in ("absent", "key", "wrapped"):
                    for name, read in (("Surehand", our_text), ("rapidocr", their_text)):
                        count(f"{name}: label read anywhere", "right" if normalise(text) in read else "misread")
    print(f"| {len(pages)} pages | Asked | Right | Wrong clicks |\n|---|---|---|---|")
    for row, verdicts in sorted(tally.items()):
        print(
            f"| {row} | {verdicts.total()} | {verdicts['right'] / verdicts.total():.1%} | {verdicts['wrong click']} |"
        )


def speed(reader: Reader, peer: Any, scenes: dict[str, tuple[Image, Image | None]], rounds: int) -> None:
    print("\n| Median ms | rapidocr | First read | Times faster | After a small change | Unchanged |")
    print("|---|---|---|---|---|---|")
    for name, (image, changed) in scenes.items():
        samples = []
        # The first round is left out: both engines prepare for each new size of input.
        for _ in range(rounds + 1):
            # Surehand turns OpenCV's threads off for the whole process, and the peer is entitled to them.
            cv2.setNumThreads(-1)
            theirs = _timed(partial(peer, image))
            cv2.setNumThreads(0)
            # ONNX Runtime's threads spin for a while after a call, which would be charged to the next contestant.
            time.sleep(0.3)
            reader.forget()
            first = _timed(partial(reader.read, image))
            again = _timed(partial(reader.read, changed)) if changed is not None else 0
            samples.append((theirs, first, again, _timed(partial(reader.read, image))))
        theirs, first, again, same = (statistics.median(column) for column in zip(*samples[1:], strict=True))
        size, after = f"{image.shape[1]}x{image.shape[0]}", f"{again:.0f}" if again else "-"
        print(f"| {name}, {size} | {theirs:.0f} | {first:.0f} | {theirs / first:.1f} | {after} | {same:.1f} |")


def _timed(work: Callable[[], object]) -> float:
    return 1000 * timed(work)


def _peer_lines(peer: Any, image: Image) -> list[Candidate[None]]:
    seen = peer(image)
    boxes = seen.boxes if seen.txts else ()
    return [
        Candidate(text, Rect(*map(int, box.min(0)), *map(int, box.max(0))), None)
        for box, text in zip(boxes, seen.txts or (), strict=True)
    ]


def _peer_choice(lines: Sequence[Candidate[None]], question: Question) -> Choice[None]:
    """The usual way to click by OCR: the line that is the text, or else one that contains it."""
    wanted = normalise(question.target.text or "")
    matches = [line for line in lines if normalise(line.text) == wanted]
    matches = matches or [line for line in lines if wanted in normalise(line.text)]
    return Ambiguous(matches) if len(matches) > 1 else Found(matches[0]) if matches else NotFound()


if __name__ == "__main__":
    main()
