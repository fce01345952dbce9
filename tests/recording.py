"""The model's answers for the bundled, invented papers, recorded:  python -m tests.recording

Rounding differs between processors, and tips a few facts over their thresholds. Tests and the docs' examples need one
fixed atlas.
"""

from pathlib import Path

from paperatlas.api.extracting import extracted
from paperatlas.codec import dump_extraction, load_extraction
from paperatlas.examples import PAPERS
from paperatlas.extractors.settings import Settings
from paperatlas.readers import read

FILE = Path(__file__).with_name("example-extractions.jsonl")
VERSION = Settings.load().version


def recorded():
    return list(zip(read([PAPERS]), map(load_extraction, FILE.read_text(encoding="utf-8").splitlines()), strict=True))


if __name__ == "__main__":
    FILE.write_text("".join(dump_extraction(found) + "\n" for _, found in extracted(read([PAPERS]))), encoding="utf-8")
