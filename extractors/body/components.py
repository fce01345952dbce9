"""The spaCy components for whole papers. They follow `paperatlas_facts`, and pass over a Doc that has no body."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Iterator

from spacy.language import Language
from spacy.tokens import Doc

from paperatlas.document import Body
from paperatlas.extractors.body.citing import with_citations
from paperatlas.extractors.body.judging import judged, shipped_weights
from paperatlas.extractors.body.pruning import pruned
from paperatlas.extractors.body.reading import with_body
from paperatlas.extractors.body.traits import traits_of
from paperatlas.extractors.components import extraction_of, paper_of, set_extraction
from paperatlas.extractors.network import Network, shared_network
from paperatlas.extractors.settings import Settings
from paperatlas.extractors.threads import in_threads, usable_cores
from paperatlas.records import Extraction

BODY, ROLES = "paperatlas_body", "paperatlas_roles"


class WholePaperComponent(ABC):
    """Takes a whole paper's extraction one step further. `pipe` works on `papers_at_once` papers in threads."""

    papers_at_once = 1

    def __call__(self, doc: Doc) -> Doc:
        paper = paper_of(doc)
        if paper and paper.body:
            set_extraction(doc, self.predict(extraction_of(doc), paper.body, paper.title))
        return doc

    def pipe(self, docs: Iterable[Doc], batch_size: int = 0) -> Iterator[Doc]:
        return in_threads(self, docs, self.papers_at_once)

    @abstractmethod
    def predict(self, so_far: Extraction, body: Body, title: str) -> Extraction: ...


class BodyReader(WholePaperComponent):
    """Adds the passages and their entities. One paper's excerpts are spread over `threads`."""

    def __init__(self, network: Network, settings: Settings, threads: int) -> None:
        self._network, self._settings, self._threads = network, settings, threads
        # A second paper keeps the cores busy while the first one's facts are put together.
        self.papers_at_once = min(threads, 2)

    def predict(self, so_far: Extraction, body: Body, title: str) -> Extraction:
        return with_body(so_far, body, self._network, self._settings, self._threads)


class RoleJudge(WholePaperComponent):
    """Adds the citations, decides the roles that the body gives, and drops the entities that are left idle."""

    def predict(self, so_far: Extraction, body: Body, title: str) -> Extraction:
        paper = with_citations(so_far, body)
        if not paper.entities:
            return paper
        return pruned(judged(paper, traits_of(paper, body, title), shipped_weights()))


@Language.factory(BODY, default_config={"threads": None})
def make_body(nlp: Language, name: str, threads: int | None) -> BodyReader:
    return BodyReader(shared_network(), Settings.load(), threads or usable_cores())


@Language.factory(ROLES)
def make_roles(nlp: Language, name: str) -> RoleJudge:
    return RoleJudge()
