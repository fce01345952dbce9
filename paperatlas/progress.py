"""Progress bars on standard error."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager

#: Called with a stage's name, how much of it is done, and how much there is, if that is known.
Report = Callable[[str, int, int | None], None]


def silent(stage: str, done: int, total: int | None) -> None:
    """Report nothing."""


@contextmanager
def progress_bars(enabled: bool) -> Iterator[Report]:
    """Show the current stage, where standard error is a terminal or a notebook."""
    if not enabled:
        yield silent
        return
    from rich.console import Console
    from rich.progress import BarColumn, Progress, TaskID, TextColumn, TimeRemainingColumn

    console = Console(stderr=True)
    columns = TextColumn("{task.description}"), BarColumn(), TextColumn("{task.fields[count]}"), TimeRemainingColumn()
    shown = console.is_terminal or console.is_jupyter
    with Progress(*columns, console=console, transient=True, disable=not shown, redirect_stdout=False) as bars:
        current: dict[str, TaskID] = {}

        def report(stage: str, done: int, total: int | None) -> None:
            if stage not in current:
                if current:
                    bars.remove_task(current.popitem()[1])
                current[stage] = bars.add_task(stage, total=total, count="")
            count = f"{done:,}/{total:,}" if total else f"{done:,}" if done else ""
            bars.update(current[stage], completed=done, total=total, count=count)

        yield report
