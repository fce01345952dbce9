"""How relations, figures and the answer of `path` read in a terminal."""

from collections.abc import Sequence

from paperatlas.cli.layout import Sheet
from paperatlas.cli.output import Row
from paperatlas.text import counted

#: How each relation reads forwards and backwards.
PHRASES = {
    "PROPOSES": ("proposes", "proposed by"),
    "ADDRESSES": ("addresses", "addressed by"),
    "USES": ("uses", "used by"),
    "EXTENDS": ("extends", "extended by"),
    "EVALUATED_ON": ("evaluated on", "used to evaluate"),
    "MEASURED_BY": ("measured by", "used to measure"),
    "OUTPERFORMS": ("outperforms", "outperformed by"),
    "COMPARES": ("compares", "compared by"),
    "MENTIONS": ("mentions", "mentioned by"),
    "CITES": ("cites", "cited by"),
    "IS_A": ("is a kind of", "kinds include"),
    "PART_OF": ("is part of", "parts include"),
}


def phrase(row: Row) -> str:
    return PHRASES[row["relation"]][row["direction"] == "in"]


def part(shown: int, total: int) -> str:
    return f" ({shown:,} of {total:,})" if shown < total else ""


def figure(result: Row) -> str:
    """A result as printed, with its unit where that stood apart from it."""
    bare = result["text"][-1].isdigit() and result["unit"] not in result["text"]
    unit = result["unit"] if result["unit"] in "%×" else f" {result['unit']}"
    return str(result["text"]) + error_of(result) + (unit if bare else "")


def error_of(result: Row) -> str:
    return "" if result["error"] is None or "±" in result["text"] else f" ± {result['error']:g}"


def path(sheet: Sheet, steps: Sequence[Row]) -> None:
    sheet.text(f"{steps[0]['from_name']} ({steps[0]['from_type']})", bold=True)
    for step in steps:
        support = f", in {counted(step['papers'], 'paper')}" if step["papers"] > 1 else ""
        sheet.text(f"↓ {phrase(step)} (confidence {step['confidence']:.2f}{support})", 2)
        for quote in step["quotes"]:
            sheet.quote(quote, 4, again=True)
        sheet.text(f"{step['to_name']} ({step['to_type']})", bold=True)
