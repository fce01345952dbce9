"""For each line of standard input, an abstract as a JSON string, print the CPU seconds that its extraction takes.

It uses only the public API, so that an environment with another version of paperatlas can run it.
"""

import json
import sys
import time

from paperatlas import load_nlp

if __name__ == "__main__":
    nlp = load_nlp(threads=1)
    nlp(r"A **first** text loads \emph{all} that is needed.")
    for line in sys.stdin:
        started = time.process_time()
        assert nlp(json.loads(line))._.facts
        print(time.process_time() - started, flush=True)
