"""Time one spaCy pipeline on the texts of a JSON file, and print its abstracts a second.

It imports nothing of ours, so that another environment's Python can run it:  python rivals.py NAME TEXTS.json
"""

import json
import sys
import time
from pathlib import Path

import spacy

if __name__ == "__main__":
    nlp, texts = spacy.load(sys.argv[1]), json.loads(Path(sys.argv[2]).read_text(encoding="utf-8"))
    nlp(texts[0])
    started = time.perf_counter()
    print(sum(1 for _ in nlp.pipe(texts)) / (time.perf_counter() - started))
