"""Child processes that parse jobs.

`multiprocessing` would run the user's script again in each child, and one child's crash breaks its whole pool. These
children import only this module, and exchange pickles with their parent over pipes.
"""

import faulthandler
import os
import pickle
import signal
import subprocess
import sys
import threading
import time
from contextlib import suppress
from queue import Empty, SimpleQueue

from paperatlas.errors import AtlasError
from paperatlas.readers import limits
from paperatlas.readers.whole.jobs import Job, Outcome, ParserFailed, attempt

_CHILD = f"from {__name__} import serve; serve()"


class Processes:
    """`run` may be called from several threads. Each call takes an idle child, or starts one."""

    def __init__(self) -> None:
        self._idle: SimpleQueue[subprocess.Popen[bytes]] = SimpleQueue()
        self._children: set[subprocess.Popen[bytes]] = set()
        self._lock = threading.Lock()
        self._closed = False

    def run(self, job: Job) -> Outcome:
        """What `attempt` gives or raises, and `ParserFailed` if the child dies."""
        try:
            child = self._idle.get_nowait()
        except Empty:
            child = self._start()
        assert child.stdin and child.stdout
        began = time.monotonic()
        try:
            child.stdin.write(pickle.dumps((job, limits.SECONDS_PER_PAPER)))
            child.stdin.flush()
            answer: Outcome | Exception = pickle.load(child.stdout)
        except (EOFError, OSError, ValueError, pickle.UnpicklingError):
            self._end(child)
            late = time.monotonic() - began >= limits.SECONDS_PER_PAPER
            raise ParserFailed(f"ran past the limit of {limits.SECONDS_PER_PAPER} s" if late else "crashed") from None
        self._idle.put(child)
        if isinstance(answer, Exception):
            raise answer
        return answer

    def close(self) -> None:
        with self._lock:
            self._closed = True
            children = list(self._children)
        for child in children:
            self._end(child)

    def _start(self) -> subprocess.Popen[bytes]:
        with self._lock:
            if self._closed:
                raise ParserFailed("was stopped")
            child = subprocess.Popen(
                [sys.executable, "-P", "-c", _CHILD],
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                stderr=subprocess.DEVNULL,
                env=os.environ | {"PYTHONPATH": os.pathsep.join(sys.path), "OMP_NUM_THREADS": "1"},
            )
            self._children.add(child)
        return child

    def _end(self, child: subprocess.Popen[bytes]) -> None:
        self._children.discard(child)
        with suppress(OSError), child:  # closes the pipes and waits
            child.kill()


def serve() -> None:
    """A child's life: it answers jobs until its parent closes the pipe or dies."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # the parent ends it
    answers = os.fdopen(os.dup(sys.stdout.fileno()), "wb")
    os.dup2(sys.stderr.fileno(), sys.stdout.fileno())  # what a library prints must not reach the pipe
    with suppress(EOFError):
        while True:
            job, seconds = pickle.load(sys.stdin.buffer)
            faulthandler.dump_traceback_later(seconds, exit=True)  # this also ends a hang in C code
            answer: Outcome | Exception
            try:
                answer = attempt(job)
            except (AtlasError, ParserFailed) as error:
                answer = error
            faulthandler.cancel_dump_traceback_later()
            pickle.dump(answer, answers)
            answers.flush()
