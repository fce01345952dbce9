"""Run a query in a process of its own, so that a time limit, the memory limit or Ctrl-C always stops it."""

import os
import pickle
import subprocess
import sys
import warnings
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from paperatlas.errors import AtlasError, AtlasWarning

GIGABYTES = 3
#: The worker's exit status when it has used up its memory.
OUT_OF_MEMORY = 3
#: A longer time limit overflows the system's clock.
_LONGEST_WAIT = 1_000_000


class LimitError(AtlasError):
    """A query took more time or memory than it may."""


def run(
    folder: Path, cypher: str, parameters: Mapping[str, Any], timeout: float | None, most_rows: int | None = None
) -> list[dict[str, Any]]:
    """The rows of a query on the graph in this folder, as it is now. More than `most_rows` are an error."""
    values = {name: _parameter(value, name) for name, value in parameters.items() if str(name) in cypher}
    found_in = os.pathsep.join(str(Path(entry).absolute()) for entry in sys.path if entry)
    try:
        worker = subprocess.run(
            [sys.executable, "-P", "-m", "paperatlas.queries.cypher.worker", str(os.getpid())],
            input=pickle.dumps((folder, cypher, values, most_rows)),
            capture_output=True,
            env=os.environ | {"PYTHONPATH": found_in},
            timeout=timeout and min(timeout, _LONGEST_WAIT),
        )
    except subprocess.TimeoutExpired:
        raise LimitError(f"the query was stopped at its time limit of {timeout:g} s") from None
    if worker.returncode == OUT_OF_MEMORY:
        raise LimitError(f"the query ran out of memory (it may use {GIGABYTES} GB); narrow its patterns or its lists")
    if worker.returncode:
        cause = worker.stderr.decode(errors="replace").strip().rpartition("\n")[2] or f"exit status {worker.returncode}"
        raise AtlasError(f"the query's process ended without an answer ({cause})")
    outcome, messages = pickle.loads(worker.stdout)
    for message in messages:
        warnings.warn(message, AtlasWarning, stacklevel=3)
    if isinstance(outcome, Exception):
        raise outcome
    return list(outcome)


def _parameter(value: Any, name: str) -> Any:
    """The value in Python's plain types, which are Cypher's."""
    if value is None or isinstance(value, bool):
        return value
    if isinstance(value, int):
        if not -(2**63) <= value < 2**63:
            raise AtlasError(f"${name}: an integer must fit in 64 bits")
        return int(value)
    if isinstance(value, float):
        return float(value)
    if isinstance(value, str):
        return value.encode(errors="replace").decode()
    if isinstance(value, list | tuple):
        return [_parameter(item, name) for item in value]
    if isinstance(value, Mapping):
        return {str(key): _parameter(item, name) for key, item in value.items()}
    raise AtlasError(f"${name}: Cypher has no value like a Python {type(value).__name__}")
