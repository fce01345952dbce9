"""The spaCy components for an abstract. Each finds things in `predict`, and writes them down in `set_annotations`.

The Doc keeps the user's own text, markup and all. What one component hands to the next lies in `user_data` until the
last has run; what stays there is plain JSON, so that a Doc can be stored.
"""

from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any

from spacy.language import Language
from spacy.tokens import Doc, Span

from paperatlas.codec import dump_extraction, load_extraction
from paperatlas.extractors.assembly import assemble, blank
from paperatlas.extractors.findings import Findings
from paperatlas.extractors.lists import lined_up
from paperatlas.extractors.network import Network, shared_network
from paperatlas.extractors.output import as_record
from paperatlas.extractors.scores import Reading
from paperatlas.extractors.segmenting import excerpts
from paperatlas.extractors.settings import MODEL, Settings
from paperatlas.extractors.threads import in_threads, usable_cores
from paperatlas.markup import CleanText, clean
from paperatlas.records import Extraction, Paper

_CLEANED, _READINGS, _EXTRACTION = "paperatlas_cleaner", "paperatlas_network", "paperatlas_facts"
#: Our tokenizer leaves the text here, since `doc.text` puts it together from the tokens.
TEXT = "paperatlas_text"
#: The Paper whose text the Doc holds, where there is one.
PAPER = "paperatlas_paper"


def _left_by(component: str, doc: Doc) -> Any:
    if component not in doc.user_data:
        raise ValueError(f"add {_CLEANED}, {_READINGS} and {_EXTRACTION} to the pipeline, in that order")
    return doc.user_data[component]


def extraction_of(doc: Doc) -> Extraction:
    return load_extraction(_left_by(_EXTRACTION, doc))


def set_extraction(doc: Doc, extraction: Extraction) -> None:
    doc.user_data[_EXTRACTION] = dump_extraction(extraction)


def paper_of(doc: Doc) -> Paper | None:
    return doc.user_data.get(PAPER)


def _facts_of(doc: Doc) -> dict[str, Any]:
    return as_record(extraction_of(doc))


class Cleaner:
    """Strips the markup and finds the sentences. It sets the Doc's sentences where no other component has."""

    def __call__(self, doc: Doc) -> Doc:
        self.set_annotations(doc, *self.predict(doc))
        return doc

    def predict(self, doc: Doc) -> tuple[CleanText, Extraction]:
        cleaned = clean(doc.user_data.pop(TEXT, None) or doc.text)
        return cleaned, blank(cleaned.text)

    def set_annotations(self, doc: Doc, cleaned: CleanText, found: Extraction) -> None:
        doc.user_data[_CLEANED] = cleaned, found
        if len(doc) > 1 and not doc.has_annotation("SENT_START"):
            # spaCy takes sentences as set once a token besides the first says whether it starts one.
            doc[-1].is_sent_start = False
            for _, end in found.sentences[:-1]:
                # The next sentence starts after the white space that follows this one, so with its opening markup.
                last = doc.char_span(*cleaned.raw_span(end - 1, end), alignment_mode="expand")
                after = doc[last.end : last.end + 8] if last else ()
                for token in after:
                    if doc[token.i - 1].whitespace_ or doc[token.i - 1].is_space:
                        token.is_sent_start = True
                        break


class NetworkScorer:
    """Runs the trained network. `pipe` spreads the texts over threads."""

    def __init__(self, network: Network, threads: int) -> None:
        self._network, self._threads = network, threads

    def __call__(self, doc: Doc) -> Doc:
        self.set_annotations(doc, self.predict(doc))
        return doc

    def pipe(self, docs: Iterable[Doc], batch_size: int = 0) -> Iterator[Doc]:
        return in_threads(self, docs, self._threads)

    def predict(self, doc: Doc) -> list[Reading]:
        _, found = _left_by(_CLEANED, doc)
        readings = map(self._network.read, excerpts(found.text, found.sentences))
        return [reading for reading in readings if reading]

    def set_annotations(self, doc: Doc, readings: list[Reading]) -> None:
        doc.user_data[_READINGS] = readings


class FactFinder:
    """Decides the facts. Entities and results go to `doc.spans[spans_key]`, and everything to `doc._.facts`."""

    def __init__(self, settings: Settings, spans_key: str) -> None:
        self._settings, self._spans_key = settings, spans_key
        Doc.set_extension("facts", getter=_facts_of, force=True)

    def __call__(self, doc: Doc) -> Doc:
        self.set_annotations(doc, self.predict(doc))
        return doc

    def predict(self, doc: Doc) -> Extraction:
        cleaned, found = _left_by(_CLEANED, doc)
        findings = (Findings(cleaned.raw_span, reading, self._settings) for reading in _left_by(_READINGS, doc))
        return lined_up(assemble(found, findings))

    def set_annotations(self, doc: Doc, extraction: Extraction) -> None:
        del doc.user_data[_CLEANED], doc.user_data[_READINGS]
        set_extraction(doc, extraction)
        labelled = [(mention, entity.type) for entity in extraction.entities for mention in entity.mentions]
        labelled += [(result.mention, "Result") for result in extraction.results]
        spans = (
            doc.char_span(at.raw_start, at.raw_end, label, alignment_mode="expand") for at, label in sorted(labelled)
        )
        doc.spans[self._spans_key] = [span for span in spans if isinstance(span, Span)]


@Language.factory(_CLEANED, assigns=["token.is_sent_start"])
def make_cleaner(nlp: Language, name: str) -> Cleaner:
    return Cleaner()


@Language.factory(_READINGS, default_config={"model": None, "threads": None})
def make_network(nlp: Language, name: str, model: str | None, threads: int | None) -> NetworkScorer:
    return NetworkScorer(shared_network(model), threads or usable_cores())


@Language.factory(_EXTRACTION, default_config={"model": None, "spans_key": "sc"}, assigns=["doc.spans", "doc._.facts"])
def make_facts(nlp: Language, name: str, model: str | None, spans_key: str) -> FactFinder:
    return FactFinder(Settings.load(Path(model or MODEL)), spans_key)
