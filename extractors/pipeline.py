"""The whole spaCy pipeline."""

import re
from collections.abc import Callable, Iterable, Iterator

import spacy
from spacy.language import Language
from spacy.tokens import Doc
from spacy.util import DummyTokenizer
from spacy.vocab import Vocab

from paperatlas.extractors.body.components import BODY, ROLES
from paperatlas.extractors.components import PAPER, TEXT, extraction_of
from paperatlas.extractors.segmenting import WORD
from paperatlas.extractors.tables.component import TABLES
from paperatlas.records import Extraction, Paper

_TOKEN = re.compile(rf"({WORD.pattern}|\s+)( ?)")


class WordTokenizer(DummyTokenizer):
    """Cuts where the network does, so that every mention is a whole number of tokens."""

    def __init__(self, vocab: Vocab) -> None:
        self.vocab = vocab

    def __call__(self, text: str) -> Doc:
        tokens = _TOKEN.findall(text)
        words, spaces = [word for word, _ in tokens], [bool(space) for _, space in tokens]
        return Doc(self.vocab, words, spaces, user_data={TEXT: text})


@spacy.registry.tokenizers("paperatlas.WordTokenizer.v1")
def make_tokenizer() -> Callable[[Language], WordTokenizer]:
    return lambda nlp: WordTokenizer(nlp.vocab)


def load_nlp(*, threads: int | None = None) -> Language:
    """The spaCy pipeline. `nlp.pipe` works on `threads` threads, by default one for each core.

    >>> doc = load_nlp()("We propose FooNet, which reaches 91.2% accuracy on CIFAR-10.")
    >>> [span.text for span in doc.spans["sc"]]
    ['FooNet', '91.2%', 'accuracy', 'CIFAR-10']
    >>> doc._.facts["results"][0]["on"]
    'CIFAR-10'
    """
    nlp = spacy.blank("en", config={"nlp": {"tokenizer": {"@tokenizers": "paperatlas.WordTokenizer.v1"}}})
    nlp.add_pipe("paperatlas_cleaner")
    nlp.add_pipe("paperatlas_network", config={"threads": threads})
    nlp.add_pipe("paperatlas_facts")
    nlp.add_pipe(BODY, config={"threads": threads})
    nlp.add_pipe(TABLES, config={"threads": threads})
    nlp.add_pipe(ROLES)
    return nlp


def load_for_extraction(threads: int | None = None) -> Language:
    """The pipeline without spaCy's lexical attributes, such as `shape_`: they take time, and we never read them."""
    nlp = load_nlp(threads=threads)
    nlp.vocab.lex_attr_getters = {}  # type: ignore[attr-defined]
    return nlp


def extract(nlp: Language, papers: Iterable[Paper]) -> Iterator[Extraction]:
    """One extraction for each paper, in order."""
    return map(extraction_of, nlp.pipe(as_doc(nlp, paper) for paper in papers))


def as_doc(nlp: Language, paper: Paper) -> Doc:
    """A Doc's tokens are those of the abstract. The components for whole papers find the body in `user_data`."""
    doc = nlp.make_doc(paper.text)
    doc.user_data[PAPER] = paper
    return doc
