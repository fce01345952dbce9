"""Draw items of an atlas's leaderboards to be labelled, and score their labels.

    python -m benchmarks.boards sample ABSTRACTS WITHOUT
    python -m benchmarks.boards draw ATLAS MEASURE [--tuning | --all]
    python -m benchmarks.boards score ATLAS LABELS

A hash of the paper, or of the benchmark, halves the items: rules are tuned on one half, and measured on the other.
"""

import csv
import json
import re
from collections import Counter, defaultdict
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

import click

from paperatlas.graph.linked import Graph
from paperatlas.graph.storage.database import digest
from paperatlas.graph.storage.folder import reading
from paperatlas.queries.boards.board import Board
from paperatlas.queries.boards.tables import method_of
from paperatlas.queries.results import every_board
from paperatlas.queries.rows import Row
from training.corpus import read_lines

#: What a label says of each kind of item, if it says yes.
QUESTIONS = {
    "rows": "the ranked row is right in method, benchmark, metric and value",
    "winners": "the table names the right winner",
    "scores": "the figure is a true score on a named benchmark",
    "disputes": "the disagreement is real",
}
_ROWS_SHOWN = 4
_QUOTED = 420
_SAMPLED = 2000
_FIGURE = re.compile(r"\d\.\d|\d\\?%")


class Item(NamedTuple):
    """`key` changes whenever what is to be judged does, so that a label never outlives its item."""

    key: str
    halved_by: str
    sheet: str
    #: The row that it is about, or the first.
    row: Row

    @property
    def is_for_tuning(self) -> bool:
        return int(digest(self.halved_by), 16) % 2 == 0


def items(graph: Graph, measure: str) -> list[Item]:
    """In an order that is random, and the same in every run."""
    boards = every_board(graph)
    found = {"rows": _rows, "winners": _winners, "scores": _scores, "disputes": _disputes}[measure]
    return sorted((item for board in boards for item in found(board)), key=lambda item: digest(item.row["id"]))


def _described(row: Row) -> str:
    sources = f" +{row['papers'] - 1}" if row["papers"] > 1 else ""
    return f"{row['text']} {method_of(row)} [{row['title'][:40]}{sources}; {row['table']}] {row['evidence'][:_QUOTED]}"


def _key(*parts: object) -> str:
    return digest(repr(parts), 4)


def _rows(board: Board) -> Iterator[Item]:
    for row in board.ranked:
        key = _key(row["id"], row["method"], board.on, board.metric)
        yield Item(key, row["paper"], f"{board.title}\n  {_described(row)}", row)


def _winners(board: Board) -> Iterator[Item]:
    if len({source["paper"] for row in board.ranked for source in row["quotes"]}) >= 3:
        shown = board.ranked[:_ROWS_SHOWN]
        sign = 1 if board.better == "higher" else -1
        shown += [r for r in board.rows if not r["place"] and sign * (r["score"] - shown[0]["score"]) > 0][:_ROWS_SHOWN]
        lines = "".join(f"\n  {row['place'] or row['unranked']}: {_described(row)}" for row in shown)
        yield Item(_key(board.title, shown[0]["id"]), board.on_id or "", board.title + lines, shown[0])


def _scores(board: Board) -> Iterator[Item]:
    """Every figure but the gains. The sheet does not tell whether it has a rank."""
    for row in board.rows:
        for source in row["quotes"]:
            if source["kind"] != "gain":
                sheet = f"{source['text']} [{source['title'][:40]}; {source['table']}] {source['evidence'][:_QUOTED]}"
                yield Item(_key(source["id"]), source["paper"], sheet, row | source)


def _disputes(board: Board) -> Iterator[Item]:
    by_id = {row["id"]: row for row in board.rows}
    for row in board.rows:
        for other in (by_id[id] for id in row["disputed"] if id > row["id"]):
            sheet = f"{board.title}\n  {_described(row)}\n  {_described(other)}"
            yield Item(_key(row["id"], other["id"]), board.on_id or "", sheet, row | {"id": row["id"] + other["id"]})


@click.group(help=__doc__)
def main() -> None:
    pass


@main.command()
@click.argument("abstracts", type=click.Path(path_type=Path))
@click.argument("without", type=click.Path(path_type=Path))
@click.option("--tuning", is_flag=True, help="Print the other part, on which rules are tuned.")
def sample(abstracts: Path, without: Path, tuning: bool) -> None:
    """Print a random part of the ABSTRACTS that have a decimal or a percentage and are not among those WITHOUT."""
    seen = {record["id"] for record in read_lines(without)}
    fresh = [each for each in read_lines(abstracts) if each["id"] not in seen and _FIGURE.search(each["abstract"])]
    start = 0 if tuning else _SAMPLED
    for record in sorted(fresh, key=lambda record: digest(record["id"]))[start : start + _SAMPLED]:
        click.echo(json.dumps(record))


@main.command()
@click.argument("atlas", type=click.Path(path_type=Path))
@click.argument("measure", type=click.Choice(list(QUESTIONS)))
@click.option("--tuning", is_flag=True, help="Draw from the half that rules are tuned on.")
@click.option("--all", "both", is_flag=True, help="Draw from both halves, where no item has been tuned on.")
@click.option("--count", default=200, show_default=True)
def draw(atlas: Path, measure: str, tuning: bool, both: bool, count: int) -> None:
    with reading(atlas) as graph:
        half = [item for item in items(graph, measure) if both or item.is_for_tuning == tuning]
    click.echo(f"Say of each whether {QUESTIONS[measure]}. There are {len(half):,} to draw from.")
    for item in half[:count]:
        click.echo(f"{item.key} {item.sheet}")


@main.command()
@click.argument("atlas", type=click.Path(path_type=Path))
@click.argument("labels", type=click.Path(path_type=Path))
def score(atlas: Path, labels: Path) -> None:
    """LABELS has a line for each item: its measure, its key, and y or n."""
    verdicts: dict[str, dict[str, bool]] = defaultdict(dict)
    for measure, key, verdict in csv.reader(labels.read_text(encoding="utf-8").splitlines(), delimiter="\t"):
        verdicts[measure][key] = verdict == "y"
    for measure, own in verdicts.items():
        with reading(atlas) as graph:
            labelled = {item.key: item for item in items(graph, measure) if item.key in own}
        outdated = len(own) - len(labelled)
        click.echo(f"{measure}: yes for {sum(own.values())} of {len(own)}; {outdated} of the items have changed since")
        right = [item for key, item in labelled.items() if own[key]]
        if measure == "scores":
            for why, count in Counter(item.row["unranked"] or "ranked" for item in right).most_common():
                click.echo(f"  {count:4} {count / len(right):4.0%} {why}")
            own_scores = [item for item in right if item.row["table"] or item.row["kind"] == "score"]
            ranked = sum(item.row["place"] is not None for item in own_scores)
            click.echo(f"  without the baselines of sentences, {ranked} of {len(own_scores)} are ranked")


if __name__ == "__main__":
    main()
