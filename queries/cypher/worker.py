"""The process of one query. It reads a pickled request, and writes the rows or the error, with the warnings."""

import gc
import os
import pickle
import sqlite3
import sys
import threading
import time
import warnings
from typing import Any

from paperatlas.errors import AtlasError, AtlasWarning
from paperatlas.graph.linked import Graph
from paperatlas.queries.cypher.answers import answer
from paperatlas.queries.cypher.running import GIGABYTES, OUT_OF_MEMORY

#: The watch stops the query at this share of its memory, since it can grow between two looks.
_SAFE_SHARE = 0.85
_WATCH_SECONDS = 0.05


def _watch(parent: int) -> None:
    time.sleep(4 * _WATCH_SECONDS)  # most queries are over before this
    import psutil

    process = psutil.Process()
    while psutil.pid_exists(parent) and process.memory_info().rss < _SAFE_SHARE * GIGABYTES * 1e9:
        time.sleep(_WATCH_SECONDS)
    os._exit(OUT_OF_MEMORY)


def main() -> None:
    gc.disable()  # a query makes millions of objects, and no cycles among them
    threading.Thread(target=_watch, args=[int(sys.argv[1])], daemon=True).start()
    folder, cypher, parameters, most_rows = pickle.load(sys.stdin.buffer)
    with warnings.catch_warnings(record=True) as caught:
        warnings.simplefilter("ignore")
        warnings.simplefilter("default", AtlasWarning)  # each text once
        try:
            with Graph(folder) as graph:
                outcome: Any = answer(graph, cypher, parameters, most_rows)
        except (AtlasError, sqlite3.Error) as error:
            outcome = error
        except MemoryError:
            os._exit(OUT_OF_MEMORY)
    pickle.dump((outcome, [str(warning.message) for warning in caught]), sys.stdout.buffer)
    sys.stdout.flush()
    os._exit(0)  # freeing it all would only take time


if __name__ == "__main__":
    main()
