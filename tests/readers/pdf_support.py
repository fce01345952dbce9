"""Invented PDFs, typeset here. Every character is half an em wide, and a space a quarter."""

import textwrap

from tests.readers.support import outcome

_WIDTHS = " ".join("250" if code == ord(" ") else "500" for code in range(256))
_FONTS = {"F": "Times-Roman", "B": "Times-Bold", "I": "Times-Italic"}
LEFT, RIGHT = 72, 540
FILLER = "Socks have been lost for as long as they were worn, and nobody has yet found out where all of them go. "


def pdf(*pages, drawing="", trailer="", even_widths=False):
    """Each page is a list of (x, y, size, text), or of operators as they stand in the file."""
    widths = f"/FirstChar 0/LastChar 255/Widths[{_WIDTHS}]" if even_widths else ""
    fonts = "".join(
        f"/{key}<</Type/Font/Subtype/Type1/BaseFont/{name}/Encoding<</Differences[1/fi]>>{widths}>>"
        for key, name in _FONTS.items()
    )
    kids = " ".join(f"{4 + 2 * at} 0 R" for at in range(len(pages)))
    objects = ["<</Type/Catalog/Pages 2 0 R>>", f"<</Type/Pages/Count {len(pages)}/Kids[{kids}]>>", f"<<{fonts}>>"]
    for page in pages:
        stream = drawing + "\n".join(item if isinstance(item, str) else _show(*item) for item in page)
        contents = f"/Contents {len(objects) + 2} 0 R/Resources<</Font 3 0 R>>"
        objects.append(f"<</Type/Page/Parent 2 0 R/MediaBox[0 0 612 792]{contents}>>")
        objects.append(f"<</Length {len(stream)}>>stream\n{stream}\nendstream")
    text, table = "%PDF-1.4\n", f"xref\n0 {len(objects) + 1}\n0000000000 65535 f \n"
    for number, body in enumerate(objects, 1):
        table += f"{len(text):010} 00000 n \n"
        text += f"{number} 0 obj\n{body}\nendobj\n"
    return f"{text}{table}trailer<</Size {len(objects) + 1}/Root 1 0 R{trailer}>>\nstartxref\n{len(text)}\n%%EOF"


def _show(x, y, size, text, font="F"):
    return f"BT /{font} {size} Tf {x} {y} Td ({text}) Tj ET"


def width_of(text, size=10):
    return size * (len(text) / 2 - text.count(" ") / 4)


def column(x, y, lines, size=10):
    return [(x, y - 12 * at, size, line) for at, line in enumerate(lines)]


def centred(x, y, text, size=10, font="F"):
    return x - width_of(text, size) / 2, y, size, text, font


def rule(left, right, y):
    return f"0.4 w {left} {y} m {right} {y} l S"


def paragraph(y, text=FILLER * 6, left=LEFT, right=RIGHT):
    """Justified lines, 12 points apart."""
    *full, last = textwrap.wrap(text, (right - left) // 5 + 5)
    spaced = [
        f"{(right - left - width_of(line)) / line.count(' ')} Tw {_show(left, y - 12 * at, 10, line)} 0 Tw"
        for at, line in enumerate(full)
    ]
    return [*spaced, (left, y - 12 * len(full), 10, last)]


def rows(y, centres, *lines):
    """Rows 14 points apart, with bars between their cells. A star makes a cell bold."""
    return [
        centred(x, y - 14 * at, cell.lstrip("*"), font="B" if cell.startswith("*") else "F")
        for at, line in enumerate(lines)
        for x, cell in zip(centres, line.split("|"), strict=True)
        if cell
    ]


FRONT = [
    centred(306, 720, "Tidy Nets: Sorting Socks", 17, "B"),
    centred(306, 690, "Ann Alder and Bo Writer", 11),
    centred(306, 650, "Abstract", 12, "B"),
    *paragraph(630, "We propose TidyNet, an invented model that sorts socks by colour and by size. " * 3, 108, 504),
    (LEFT, 560, 12, "1 Introduction", "B"),
    *paragraph(540, FILLER * 12),
]


def whole(save, *pages, front=FRONT):
    """The paper that has these pages after its first, and the causes of its warnings."""
    [paper], problems = outcome(save("paper.pdf", pdf(front, *pages, even_widths=True)))
    return paper, [problem.cause for problem in problems]
