"""The process that holds Ladybug. It reads pickled statements and writes, for each, its rows or an error's text."""

import inspect
import os
import pickle
import queue
import sys
import threading
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from typing import Any

from paperatlas.queries.cypher.scalars import SCALARS


def _listen(requests: "queue.SimpleQueue[Any]") -> None:
    with suppress(EOFError):
        while True:
            requests.put(pickle.load(sys.stdin.buffer))
    os._exit(0)  # the parent is gone, so not even a running query should go on


def _unannotated(function: Callable[..., Any]) -> Callable[..., Any]:
    """The engine reads a function's annotations although it is told the types, and understands few of them."""
    bare = partial(function)
    parameters = [p.replace(annotation=p.empty) for p in inspect.signature(function).parameters.values()]
    bare.__dict__["__signature__"] = inspect.Signature(parameters)
    return bare


def main() -> None:
    replies = os.fdopen(os.dup(1), "wb")
    os.dup2(2, 1)  # whatever the engine prints must not mix with the replies
    requests: queue.SimpleQueue[Any] = queue.SimpleQueue()
    threading.Thread(target=_listen, args=[requests], daemon=True).start()
    import ladybug

    while True:
        request = requests.get()
        reply: list[Any] = []
        try:
            if isinstance(request, dict):
                connection = ladybug.Connection(ladybug.Database(**request))
                for name, (function, takes, gives) in SCALARS.items() if request["read_only"] else ():
                    connection.create_function(name, _unannotated(function), list(takes), gives)
            else:
                reply = connection.execute(*request).get_all()  # type: ignore[union-attr]
        except Exception as error:
            pickle.dump(str(error) or type(error).__name__, replies)
        else:
            pickle.dump(reply, replies)
        replies.flush()


if __name__ == "__main__":
    main()
