"""Train the chooser and the judge into the package, in a few minutes on a CPU:  python -m training.body

The judge weighs what the network and the table model find, so train it again after either of those.
"""

from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from paperatlas.extractors.assembly import blank
from paperatlas.extractors.body import choosing, judging
from paperatlas.extractors.body.citing import with_citations
from paperatlas.extractors.body.components import ROLES
from paperatlas.extractors.body.layout import with_passages
from paperatlas.extractors.body.traits import traits_of
from paperatlas.extractors.pipeline import extract, load_for_extraction
from paperatlas.records import Paper
from training.body.chooser import fit_chooser
from training.body.corpus import labelled, paper_of
from training.body.judge import fit_judge, targets


def variants(paper: Paper) -> Iterator[Paper]:
    """The paper, and the same without its tables, as many a draft or short paper comes."""
    yield paper
    if paper.body and paper.body.tables:
        yield replace(paper, body=replace(paper.body, tables=()))


def main() -> None:
    papers = [(paper_of(id), labels) for id, labels in labelled("tuning").items()]
    chooser = fit_chooser([(with_passages(blank(""), paper.body), labels) for paper, labels in papers if paper.body])
    np.savez_compressed(choosing.WEIGHTS, weights=chooser.astype(np.float16))

    nlp = load_for_extraction()
    nlp.remove_pipe(ROLES)
    varied = [(variant, labels) for paper, labels in papers for variant in variants(paper)]
    examples = []
    for (paper, labels), found in zip(varied, extract(nlp, (paper for paper, _ in varied)), strict=True):
        if paper.body and found.entities:
            traits = traits_of(with_citations(found, paper.body), paper.body, paper.title)
            examples.append((traits, targets(found, labels)))
    judge = {name: values.astype(np.float16) for name, values in fit_judge(examples).items()}
    np.savez_compressed(judging.WEIGHTS, allow_pickle=False, **judge)


if __name__ == "__main__":
    main()
