"""Where things stand. A unit is a pixel when the whole drawing fills a laptop's window."""

import math
from collections.abc import Sequence
from itertools import combinations
from typing import NamedTuple

import networkx
import numpy as np
from numpy.typing import NDArray

from paperatlas.viz.areas import Floats

_WIDTH, _HEIGHT = 1020, 800
_GAP = 9
_LARGEST_RADIUS = 150


class Spot(NamedTuple):
    """A marker, with its label to the right, and the magnification from which there is room for it."""

    x: float
    y: float
    zoom: float = 0


def discs(sizes: Sequence[int], likeness: Floats) -> tuple[Floats, Floats]:
    """The centres and radii of discs that lie close without touching, each near those that it is most like."""
    weights = np.array(sizes) + np.mean(sizes) * max(0.9, 16 / len(sizes))  # the smallest must still hold its name
    radii = np.minimum(np.sqrt(weights / weights.sum() * 0.69 * _WIDTH * _HEIGHT / math.pi), _LARGEST_RADIUS)
    centres = _seated(likeness) * (2 * radii.mean() + _GAP)
    touching = (radii[:, None] + radii + _GAP) * (1 - np.eye(len(sizes)))
    for step in range(400):
        apart = centres[:, None] - centres
        distance = np.maximum(np.linalg.norm(apart, axis=2), 1e-6)
        centres += (apart * (0.4 * np.maximum(touching - distance, 0) / distance)[..., None]).sum(axis=1)
        if step < 300:
            centres *= 0.999
    return centres.round(), radii.round()


def _seated(likeness: Floats) -> Floats:
    """A cell of a honeycomb for each area. Two change places as long as that brings likes closer."""
    count = len(likeness)
    rows = max(1, round(math.sqrt(count * 0.8)))
    wide = -(-(count + rows // 2) // rows)
    spans = [2, 3, 2] if count in (6, 7) else [wide - row % 2 for row in range(rows)]
    cells = np.array([(i - (span - 1) / 2, 0.87 * row) for row, span in enumerate(spans) for i in range(span)])
    cells = cells[np.argsort(np.linalg.norm(cells - cells.mean(axis=0), axis=1).round(6), kind="stable")][:count]
    distances = np.sqrt(np.linalg.norm(cells[:, None] - cells, axis=2))
    pull, seats = likeness.round(3) ** 2, np.arange(count)

    def strain(seats: NDArray[np.intp]) -> float:
        return round(float((pull * distances[seats][:, seats]).sum()), 6)

    least, before = strain(seats), math.inf
    while least < before:
        before = least
        for a, b in combinations(range(count), 2):
            swapped = seats.copy()
            swapped[[a, b]] = seats[[b, a]]
            if (tried := strain(swapped)) < least:
                seats, least = swapped, tried
    return cells[seats] - cells.mean(axis=0)


def answer_spots(graph: "networkx.Graph[int]") -> dict[int, Spot]:
    """Any small graph: each connected part laid out by itself, and the parts set in rows, largest first."""
    spots, left, top, bottom = dict[int, Spot](), 0.0, 0.0, 0.0
    width = max(_WIDTH - 200, 130 * math.sqrt(len(graph)))
    for part in sorted(map(sorted, networkx.connected_components(graph)), key=len, reverse=True):
        points = np.zeros((1, 2))
        if len(part) > 1:
            own = networkx.empty_graph(part)
            own.add_edges_from(sorted(graph.edges(part)))
            points = np.array(list(networkx.kamada_kawai_layout(own).values()))
            points = _spread(points * math.sqrt(len(part)) * 0.55) * np.array([135, 85])
            points -= points.min(axis=0)
        across, down = points.max(axis=0)
        if left and left + across > width:
            left, top = 0, bottom
        spots |= {node: Spot(left + x, top + y) for node, (x, y) in zip(part, points.tolist(), strict=True)}
        left, bottom = left + across + 260, max(bottom, top + down + (70 if len(part) > 1 else 36))
    return spots


def _spread(points: Floats) -> Floats:
    """The points, with those that are less than a unit apart pushed away from each other."""
    for _ in range(60):
        apart = points[:, None] - points
        distance = np.maximum(np.linalg.norm(apart, axis=2), 1e-6)
        points = points + (apart * (0.2 * np.maximum(1 - distance, 0) / distance)[..., None]).sum(axis=1)
    return points
