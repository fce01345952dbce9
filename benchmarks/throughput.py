"""Print the CPU seconds that one thread takes to extract the abstracts of a JSON file:  python throughput.py TEXTS.json

It uses only the public API, so that an environment with another version of paperatlas can run it.
"""

import json
import sys
import time
from pathlib import Path

from paperatlas import load_nlp

if __name__ == "__main__":
    nlp, texts = load_nlp(threads=1), json.loads(Path(sys.argv[1]).read_text(encoding="utf-8"))
    nlp(r"A **first** text loads \emph{all} that is needed.")
    started = time.process_time()
    for doc in nlp.pipe(texts):
        assert doc._.facts
    print(time.process_time() - started)
