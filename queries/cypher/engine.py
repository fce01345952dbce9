"""Ladybug, in a process of its own: a crash there ends only the query, and a time limit or Ctrl-C always stops it."""

import os
import pickle
import subprocess
import sys
import threading
from contextlib import suppress
from pathlib import Path
from typing import Any, Self

from paperatlas.errors import AtlasError

_GIGABYTE = 1 << 30


class EngineError(AtlasError):
    """The engine refused a statement, or died of it."""


class Engine:
    """The process starts at once, so that it loads while the caller prepares its statements."""

    def __init__(self, folder: Path | None = None) -> None:
        """Statements name files relative to `folder`: the engine would take a [ or * in a path for a wildcard."""
        command = [sys.executable, "-P", "-m", "paperatlas.queries.cypher.worker"]
        found_in = os.pathsep.join(str(Path(entry).absolute()) for entry in sys.path if entry)
        self._process = subprocess.Popen(
            command,
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
            cwd=folder,
            env=os.environ | {"PYTHONPATH": found_in},
        )

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self._process.kill()
        with suppress(OSError):  # a request may be stuck in the pipe
            self._process.__exit__(None, None, None)

    def open(self, path: Path, read_only: bool, gigabytes: int = 0) -> None:
        """`gigabytes` bounds the engine's memory; without it, it may take four fifths of the machine's."""
        sizes = {"buffer_pool_size": gigabytes * _GIGABYTE, "max_db_size": 128 * _GIGABYTE}
        self._ask({"database_path": str(path.resolve()), "read_only": read_only, **sizes})

    def run(self, code: str, parameters: dict[str, Any] | None = None, timeout: float | None = None) -> list[list[Any]]:
        """After a crash, or once `timeout` seconds have passed, the engine is of no more use."""
        if timeout is None:
            return self._ask((code, parameters))
        late = threading.Event()

        def stop() -> None:
            late.set()
            self._process.kill()

        timer = threading.Timer(min(timeout, threading.TIMEOUT_MAX), stop)
        timer.start()
        try:
            return self._ask((code, parameters))
        except EngineError:
            if late.is_set():
                raise TimeoutError from None
            raise
        finally:
            timer.cancel()

    def _ask(self, request: Any) -> list[list[Any]]:
        assert self._process.stdin and self._process.stdout
        try:
            pickle.dump(request, self._process.stdin)
            self._process.stdin.flush()
            reply: str | list[list[Any]] = pickle.load(self._process.stdout)
        except (EOFError, OSError, pickle.UnpicklingError) as error:
            raise EngineError(f"it crashed or ran out of memory (exit status {self._process.wait()})") from error
        if isinstance(reply, str):
            raise EngineError(reply.strip().partition("\n")[0])
        return reply
