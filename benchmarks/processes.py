"""Run the installed command as a user would, and measure the whole process."""

import os
import shutil
import subprocess
import sys
import tempfile
import time
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

import psutil


class Run(NamedTuple):
    seconds: float
    cpu_seconds: float
    gigabytes: float
    stdout: str

    def __str__(self) -> str:
        decimals = 2 if self.seconds < 10 else 0
        return f"{self.seconds:.{decimals}f} s, {self.cpu_seconds:.1f} s of CPU, {self.gigabytes:.2f} GB"


def _used_by_children() -> float:
    times = os.times()
    return times.children_user + times.children_system


def paperatlas(*arguments: object) -> Run:
    """Memory is the peak resident size of the process and its children, looked at ten times a second."""
    command = shutil.which("paperatlas", path=str(Path(sys.executable).parent)) or "paperatlas"
    with tempfile.TemporaryFile("w+", encoding="utf-8") as out:
        started, used, peak = time.perf_counter(), _used_by_children(), 0
        process = psutil.Popen([command, *map(str, arguments)], stdout=out)
        while process.poll() is None:
            with suppress(psutil.Error):
                peak = max(peak, sum(one.memory_info().rss for one in (process, *process.children())))
            for _ in range(20):
                if process.poll() is None:
                    time.sleep(0.005)
        seconds = time.perf_counter() - started
        if process.returncode:
            raise subprocess.CalledProcessError(process.returncode, process.args)
        out.seek(0)
        return Run(seconds, _used_by_children() - used, peak / 1e9, out.read())


def median_of_five(*arguments: object) -> Run:
    return sorted(paperatlas(*arguments) for _ in range(5))[2]
