"""Rows and columns are found in the same way: as tracks in which cells lie, along one axis or the other."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import NamedTuple


class Extent(NamedTuple):
    """A stretch of one axis."""

    start: float
    end: float

    @property
    def middle(self) -> float:
        return (self.start + self.end) / 2

    def overlap(self, other: "Extent") -> float:
        return min(self.end, other.end) - max(self.start, other.start)


@dataclass(eq=False)
class _Track:
    along: Extent
    #: Where its cells lie on the other axis.
    across: list[Extent]

    def is_beside(self, other: "_Track") -> bool:
        """Whether the two hold neighbouring cells, and so cannot be one."""
        return any(mine.overlap(theirs) > 0 for mine in self.across for theirs in other.across)


def find_tracks(cells: Iterable[tuple[Extent, Extent]]) -> list[Extent]:
    """The tracks of cells, each given by its extent along the axis and across it. Give the surest cells first.

    A cell starts a track or widens those that it touches. One that touches two tracks which lie side by side spans
    them, and changes neither.
    """
    tracks: list[_Track] = []
    for along, across in cells:
        touched = [track for track in tracks if track.along.start < along.end and along.start < track.along.end]
        if any(one.is_beside(other) for at, one in enumerate(touched) for other in touched[:at]):
            continue
        extents = [along, *(track.along for track in touched)]
        whole = Extent(min(extent.start for extent in extents), max(extent.end for extent in extents))
        tracks = [track for track in tracks if track not in touched]
        tracks.append(_Track(whole, [across, *(extent for track in touched for extent in track.across)]))
    return sorted(track.along for track in tracks)


def touched_by(extent: Extent, tracks: list[Extent]) -> range:
    """The tracks that a cell lies in. One that lies between two tracks is in the nearer."""
    touched = [at for at, track in enumerate(tracks) if track.start < extent.end and extent.start < track.end]
    if not touched:
        touched = [max(range(len(tracks)), key=lambda at: tracks[at].overlap(extent))]
    return range(touched[0], touched[-1] + 1)


def middle_of(tracks: list[Extent], span: range) -> float:
    return (tracks[span[0]].start + tracks[span[-1]].end) / 2
