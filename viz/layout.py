"""Where things stand. A unit is a pixel when the whole drawing fills a laptop's window."""

import math
from collections.abc import Sequence
from typing import NamedTuple

import networkx
import numpy as np

from paperatlas.viz.areas import Floats

_WIDTH, _HEIGHT = 1040, 760
_GAP = 12
#: The band around an area's disc in which its papers are drawn.
_RIM = 10
_LINE = 17.5
#: The magnifications at which an area shows more of its leaders.
_ZOOMS = (1, 1.7, 2.6, 4)
_LONGEST_LABEL = 32


class Spot(NamedTuple):
    """A marker, with its label to the right, and the magnification from which there is room for it."""

    x: float
    y: float
    zoom: float = 0


def discs(sizes: Sequence[int], likeness: Floats) -> tuple[Floats, Floats]:
    """The centres and radii of discs that lie close without touching, each near those that it is most like."""
    weights = np.array(sizes) + 0.6 * np.mean(sizes)  # the smallest must still hold its name
    radii = np.minimum(np.sqrt(weights / weights.sum() * 0.6 * _WIDTH * _HEIGHT / math.pi), 190)
    turns = np.arange(len(sizes))
    centres = 90 * np.sqrt(turns)[:, None] * np.stack([np.cos(turns * 2.4), np.sin(turns * 2.4)], axis=1)
    pull = (likeness * (1 - np.eye(len(sizes)))).round(3) ** 3
    pull /= np.maximum(pull.sum(axis=1, keepdims=True), 1e-9)
    pull = (pull + pull.T) / 2
    touching = (radii[:, None] + radii + _GAP) * (1 - np.eye(len(sizes)))
    # The discs start soft, so that they can pass each other on the way to their likes, and then harden.
    for age in np.linspace(0, 1.3, 900):
        apart = centres[:, None] - centres
        distance = np.maximum(np.linalg.norm(apart, axis=2), 1e-6)
        push = np.maximum(touching - distance, 0) * min(0.03 + age**2, 0.45)
        force = push - pull * np.maximum(distance - touching, 0) * 0.3 * max(0.8 - age, 0)
        centres += (apart * (force / distance)[..., None]).sum(axis=1)
        # What lies outside a frame of the window's shape is pressed back into it.
        frame = np.maximum(np.array([_WIDTH, _HEIGHT]) / 2 - radii[:, None], 0)
        centres -= (centres - np.clip(centres, -frame, frame)) * 0.25 * (age < 1.2) + centres * 0.004 * (age < 1)
    return centres.round(), radii.round()


def leader_spots(radius: float, names: Sequence[str]) -> tuple[float, list[Spot]]:
    """How far above its centre an area's heading ends, and spots around the centre where no two labels meet.

    The first few stand in a list under the heading. The others fill the room that magnifying opens up.
    """
    inner = radius - _RIM
    listed = min(len(names), max(2, int(inner / 18)))
    heading = 14 - listed * _LINE / 2
    widths = np.array([16 + 5.9 * min(len(name), _LONGEST_LABEL) for name in names])
    rows = [heading + (row + 0.75) * _LINE for row in range(listed)]
    spots = [Spot(6 - min(widths[row], 1.9 * inner) / 2, y, 1) for row, y in enumerate(rows)]
    x, y = (axis.ravel() for axis in np.meshgrid(np.arange(-inner, inner, 4), np.arange(-inner, inner, 3)))
    zooms = list(_ZOOMS[1:])
    while zooms and len(spots) < len(names):
        zoom, width = zooms[0], widths[len(spots)]
        free = np.hypot(np.maximum(abs(x - 8 / zoom), abs(x + width / zoom)), abs(y) + 10 / zoom) < inner
        free &= (abs(x + width / zoom / 2) > (width / 2 + 85) / zoom) | (abs(y - heading + 28 / zoom) > 46 / zoom)
        room = np.full(len(x), np.inf)
        for other, its_width in zip(spots, widths, strict=False):
            across = np.maximum(other.x - x - width / zoom, x - other.x - its_width / zoom) * zoom
            room = np.minimum(room, np.maximum(across, 2 * (abs(y - other.y) * zoom - _LINE)))
        if (free := free & (room > 16)).any():
            best = int(np.argmax(np.where(free, room, 0)))
            spots.append(Spot(float(x[best]), float(y[best]), zoom))
        else:
            zooms.pop(0)
    return heading, spots


def answer_spots(graph: "networkx.Graph[int]") -> dict[int, Spot]:
    """Any small graph: each connected part laid out by itself, and the parts set in rows, largest first."""
    spots, left, top, bottom = {}, 0.0, 0.0, 0.0
    width = max(_WIDTH - 200, 130 * math.sqrt(len(graph)))
    for part in sorted(map(sorted, networkx.connected_components(graph)), key=len, reverse=True):
        points = np.zeros((1, 2))
        if len(part) > 1:
            own = networkx.empty_graph(part)
            own.add_edges_from(sorted(graph.edges(part)))
            points = np.array(list(networkx.kamada_kawai_layout(own).values()))
            points *= np.array([95, 62]) * math.sqrt(len(part)) ** (1 if len(part) > 2 else 0)
            points -= points.min(axis=0)
        across, down = points.max(axis=0)
        if left and left + across > width:
            left, top = 0, bottom
        spots |= {node: Spot(left + x, top + y) for node, (x, y) in zip(part, points.tolist(), strict=True)}
        left, bottom = left + across + 260, max(bottom, top + down + (70 if len(part) > 1 else 36))
    return spots
