"""The roles that whole papers give, against model-labelled test papers:  python -m benchmarks.bodies"""

from dataclasses import replace

from paperatlas.extractors.pipeline import extract, load_for_extraction
from training.body.corpus import labelled, paper_of
from training.body.scoring import figures

_ROWS = {
    "benchmarks": "evaluated_on",
    "baselines": "compares",
    "metrics": "measured_by",
    "backbones and training data": "uses",
}


def report() -> None:
    labels, nlp = labelled("test"), load_for_extraction()
    papers = [paper_of(id) for id in labels]
    whole = list(zip(extract(nlp, papers), labels.values(), strict=True))
    abstracts = list(zip(extract(nlp, (replace(paper, body=None) for paper in papers)), labels.values(), strict=True))
    print("| | precision | recall | F1 | labelled | F1 of the abstracts alone |\n" + "|---" * 6 + "|")
    for name, role in _ROWS.items():
        print(f"| {name} | {' | '.join(map(str, figures(whole, role).values()))} | {figures(abstracts, role)['F1']} |")


if __name__ == "__main__":
    report()
