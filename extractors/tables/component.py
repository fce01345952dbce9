"""The spaCy component that reads a whole paper's tables. It follows `paperatlas_body`."""

from spacy.language import Language

from paperatlas.document import Body
from paperatlas.extractors.body.components import WholePaperComponent
from paperatlas.extractors.network import shared_network
from paperatlas.extractors.tables.interpreting import Interpreter
from paperatlas.extractors.tables.recording import with_tables
from paperatlas.extractors.threads import usable_cores
from paperatlas.records import Extraction, Paper

TABLES = "paperatlas_tables"


class TableReader(WholePaperComponent):
    """Adds the tables' results, and the entities, roles and citations that they show."""

    def __init__(self, interpreter: Interpreter) -> None:
        self._interpreter = interpreter

    def predict(self, so_far: Extraction, body: Body, title: str) -> Extraction:
        if not body.tables:
            return so_far
        paper = Paper(title=title, abstract=so_far.text[: so_far.abstract_end], body=body)
        return with_tables(so_far, paper, self._interpreter.claims(paper, so_far))


@Language.factory(TABLES, default_config={"threads": None})
def make_tables(nlp: Language, name: str, threads: int | None) -> TableReader:
    return TableReader(Interpreter(shared_network(), threads or usable_cores()))
