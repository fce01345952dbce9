"""Bytes become text, in whatever encoding they were saved."""

import codecs
import io
import re
from collections.abc import Callable, Iterable, Iterator

_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
    (codecs.BOM_UTF8, "utf-8"),
)
_STRAY = re.compile("[\udc80-\udcff]")
_WIDE = re.compile("[^\x00-\x7f\udc80-\udcff]")
_NOT_TEXT = re.compile("[\x00-\x08\x0e-\x19\x1c-\x1f\ue000-\uf8ff]")
_STRAY_AS_WINDOWS = {0xDC00 + byte: bytes([byte]).decode("cp1252", "replace") for byte in range(0x80, 0x100)}


def decode(chunks: Iterable[bytes], encoding: str | None, guessed: Callable[[str], None]) -> Iterator[str]:
    """Yield the text, with every line ending as a line feed. `guessed` is told of an encoding that is a guess.

    A byte-order mark wins over `encoding`. The guess waits for the first chunk that is not ASCII.
    """
    newlines = io.IncrementalNewlineDecoder(None, translate=True)
    decoder = None
    for number, chunk in enumerate(chunks):
        if number == 0:
            encoding = _marked(chunk) or encoding or _unmarked_utf16(chunk)
        if not encoding and not chunk.isascii():
            encoding = _guess(chunk)
            if encoding != "utf-8":
                guessed(encoding)
        if encoding and not decoder:
            lenient = encoding in ("utf-8", "Windows-1252")
            decoder = codecs.getincrementaldecoder(encoding)("surrogateescape" if lenient else "strict")
        yield newlines.decode(_mend(decoder.decode(chunk), guessed) if decoder else chunk.decode("ascii"))
    yield newlines.decode(_mend(decoder.decode(b"", True), guessed) if decoder else "", True)


def is_binary(text: str) -> bool:
    """Whether decoded data holds more control characters than any text does."""
    return len(_NOT_TEXT.findall(text)) > len(text) // 50 + (len(text) > 20)


def _mend(text: str, guessed: Callable[[str], None]) -> str:
    if not _STRAY.search(text):
        return text
    guessed("Windows-1252")
    return text.translate(_STRAY_AS_WINDOWS)


def _marked(start: bytes) -> str | None:
    return next((name for mark, name in _MARKS if start.startswith(mark)), None)


def _unmarked_utf16(start: bytes) -> str | None:
    even, odd = start[0:2000:2], start[1:2000:2]
    for high, low, name in ((odd, even, "utf-16-le"), (even, odd, "utf-16-be")):
        if high.count(0) > 0.6 * len(high) and low.count(0) < 0.05 * len(low):
            return name
    return None


def _guess(chunk: bytes) -> str:
    text = codecs.getincrementaldecoder("utf-8")("surrogateescape").decode(chunk)
    if len(_STRAY.findall(text)) <= len(_WIDE.findall(text)):
        return "utf-8"
    try:
        wide = _WIDE.findall(codecs.getincrementaldecoder("gb18030")().decode(chunk))
    except UnicodeDecodeError:
        return "Windows-1252"
    # Western text often passes as GB18030 too, but then it turns into rare Han characters, which GB2312 lacks.
    likely = sum(not "\u3400" <= char <= "\ufaff" or bool(char.encode("gb2312", "ignore")) for char in wide)
    return "GB18030" if likely > 0.7 * len(wide) else "Windows-1252"
