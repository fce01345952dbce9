"""Answers kept on disk, so that nothing is downloaded twice and a run that was cut off goes on."""

import re
import time
from collections.abc import Iterable
from hashlib import sha256
from pathlib import Path

from paperatlas.files import replacing
from paperatlas.sources.services import Request

DAY = 24 * 60 * 60
FOREVER = float("inf")


class Cache:
    def __init__(self, folder: Path) -> None:
        self._folder = folder

    def __contains__(self, request: Request) -> bool:
        return self._path(request).is_file()

    def read(self, request: Request, fresh_for: float) -> bytes | None:
        """The answer, if one is kept that is at most so many seconds old."""
        path = self._path(request)
        if path.is_file() and time.time() - path.stat().st_mtime <= fresh_for:
            return path.read_bytes()
        return None

    def idle_seconds(self) -> float:
        """How long ago the last answer came, to this run or an earlier one."""
        return max(0, time.time() - self._folder.stat().st_mtime) if self._folder.is_dir() else FOREVER

    def write(self, request: Request, data: bytes) -> None:
        with replacing(self._path(request)) as scratch:
            scratch.write_bytes(data)

    def forget(self, requests: Iterable[Request]) -> None:
        for request in requests:
            self._path(request).unlink(missing_ok=True)

    def _path(self, request: Request) -> Path:
        readable = re.sub(r"[^A-Za-z0-9.]+", "-", request.path)[:80]
        return self._folder / f"{sha256(request.url.encode()).hexdigest()[:16]}{readable}"
