"""Turning the glyphs of TeX's fonts into the characters that they show."""

import re
import unicodedata

# PDFium reports a hyphen at the end of a line as U+0002 or U+FFFE.
_GLYPHS = {0x2: "-", 0xFFFE: "-"} | {code: unicodedata.normalize("NFKC", chr(code)) for code in range(0xFB00, 0xFB07)}
# TeX's bitmap fonts do not say what their characters mean, so these arrive as their places in the T1 encoding.
_T1 = {0x10: "“", 0x11: "”", 0x15: "–", 0x16: "—", 0x1B: "ff", 0x1C: "fi", 0x1D: "fl", 0x1E: "ffi", 0x1F: "ffl"}
_NO_CONTROLS: dict[int, str | None] = dict.fromkeys([*range(0x20), 0xFFFE]) | {ord("∗"): "*"}
_TEXT = _NO_CONTROLS | _GLYPHS | _T1
# A font of symbols may not say what they mean either, so these arrive as the characters in whose places they stand.
_SYMBOL_FONTS = {
    "dingbats": ("345678", "✓✓✗✗✗✗"),
    "msam": ("X", "✓"),
    "cmsy": ('\x00\x01\x02\x03\x06\x14\x15\x18\x19!"#0124fghijkpyz', "−·×*±≤≥∼≈→↑↓′∞∈△{}⟨⟩|‖√†‡"),
    "cmmi": ("?[\\]:;=`@\x0b\x0c\x0e\x0f\x11\x12\x15\x16\x19\x1a\x1b\x1c\x1e", "⋆♭♮♯.,/ℓ∂αβδϵηθλμπρστϕ"),
    "cmex": ("PXQYRZp", "∑∑∏∏∫∫√"),
}
# macOS, on saving a PDF again, names some of those places after the keys of its keyboard.
_RESAVED_FONTS = {"cmsy": ("⇥⇤⇠⇡⌦⌧", "×*∼≈⊗≪"), "cmmi": ("↵✏⌘✓⇠⇡⇢⌧", "αϵηθξπρτ")}
_LARGE_BRACKETS = dict.fromkeys(range(0x21, 0x7F))  # the rest of cmex
_MATH_LETTERS = re.compile("[\U0001d400-\U0001d7ff]+")
# TeX draws an accent as a character of its own, before its letter.
ACCENTS = dict(
    zip("`´ˆ˜¯˘˙¨˚˝ˇ¸", "\u0300\u0301\u0302\u0303\u0304\u0306\u0307\u0308\u030a\u030b\u030c\u0327", strict=True)
)
_ACCENTED = re.compile(rf"((?<=\w)`|[{''.join(ACCENTS)[1:]}])([^\W\d_])")


def glyph_table(font: str, math: bool) -> dict[int, str | None]:
    """What `str.translate` needs to mend the text of this font."""
    for name, (places, symbols) in _SYMBOL_FONTS.items():
        if name in font.lower():
            left_out = _NO_CONTROLS | _LARGE_BRACKETS if name == "cmex" else _NO_CONTROLS
            keys, meanings = _RESAVED_FONTS.get(name, ("", ""))
            return left_out | dict(zip(map(ord, places + keys), symbols + meanings, strict=True))
    return _NO_CONTROLS if math else _TEXT


def mend(text: str) -> str:
    """Put accents on their letters, and make the letters of formulas plain."""
    if text.isascii() and "`" not in text:
        return text
    # Text from UTF-16 may hold a character as two halves.
    text = text.encode("utf-16", "surrogatepass").decode("utf-16", "replace")
    text = _MATH_LETTERS.sub(lambda match: unicodedata.normalize("NFKC", match[0]), text)
    return _ACCENTED.sub(_accented, text)


def _accented(match: re.Match[str]) -> str:
    return unicodedata.normalize("NFC", match[2].replace("ı", "i") + ACCENTS[match[1]])
