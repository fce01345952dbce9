"""Invented papers and a toy extractor, so that whole builds run in a moment.

Run as a module, it is the command line with that extractor. The environment sets what befalls it.
"""

import json
import os
import random
import re
import signal
import sys
from importlib import import_module

from paperatlas.api import building
from paperatlas.cli import main
from paperatlas.records import Entity, Extraction, Mention, Role

WORDS = [
    a + b + c for a in ("mor", "tal", "vex", "lun", "pri", "sab") for b in "aeiou" for c in ("nd", "lt", "rk", "mp")
]
#: The calls by which a build touches its files.
WRITES = {"executemany", "executescript", "fsync", "replace", "rename", "unlink", "rmdir", "mkdir", "flock"}


def prose(seed, words=70):
    return " ".join(random.Random(seed).choices([*WORDS, *["the", "of", "and", "in"] * 10], k=words)) + "."


def records(numbers):
    return [
        {
            "id": f"toy-{n}",
            "title": f"Toy study {prose(-n - 1, 4)}",
            "abstract": f"ToyNet{n} uses Base{n % 3}. {prose(n)}",
        }
        for n in numbers
    ]


def write(path, rows):
    path.write_text("".join(json.dumps(row) + "\n" for row in rows), encoding="utf-8")
    return path


def extracted(papers, cluster=None):
    """ToyNetN is proposed, and BaseN is used."""
    for paper in papers:
        entities = []
        for match in re.finditer(r"(ToyNet|Base)\d+", paper.text):
            main = match[1] == "ToyNet"
            roles = (Role("proposes" if main else "uses", 0, 0.9),)
            entities.append(Entity("Method", (match[0],), main, roles, (Mention(*match.span() * 2),), 0.9, 0.9 * main))
        yield paper, Extraction(paper.text, ((0, len(paper.text)),), tuple(entities), (), ())


def _strike_at(moment, number):
    """Send this process a signal at its nth write. With a moment of 0, print how many there were."""
    count = 0

    def watch(frame, event, function):
        nonlocal count
        if event == "c_call" and not isinstance(function.__self__, str | bytes):
            in_database = frame.f_code.co_filename.endswith("database.py")
            if function.__name__ in WRITES or (in_database and function.__name__ in ("execute", "__exit__", "close")):
                count += 1
                if count == moment:
                    os.kill(os.getpid(), number)

    if not moment:
        import atexit

        atexit.register(lambda: print(count))
    sys.setprofile(watch)


def _held(papers, cluster=None):
    """Stop before the fifth paper, say so, and go on when standard input ends."""
    for number, pair in enumerate(extracted(papers)):
        if number == 4:
            print("held", flush=True)
            sys.stdin.read()
        yield pair


if __name__ == "__main__":
    building.extracted, building._BATCH = _held if "HOLD" in os.environ else extracted, 4
    if "FILE_LIMIT" in os.environ:
        import resource

        resource.setrlimit(resource.RLIMIT_FSIZE, (int(os.environ["FILE_LIMIT"]),) * 2)
    if "NOT_ROOT" in os.environ and hasattr(os, "getuid") and os.getuid() == 0:
        for module in ("filelock", "paperatlas.graph.deriving.derive"):  # Python itself may lie in root's home
            import_module(module)
        os.setuid(65534)
    if "MOMENT" in os.environ:
        signal.signal(signal.SIGINT, signal.default_int_handler)
        _strike_at(int(os.environ["MOMENT"]), getattr(signal, os.environ.get("SIGNAL", "SIGKILL")))
    main()
