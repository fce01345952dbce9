"""How often the quoted evidence shows its fact:  python -m benchmarks.evidence

evidence.tsv has a model's verdict on one role or link, drawn at random, of each test abstract: 1 where the quotation
alone shows the fact. A verdict holds for those sentences only. `--draw` prints a new draw to be labelled.
"""

import random
import sys
from collections.abc import Iterator
from pathlib import Path

from paperatlas.extractors.pipeline import extract, load_for_extraction
from paperatlas.records import Extraction, Paper
from training import corpus

_VERDICTS = Path(__file__).with_name("evidence.tsv")


def facts(found: Extraction) -> Iterator[tuple[str, str]]:
    """Each role and link with the numbers of its sentences, as the file has them, and its evidence."""
    for entity in found.entities:
        for role in entity.roles:
            fact = f"{role.name}\t{entity.forms[0]}\t{role.sentence} {role.second or '-'}"
            yield fact, found.evidence(role.sentence, second=role.second).text
    for link in found.links:
        head, tail = (found.entities[index].forms[0] for index in (link.head, link.tail))
        fact = f"{link.relation}\t{head} > {tail}\t{link.sentence} {link.second or '-'}"
        yield fact, found.evidence(link.sentence, second=link.second).text


def report(draw: bool) -> None:
    golds = corpus.labelled("test")
    extractions = extract(load_for_extraction(), (Paper(abstract=gold["abstract"]) for gold in golds))
    each = [
        {f"{gold['id']}\t{fact}": evidence for fact, evidence in facts(found)}
        for gold, found in zip(golds, extractions, strict=True)
    ]
    if draw:
        for fact, evidence in (random.Random(i).choice(list(own.items())) for i, own in enumerate(each) if own):
            print(fact, evidence, sep="\t")
        return
    verdicts = dict(line.rsplit("\t", 1) for line in _VERDICTS.read_text(encoding="utf-8").splitlines())
    current = [int(verdicts[fact]) for own in each for fact in own if fact in verdicts]
    print(f"{sum(current)} of {len(current)} show their fact; {len(verdicts) - len(current)} verdicts are out of date")


if __name__ == "__main__":
    report(draw="--draw" in sys.argv)
