"""From pixels to words. Only islands whose pixels are new go through the models."""

from surehand.desktop.geometry import crop
from surehand.desktop.ocr.changes import Detector
from surehand.desktop.ocr.engines import Engine, engine_failures
from surehand.desktop.ocr.ink import pieces_of
from surehand.desktop.ocr.islands import find_islands
from surehand.desktop.ocr.pixels import Image, Memory, Neighbourhood
from surehand.desktop.ocr.recognition import SURE, Character, Recogniser
from surehand.desktop.ocr.shapes import is_times, plain_sign
from surehand.desktop.ocr.words import Word, words_of


class Scanner:
    def __init__(self, engine: Engine) -> None:
        self._detector = Detector(engine.detect)
        self._recogniser = Recogniser(engine)
        self._memory: Memory[list[Word]] = Memory(80_000, lambda words: sum(3 + len(word.glyphs) for word in words))

    def forget(self) -> None:
        self._memory.clear()
        self._detector.forget()
        self._recogniser.forget()

    def words(self, image: Image) -> list[Word]:
        islands = find_islands(image)
        known = self._memory.recall((crop(image, island.box) for island in islands), self._scan)
        placed = [
            word.moved(island.box.left, island.box.top)
            for island, words in zip(islands, known, strict=True)
            for word in words
            if island.holds(word.box.moved(island.box.left, island.box.top).centre)
        ]
        # Where two islands' boxes overlap, one may have read a fragment of the other's word.
        kept: Neighbourhood[Word] = Neighbourhood()
        words = []
        for word in sorted(placed, key=lambda word: (not word.text, -word.box.width * word.box.height)):
            if not any(other.box.contains(word.box.centre) for other in kept.touching(word.box)):
                kept.add(word.box, word)
                words.append(word)
        return words

    def _scan(self, islands: list[Image]) -> list[list[Word]]:
        with engine_failures():
            lines = self._detector.lines(islands)
        pieces = [
            (number, piece, plain_sign(piece))
            for number, island in enumerate(islands)
            for piece in pieces_of(island, lines[number])
        ]
        with engine_failures():
            readings = iter(self._recogniser.read([piece for _, piece, sign in pieces if sign is None]))
        words: list[list[Word]] = [[] for _ in islands]
        for number, piece, sign in pieces:
            if sign == "":
                continue
            reading = (Character(sign, 0, SURE),) if sign else next(readings)
            if all(character.confidence < SURE for character in reading) and is_times(piece):
                reading = (Character("×", 0, SURE),)
            words[number] += words_of(piece, reading)
        return words
