"""Inside an area's disc: its heading, a list of leaders under it, and more of them for when it is magnified."""

import math
from collections.abc import Sequence

import numpy as np

from paperatlas.viz.areas import Floats
from paperatlas.viz.layout import Spot

#: The band around a disc in which its papers are drawn.
_RIM = 10
_LINE = 17.5
#: The magnifications at which a disc shows more of its leaders.
_ZOOMS = (2.2, 3.6)
#: The radius from which a disc has room for arcs beside its list.
_ROOMY = 122
_ARCS = 26
_LONGEST_LABEL = 36


class Interior:
    """Places are around the disc's centre, and leaders go by their rank. `ties` says how close each two are."""

    def __init__(self, radius: float, name: str, labels: Sequence[str], ties: Floats) -> None:
        self._inner, self._ties, self._roomy = radius - _RIM, ties, radius > _ROOMY
        self._widths = [_width(label[:_LONGEST_LABEL]) for label in labels]
        title = _width(name) * min(8.6 + radius / 21, 17) / 10.6
        self._height = 14 + 17 * math.ceil(title / min(1.35 * radius, 230))
        line = _LINE + 2 * self._roomy
        rows = min(max(len(labels), 1), max(2, int((1.42 * self._inner - self._height) / line)))
        #: Where the heading ends.
        self.heading = (self._height - rows * line) / 2 - 2
        self.spots: dict[int, Spot] = {}
        #: Where each line of the list stands.
        self.rows = [round(self.heading + (row + 0.72 + 0.2 * self._roomy) * line, 1) for row in range(rows)]
        self._list(self.rows)
        self._scatter()

    def edges(self) -> list[tuple[int, int, float]]:
        """Each leader joined to the closest of those before it, from the upper end, and the magnification for that."""
        edges, placed = [], list(self.spots)
        for count, rank in enumerate(placed[1:], 1):
            spot = self.spots[rank]
            reach = math.inf if self._roomy and spot.zoom == 1 else 0.62 * self._inner
            near = [other for other in placed[:count] if math.dist(self.spots[other][:2], spot[:2]) < reach]
            if near and self._ties[rank, closest := max(near, key=self._ties[rank].__getitem__)]:
                upper, lower = sorted([closest, rank], key=lambda end: self.spots[end].y)
                edges.append((upper, lower, max(spot.zoom, self.spots[closest].zoom, 1 if self._roomy else _ZOOMS[0])))
        return edges

    def _list(self, rows: list[float]) -> None:
        """The first leaders that fit: each centred, or in a roomy disc all flush left."""
        left = -min(max(self._widths[: len(rows)], default=0) / 2 - _ARCS / 2, 0.42 * self._inner)
        for y in rows:
            half = math.sqrt(max((self._inner - 1) ** 2 - (abs(y) + 4) ** 2, 0))
            room = half - left if self._roomy else 2 * half
            rank = next((i for i, width in enumerate(self._widths) if width < room and i not in self.spots), None)
            if rank is not None:
                self.spots[rank] = Spot(left if self._roomy else 5 - self._widths[rank] / 2, y, 1)

    def _scatter(self) -> None:
        """The others in the room that magnifying opens up, each near those that it is close to."""
        inner, zooms = self._inner, list(_ZOOMS)
        xs, ys = (axis.ravel() for axis in np.meshgrid(*[np.arange(-inner, inner, inner / 22)] * 2))
        for rank, width in enumerate(self._widths):
            for zoom in zooms.copy() if rank not in self.spots else ():
                # Labels keep their size on screen, so room is reckoned there.
                x, y, reach = xs * zoom, ys * zoom, 1.1 * width
                free = np.hypot(np.maximum(abs(x - 10), abs(x + reach)), abs(y) + 10) < inner * zoom - 6
                under = y - self.heading * zoom
                free &= (under > 18) | (under < -1.4 * self._height - 16) | (abs(x + reach / 2) > reach / 2 + 120)
                room, apart = np.full(len(x), 80.0), np.zeros(len(x))
                for other, spot in self.spots.items():
                    across = np.maximum(spot.x * zoom - x - reach, x - spot.x * zoom - 1.1 * self._widths[other])
                    room = np.minimum(room, np.maximum(across, 3 * (abs(y - spot.y * zoom) - _LINE)))
                    apart += self._ties[rank, other] * np.hypot(x - spot.x * zoom, y - spot.y * zoom)
                if (free := free & (room > 18)).any():
                    best = int(np.argmax(np.where(free, 4 * room - apart, -np.inf)))
                    self.spots[rank] = Spot(float(xs[best]), float(ys[best]), zoom)
                    break
                if width < 110:  # where a short one finds no room, the disc is full
                    zooms.remove(zoom)


def _width(text: str) -> float:
    """About how wide a label is, its marker included."""
    narrow = sum(letter in " -.,'()fijlrt1I" for letter in text)
    wide = sum(letter in "mwMW" or letter > "\u2e7f" for letter in text)
    return 12 + 6.4 * len(text) - 2.8 * narrow + 1.2 * sum(map(str.isupper, text)) + 4 * wide
