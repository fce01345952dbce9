"""What the pipeline has found in a paper by the time that it comes to the tables. It is kept in the work folder."""

from functools import cache

from spacy.language import Language

from paperatlas import codec
from paperatlas.extractors.body.components import BODY
from paperatlas.extractors.pipeline import extract, load_for_extraction
from paperatlas.records import Extraction
from training.tables.corpus import WORK, samples_of


@cache
def running_text_facts(name: str) -> Extraction:
    saved = WORK / "extracted" / f"{name}.json"
    if not saved.exists():
        (found,) = extract(_pipeline(), [next(iter(samples_of(name).values())).paper])
        saved.parent.mkdir(parents=True, exist_ok=True)
        saved.write_text(codec.dump_extraction(found), encoding="utf-8")
    return codec.load_extraction(saved.read_text(encoding="utf-8"))


@cache
def _pipeline() -> Language:
    nlp = load_for_extraction(threads=1)
    nlp.select_pipes(enable=nlp.pipe_names[: nlp.pipe_names.index(BODY) + 1])
    return nlp
