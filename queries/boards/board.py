"""A leaderboard, as every question and the page get it."""

from dataclasses import dataclass

from paperatlas.queries.boards.measures import SCORES
from paperatlas.queries.rows import Row


@dataclass(frozen=True)
class Board:
    """The figures on one benchmark, in one metric and under one setting. `rows` are those of `results`, in order."""

    on: str | None
    on_id: str | None
    metric: str | None
    metric_id: str | None
    #: The split, shots, resolution and the like that all its rows share. None where the papers give none.
    setting: str | None
    #: The unit of each row's `score`.
    unit: str
    better: str | None
    #: "scores"; or "costs", "relative figures" or "gains", which have no ranks.
    kind: str
    rows: list[Row]
    #: Which of "split", "shots" and "resolution" it lacks, though other boards of its benchmark and metric have them.
    not_given: tuple[str, ...] = ()

    @property
    def title(self) -> str:
        metric = self.metric or "metric not named"
        if self.unit:
            metric += f" ({self.unit})"
        lacking = " and ".join(self.not_given) or ("" if self.setting else "setting")
        setting = ", ".join(filter(None, (self.setting, lacking and f"{lacking} not given")))
        if self.kind != SCORES:
            setting = " · ".join(filter(None, (self.setting, self.kind)))
        return f"{self.on or 'Benchmark not named'} · {metric} · {setting}"

    @property
    def ranked(self) -> list[Row]:
        """The rows that have a place, the winner first."""
        return [row for row in self.rows if row["place"]]
