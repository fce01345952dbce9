"""Excel workbooks: every visible sheet that has a title or an abstract column."""

import io
import warnings
import zipfile
from collections.abc import Iterator

from paperatlas.errors import AtlasError
from paperatlas.readers import limits
from paperatlas.readers.exports import table
from paperatlas.readers.papers import RawPaper
from paperatlas.readers.source import Source
from paperatlas.records import Problem

_OLD_OFFICE = b"\xd0\xcf\x11\xe0"
_OFFICE_PARTS = (b"[Content_Types].xml", b"xl/worksheets/", b"docProps/", b"mimetypeapplication/")
_LAST_ROW = 1 << 20
_MOST_CELLS = 50_000_000


def recognises(source: Source) -> bool:
    """Any other zip archive is left to the reader of LaTeX sources."""
    office = source.suffix in (".xlsx", ".xlsm") or any(name in source.start for name in _OFFICE_PARTS)
    return source.start.startswith(_OLD_OFFICE) or (source.start.startswith(b"PK\x03\x04") and office)


def read(source: Source) -> Iterator[RawPaper | Problem]:
    if source.start.startswith(_OLD_OFFICE):
        raise source.error("is an old or password-protected Office file; save it as xlsx or CSV without a password")
    try:
        with warnings.catch_warnings(action="ignore"):  # openpyxl warns of every feature that it passes over
            sheets = list(_sheets(source))
    except AtlasError:
        raise
    except Exception as error:  # openpyxl lets through whatever its zip and XML parsers raise
        raise source.error("is a damaged xlsx or zip file") from error
    for title, numbered in sheets:
        opening = [row for _, row in numbered[: table.HEADER_WITHIN]]
        if (at := table.find_header(opening, source)) is not None:
            rows = ((f"sheet {title[:40]!r}, row {number}", row) for number, row in numbered[at + 1 :])
            yield from table.records(opening[at], rows, source)
        elif opening:
            yield source.warning(f"sheet {title[:40]!r}", table.no_header(opening))


def _sheets(source: Source) -> Iterator[tuple[str, list[tuple[int, table.Row]]]]:
    """Each sheet's name, and its filled rows with their numbers."""
    from openpyxl import load_workbook
    from openpyxl.utils.escape import unescape

    data = source.data()
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        if not any(name.startswith("xl/") for name in archive.namelist()):
            raise source.error("is a zip archive or an office document, not xlsx; unpack it, or save it as text or CSV")
        size = sum(member.file_size for member in archive.infolist())
    if size > limits.UNPACKED_WORKBOOK or limits.is_bomb(len(data), size):
        most = f"{limits.UNPACKED_WORKBOOK // limits.MIB} MiB or {limits.RATIO} times its size"
        raise source.error(f"unpacks to more than the limit of {most}")
    cells = 0
    for sheet in load_workbook(io.BytesIO(data), read_only=True, data_only=True).worksheets:
        if sheet.sheet_state != "visible":
            continue
        sheet.reset_dimensions()  # some programs record them wrongly
        rows: list[tuple[int, table.Row]] = []
        for number, row in enumerate(sheet.iter_rows(values_only=True), 1):
            cells += len(row)
            if cells > _MOST_CELLS or number > _LAST_ROW:
                raise source.error(f"is larger than the limit of {_MOST_CELLS:,} cells or {_LAST_ROW:,} rows")
            if row.count(None) < len(row):
                rows.append((number, [unescape(cell) if isinstance(cell, str) else cell for cell in row]))
        yield sheet.title, rows
