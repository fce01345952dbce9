"""The time of each cookbook query, as a whole command:  python -m benchmarks.cypher ATLAS"""

import json
import re
import sys
from pathlib import Path

from benchmarks.processes import paperatlas

COOKBOOK = Path(__file__).parents[1] / "docs" / "cookbook.md"
#: Real names, in the place of those that only the bundled example has.
REAL_NAMES = {
    "SFDA": "image generation",
    "SHOT": "GRPO",
    "Forkwarden": "DAPO",
    "Nibblefold": "GRPO",
    "Tracebit": "DPO",
    "resolve rate": "accuracy",
}


def main(atlas: str) -> None:
    recipes = re.findall(r"^## (.*?)$.*?```cypher\n(.*?)```", COOKBOOK.read_text(encoding="utf-8"), re.M | re.S)
    for question, cypher in recipes:
        for invented, real in REAL_NAMES.items():
            cypher = cypher.replace(f"'{invented}'", f"'{real}'")
        run = paperatlas("query", cypher, "--atlas", atlas, "--format", "json")
        print(f"| {question} | {len(json.loads(run.stdout)):,} rows | {run} |", flush=True)


if __name__ == "__main__":
    main(sys.argv[1])
