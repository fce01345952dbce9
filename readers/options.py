"""What the user can tell the readers about their files."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from paperatlas.errors import AtlasError

FIELDS = ("id", "title", "abstract", "authors", "year", "venue", "url", "doi")


@dataclass(frozen=True, slots=True)
class ReadOptions:
    """`venue` and `year` fill in what a record lacks. `columns` maps a `Paper` field to a file's own column or key."""

    venue: str = ""
    year: int | None = None
    columns: Mapping[str, str] = field(default_factory=dict)
    encoding: str | None = None
    #: Leave the bodies of whole papers unread.
    abstracts_only: bool = False
    #: Read the files that an export's entries point to.
    attachments: bool = True

    def __post_init__(self) -> None:
        for name in self.columns:
            if name not in FIELDS:
                raise AtlasError(f"--column: {name!r} is not a field; the fields are {', '.join(FIELDS)}")
        try:
            "a".encode(self.encoding or "utf-8")
        except (LookupError, ValueError):
            raise AtlasError(f"--encoding: {self.encoding!r} is not a known text encoding") from None
