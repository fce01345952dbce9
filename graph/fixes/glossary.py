"""Read a CSV file of the user's own terms."""

import csv
import io
import re
from pathlib import Path

from paperatlas.errors import AtlasError
from paperatlas.files import decode
from paperatlas.graph.fixes.corrections import Correction, Thing


def term(name: str, type: str, aliases: tuple[str, ...]) -> Correction:
    return Correction("term", (Thing(name.strip(), type.strip().title()),), aliases=aliases)


def read_terms(path: Path, type: str = "") -> list[Correction]:
    """The columns are `term`, `type` and `aliases`, the last parted by ; or |. `type` fills in an empty cell."""
    text = _text(path)
    delimiter = max(",;\t", key=text.lstrip().partition("\n")[0].count)
    reader = csv.reader(io.StringIO(text, newline=""), delimiter=delimiter, strict=True)
    rows = ([cell.strip() for cell in row] for row in reader if "".join(row).strip())
    terms = []
    try:
        header = [{"name": "term", "alias": "aliases"}.get(cell.lower(), cell.lower()) for cell in next(rows, [])]
        if "term" not in header:
            raise AtlasError("expected a header with the columns term, type and aliases")
        for row in rows:
            if any(row[len(header) :]):
                raise AtlasError("has more cells than the header; part aliases by |")
            cells = dict(zip(header, row, strict=False))
            aliases = tuple(filter(None, map(str.strip, re.split("[;|]", cells.get("aliases", "")))))
            terms.append(term(cells.get("term", ""), cells.get("type") or type, aliases))
    except (AtlasError, csv.Error) as error:
        raise AtlasError(f"{path}: line {reader.line_num or 1}: {error}") from error
    if not terms:
        raise AtlasError(f"{path}: holds no terms")
    return terms


def _text(path: Path) -> str:
    try:
        return decode(path.read_bytes())
    except OSError as error:
        raise AtlasError(f"{path}: cannot read: {error.strerror}") from error
    except UnicodeError as error:
        raise AtlasError(f"{path}: not text; save it as CSV UTF-8") from error
