"""The list of authors with which a bibliography's entry opens."""

import re

from paperatlas.readers.metadata import given_first

_CAPITAL = r"[^\W\d_a-zß-ÿ]"
_INITIAL = rf"{_CAPITAL}(?:\.?-[^\W\d_])?\."
_INITIALS = rf"{_INITIAL}(?:[ -]?(?:{_INITIAL}|[a-z]\.))*+"
_PARTICLE = r"(?:van|von|de[lnr]?|d[aiu]|d[ao]s|do|l[ae]|te[nr]|al|el|bin) "
_WORD = r"[^\W\d_][\w'’‘`´¨~-]*+"
_FAMILY = rf"(?:{_PARTICLE})*(?:d['’]|[ae]l-)?(?={_CAPITAL}){_WORD}(?: (?:{_PARTICLE})*(?={_CAPITAL}){_WORD}){{0,2}}"
_GROUP = rf"{_WORD}(?: (?!and ){_WORD}){{0,3}}"  # a team, or a name that BibTeX could not take apart
_JUNIOR = r"(?:,? (?:[JS]r\.|III?\b))?"
_AND = r"(?>[,;] (?:\.\.\. |… )?(?:and |& )?| and | & )"
_OTHERS = r"[,;]? (?:et\.? al\b\.?|and (?:\d+ )?others)"


def _list_of(name: str, end: str, other: str = "(?!)") -> re.Pattern[str]:
    """A list whose last name has the usual form, while the ones before it may also have an `other`."""
    return re.compile(rf"(?:(?:{name}|{other}){_AND})*(?:{name}(?:{_OTHERS})?|(?:{other}){_OTHERS})(?={end})")


#: "Doe, J., Roe, A. B., and Poe, M."
_FAMILY_FIRST = _list_of(rf"{_GROUP}{_JUNIOR}, {_INITIALS}{_JUNIOR}", end=r"[:,.]? (?!and |& )", other=_GROUP)
_OPENS_FAMILY_FIRST = re.compile(
    rf"(?:{_GROUP}[,;] ){{1,3}}{_INITIALS}(?:[,;:]| and | & | et al)|{_FAMILY}, {_INITIAL}"
)
#: "Doe, Jane, Roe, Al B., and Poe, Mo."
_ONE_WORD_FAMILY = rf"(?:{_PARTICLE})*(?={_CAPITAL}){_WORD}"
_GIVEN = rf"(?:{_INITIALS}|{_WORD})(?: (?!and |et al)(?:{_INITIAL}(?=,| and )|{_WORD})){{0,2}}"
_FULL_NAMES_TURNED = re.compile(
    rf"(?:(?:{_ONE_WORD_FAMILY}, {_GIVEN}, )*{_ONE_WORD_FAMILY}, {_GIVEN}{_OTHERS}"
    rf"|(?:{_FAMILY}, {_GIVEN}(?:, |(?= and ) ))++and {_FAMILY}, {_GIVEN}(?:(?=\. )|(?<=\.))"
    rf"|{_ONE_WORD_FAMILY}, {_GIVEN}(?=\. ))"
)
#: "Doe, J., A. B. Roe, and M. Poe" or "Doe, Jane, and Al Roe": only the first name is turned round.
_FIRST_TURNED = re.compile(
    rf"({_ONE_WORD_FAMILY}), ({_INITIALS}(?={_AND}{_INITIAL})|{_WORD}(?: {_INITIAL})?(?={_AND}{_WORD} (?!and )))"
)
#: "Doe J, Roe AB"
_VANCOUVER = _list_of(rf"{_FAMILY} [A-Z]{{1,3}}\b", end=r"\. | \(\d{4}|(?<=al\.) ")
_OPENS_VANCOUVER = re.compile(rf"{_FAMILY} [A-Z]{{1,3}}(?:, {_FAMILY} [A-Z]{{1,3}}\b|, et al| \(\d{{4}})")
#: "J. Doe, A. B. Roe," where a comma also stands before the title
_INITIALS_FIRST = _list_of(
    rf"{_INITIALS} {_FAMILY}", end=rf", (?!and |{_INITIAL}|{_GROUP}(?:, | and )(?:and )?{_INITIAL})"
)
#: The end of "Jane Doe and A. B. Roe.": a full stop that follows no initial, or a year.
_END = re.compile(
    rf"{_OTHERS}|(?<!\b[^\W\d_])(?<!\b[JS]r)(?<!\bSt)(?<!\bMd)(?=\.(?: |$))|(?=[.,]? \(?(?:19|20)\d\d[a-z]?[).-])"
    r"|(?=[,:] [“\"]| “[^”]{20})"
)
_SEPARATOR = re.compile(_AND)
_ONLY_INITIALS = re.compile(rf"{_INITIALS}|[JS]r\.?|III?")
_LOWER_CASE_WORD = re.compile(rf"(?<!\S)(?!{_PARTICLE}|and |et al)[a-z]{{2,}}\b")
_LONGEST_NAME = 6  # words


def split_authors(entry: str) -> tuple[tuple[str, ...], str]:
    """The authors, given name first, and the rest of the entry."""
    if not _OPENS_FAMILY_FIRST.match(entry) and (match := _FULL_NAMES_TURNED.match(entry)):
        parts = _SEPARATOR.split(re.sub(_OTHERS, "", match[0]))
        return tuple(map(" ".join, zip(parts[1::2], parts[::2], strict=False))), entry[match.end() :]
    if turned := _FIRST_TURNED.match(entry):
        entry = f"{turned[2]} {turned[1]}{entry[turned.end() :]}"
    if _OPENS_FAMILY_FIRST.match(entry) and (match := _FAMILY_FIRST.match(entry)):
        return _names(match[0]), entry[match.end() :]
    if _OPENS_VANCOUVER.match(entry) and (match := _VANCOUVER.match(entry)):
        return _names(match[0]), entry[match.end() :]
    match = _INITIALS_FIRST.match(entry)
    if not match or " and " not in match[0]:
        match = _END.search(entry) if not match or _goes_on_with_names(entry[match.end() :]) else match
    if match and _are_names(names := _names(entry[: match.end()])):
        return tuple(names), entry[match.end() :]
    return (), entry


def _goes_on_with_names(rest: str) -> bool:
    end = _END.search(rest)
    return (
        end is not None
        and not _LOWER_CASE_WORD.search(rest[: end.start()])
        and not re.search(r"\d", rest[: end.start()])
    )


def _names(text: str) -> tuple[str, ...]:
    names: list[str] = []
    for part in _SEPARATOR.split(re.sub(_OTHERS, "", text)):
        if names and _ONLY_INITIALS.fullmatch(part):
            names[-1] += f", {part}"
        elif part:
            names.append(part)
    return tuple(map(given_first, names))


def _are_names(names: tuple[str, ...]) -> bool:
    """False for the title of a work that has no author."""
    odd = sum(len(name.split()) > _LONGEST_NAME or len(_LOWER_CASE_WORD.findall(name)) > 1 for name in names)
    return odd * 2 < len(names)
