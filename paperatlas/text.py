"""Keep users' text as text, in a terminal and in a spreadsheet."""

import re
from typing import Any

_CONTROL = re.compile("[\x00-\x1f\x7f-\x9f\u2028\u2029\u202a-\u202e\u2066-\u2069\ud800-\udfff]")


def printable(text: str) -> str:
    r"""One line in which nothing can steer a terminal.

    >>> printable("red\x1b[31m\ntext")
    'red\\x1b[31m text'
    """
    return _CONTROL.sub(lambda match: " " if match[0].isspace() else ascii(match[0])[1:-1], text)


def csv_cell(value: Any) -> Any:
    """A value that a spreadsheet will not run: text that starts like a formula gets a leading apostrophe.

    >>> csv_cell("=1+1"), csv_cell(-2.5)
    ("'=1+1", -2.5)
    """
    risky = isinstance(value, str) and (value.startswith(("\t", "\r")) or value.lstrip().startswith(tuple("=+-@")))
    return f"'{value}" if risky else value


def counted(number: int, noun: str) -> str:
    """
    >>> counted(1, "paper"), counted(3866, "paper")
    ('1 paper', '3,866 papers')
    """
    return f"{number:,} {noun}{'' if number == 1 else 's'}"
