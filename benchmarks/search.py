"""`search` and `similar` against the keywords that ICLR's authors chose:  python -m benchmarks.search ATLAS"""

import json
import runpy
import sys

from paperatlas import Atlas
from training.corpus import SHARED


def main(atlas: Atlas) -> None:
    """The weights were tuned on every second keyword, from the first."""
    score = runpy.run_path(str(SHARED / "topics" / "score.py"))["score"]
    topics = list(map(json.loads, (SHARED / "topics" / "iclr2026.jsonl").read_text(encoding="utf-8").splitlines()))
    print("| keywords | search nDCG | search recall | similar |\n|---|---|---|---|")
    for name, half in (("tuning half", topics[::2]), ("other half", topics[1::2])):
        figures = score(
            half,
            lambda text: [row["id"] for row in atlas.search(text, types=["paper"], limit=50)],
            lambda paper: [row["id"] for row in atlas.similar(paper, limit=10)],
        )
        print(f"| {name} | {' | '.join(map(str, figures.values()))} |", flush=True)


if __name__ == "__main__":
    main(Atlas(sys.argv[1]))
