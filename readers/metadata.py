"""Years and names, however a file spells them."""

import re
from datetime import date, timedelta

_YEAR = re.compile(r"(?<!\d)(1[5-9]\d\d|20\d\d)(?:[01]\d[0-3]\d)?(?!\d)")
_GROUPED_YEAR = re.compile(r"([12])[,.'’\s](\d{3})(?:[.,]0+)?")
_SHORT_YEAR = re.compile(r"(?:\d\d?[-/. ][^\W\d]{3,9}[-/. ]|\d[/.]\d\d?[/.]|\d\d\.\d\d?\.)(\d\d)(?!\d)")
_INITIALS = re.compile(r"(?:[^\W\d_]\.[ -]?){1,4}|[A-Z]{1,3}|[JS]r\.?")
_SUFFIX = re.compile(r"[JS]r\.?|III?|IV")
_OTHERS = re.compile(r"[,;]? et al\.?$")
_INITIALS_LAST = re.compile(r"(.*[a-zß-ÿ].*) ((?:[^\W\d_a-z]\.-?){1,4}|(?!AI|II|IV)[A-Z]{1,2})")
_ID_OR_EMAIL = re.compile(r"\((?:\d{5,12}|[^()\s@]+@[^()\s]+)\)")
_QUOTED_ITEM = re.compile(r"""[\[ ,](?:'([^']*)'|"([^"]*)")(?=[,\]])""")


def year_in(text: str) -> int | None:
    """The year of a date in any usual spelling, or None where there is none or it is in doubt."""
    if grouped := _GROUPED_YEAR.fullmatch(text):
        text = grouped[1] + grouped[2]
    if match := _YEAR.search(text):
        return int(match[1])
    if match := _SHORT_YEAR.match(text):
        return int(match[1]) + (2000 if int(match[1]) < 69 else 1900)
    whole = text.partition(".")[0]
    if whole.isdecimal() and len(whole) == 5 and 20_000 < int(whole) < 70_000:  # a spreadsheet's count of days
        return (date(1899, 12, 30) + timedelta(days=int(whole))).year
    if whole.isdecimal() and len(whole) in (10, 13):  # Unix time, in seconds or milliseconds
        return (date(1970, 1, 1) + timedelta(seconds=int(whole[:10]))).year
    return None


def split_names(text: str, one_expected: bool = False) -> list[str]:
    """The names in one cell, given name first. With `one_expected`, "Van Doe, Jane Ann" is one name and not two."""
    if text.startswith(("['", '["')):  # a list that a program has printed into the cell
        return [given_first(single or double) for single, double in _QUOTED_ITEM.findall(text)]
    text = _ID_OR_EMAIL.sub("", text)
    unsuffixed = [part for part in text.split(",") if part.strip() and not _SUFFIX.fullmatch(part.strip())]
    if one_expected and ";" not in text and len(unsuffixed) <= 2:
        return [given_first(text)]
    return [given_first(name) for name in _listed_names(_OTHERS.sub("", text))]


def _listed_names(text: str) -> list[str]:
    """A comma parts names only where it does not stand in "Family, Given"."""
    for separator in ";|\n":
        if separator in text:
            return text.split(separator)
    names: list[str] = []
    for group in text.replace(" & ", " and ").split(" and "):
        parts = [part.strip() for part in group.split(",") if part.strip()]
        if len(parts) == 2 and not all(" " in part for part in parts):
            names.append(", ".join(parts))
            continue
        if len(parts) % 2 == 0 and not any(" " in family or "." in family for family in parts[::2]):
            names += map(", ".join, zip(parts[::2], parts[1::2], strict=True))
            continue
        for at, part in enumerate(parts):
            if at and _INITIALS.fullmatch(part) and names[-1].count(",") < 2:
                names[-1] += f", {part}"
            else:
                names.append(part)
    return names


def given_first(name: str) -> str:
    """Turn "Family, Given", "Family, Given, Suffix" or "Family G.N." round."""
    if "," not in name and (turned := _INITIALS_LAST.fullmatch(name.strip())):
        return f"{turned[2]} {turned[1]}"
    family, _, rest = name.partition(",")
    given, _, suffix = rest.partition(",")
    if _SUFFIX.fullmatch(given.strip()):
        given, suffix = suffix, given
    return " ".join(f"{given} {family} {suffix}".split())
