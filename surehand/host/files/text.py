"""Bytes as text, and back in the same form."""

import codecs
import re
from contextlib import suppress
from typing import NamedTuple

from surehand.contracts.base import Text
from surehand.contracts.errors.files import DocumentUnreadable

_CODE_PAGES = ("cp874", "cp932", "gb18030", "cp949", "big5hkscs", *(f"cp{number}" for number in range(1250, 1258)))
"""What Windows calls ANSI, in one country or another."""
_UNICODE = ("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be")
# Even a sure guess scores low, so it is judged by its lead over the best other reading. A few words need more of one.
_LEAST_SCORE, _LEAD, _LEAD_IF_SHORT, _SHORT_BYTES = 0.005, 1.5, 2, 200
_SAMPLE_BYTES = 100_000
_NOT_TEXT = Text(
    en="it is not text, a table, a docx or a PDF. If it is text, give its encoding",
    zh="它不是文本、表格、docx 或 PDF。如果确实是文本，请指定 encoding",
)
_NOT_IN = Text(en="it is not in {encoding}. Give its encoding", zh="它不是 {encoding} 编码。请指定正确的 encoding")
IN_DOUBT = Text(
    en="it is not UTF-8, and its encoding is in doubt. Give `encoding`, such as {encodings}, or save it as UTF-8",
    zh="它不是 UTF-8，且无法确定编码。请指定 `encoding`（如 {encodings}），或另存为 UTF-8",
)
# A few Chinese names would be drowned by a thousand rows of figures.
_LONG_PLAIN_RUN = re.compile(rb"([\t-~]{8})[\t-~]+([\t-~]{8})")
_BOM = "\ufeff"


class Decoded(NamedTuple):
    text: str
    encoding: str
    """One that adds no byte-order mark of its own."""
    has_bom: bool

    def encode(self, text: str) -> bytes:
        return (_BOM * self.has_bom + text).encode(self.encoding)


def decode(content: bytes, name: str, encoding: str | None = None) -> Decoded:
    encoding = encoding or _recognise(content, name)
    try:
        order = "be" if content.startswith(codecs.BOM_UTF16_BE) else "le"
        encoding = codecs.lookup(encoding).name
        encoding = {"utf-8-sig": "utf-8", "utf-16": f"utf-16-{order}"}.get(encoding, encoding)
        text = content.decode(encoding)
    except (ValueError, LookupError):
        raise DocumentUnreadable(name=name, reason=_NOT_IN.fill(encoding=encoding)) from None
    if "\0" in text:
        raise DocumentUnreadable(name=name, reason=_NOT_TEXT)
    return Decoded(text.removeprefix(_BOM), encoding, text.startswith(_BOM))


def is_guess(encoding: str | None) -> bool:
    """Of one that was recognised. Only Unicode proves itself."""
    return encoding in _CODE_PAGES


def rival_for_edit(content: bytes, guess: Decoded, old: str, new: str) -> str | None:
    """A code page that the file could also be in, and in which this edit would change other bytes or write others."""
    for rival in _CODE_PAGES:
        with suppress(UnicodeDecodeError):
            places = content.decode(rival).count(old)
            writes_alike = new.encode(rival, "replace") == new.encode(guess.encoding, "replace")
            if places and not (writes_alike and places == guess.text.count(old)):
                return rival
    return None


def _recognise(content: bytes, name: str) -> str:
    """chardet always names an encoding, however little it has to go by, so its answer is weighed here."""
    # chardet refuses some valid UTF-8, such as a log with colours.
    if b"\0" not in content:
        with suppress(UnicodeDecodeError):
            content.decode()
            return "utf-8"
    import chardet

    # Escape, as in a log with colours, would count as a sign of binary data.
    sample = _LONG_PLAIN_RUN.sub(rb"\1\2", content.replace(b"\x1b", b" "))[:_SAMPLE_BYTES]
    guesses = chardet.detect_all(
        sample, ignore_threshold=True, compat_names=False, include_encodings=(*_CODE_PAGES, *_UNICODE)
    )
    if guesses[0]["encoding"] is None:
        raise DocumentUnreadable(name=name, reason=_NOT_TEXT)
    readings: dict[str, tuple[str, float]] = {}
    for guess in guesses:
        if encoding := guess["encoding"]:
            readings.setdefault(sample.decode(encoding, "replace"), (encoding, guess["confidence"]))
    (best, score), (second, its_score), *_ = *readings.values(), ("gbk", 0.0)
    if score < max(_LEAST_SCORE, its_score * (_LEAD_IF_SHORT if len(sample) < _SHORT_BYTES else _LEAD)):
        raise DocumentUnreadable(name=name, reason=IN_DOUBT.fill(encodings=f"{best}, {second}"))
    return best
