"""The explorer: one HTML file that holds its data, its code and vis-network."""

import json
import re
import zlib
from base64 import b64decode
from functools import cache
from hashlib import blake2b
from pathlib import Path
from urllib.parse import quote

from paperatlas import queries
from paperatlas.files import replacing
from paperatlas.graph.linked import Graph
from paperatlas.graph.reading.pages import newest_papers
from paperatlas.viz.parts import WHOLE, Part

#: A browser is slow to open more. A larger atlas's page holds the newest, and says so.
MOST_PAPERS = 60_000
_ASSETS = Path(__file__).with_name("assets")
_QUESTIONS = Path(queries.__file__).parent
_STAMP = re.compile(rb"<!doctype html>\s*<!-- paperatlas page ([\w ]+) -->")
_START, _END = b"<!doctype html>\n<!-- paperatlas page ", b"</html>"
_GRAPH = re.compile(rb'id="graph">([^<]*)</script>')
#: So many bytes at either end of a file tell whether it is a page, and a whole one.
_GLANCE = 200


def write_page(graph: Graph, path: Path) -> None:
    """Write the page of the whole atlas, in place of whatever is at `path`."""
    write_html(render(graph), path)


def write_html(html: str, path: Path) -> None:
    with replacing(path) as scratch:
        scratch.write_bytes(html.encode())


def is_ours(path: Path) -> bool:
    """Whether paperatlas wrote this file, though it may have been cut short."""
    return path.is_file() and (_stamp_of(path) is not None or _is_stub(path))


def is_current(graph: Graph, path: Path) -> bool:
    """Whether this is the whole page of this state of the graph, as this version draws it."""
    return _stamp_of(path) == _stamp(graph) and _is_complete(path)


def removed_papers(graph: Graph, path: Path) -> set[str]:
    """The papers on a page that the atlas no longer has."""
    if _stamp_of(path) is None or not (found := _GRAPH.search(path.read_bytes())):
        return set()
    try:
        data = json.loads(zlib.decompress(b64decode(found[1])))
    except (ValueError, zlib.error):  # such a page shows nothing
        return set()
    return set(data["ids"][: len(data["years"])]).difference(newest_papers(graph))


def render(graph: Graph, part: Part = WHOLE, most_papers: int = MOST_PAPERS) -> str:
    from paperatlas.graph.words.keeping import index_of
    from paperatlas.queries.chains import PRICES
    from paperatlas.viz import opening, packing
    from paperatlas.viz.backdrop import backdrop
    from paperatlas.viz.boards import Boards
    from paperatlas.viz.facts import read_facts
    from paperatlas.viz.naming import LEADER_WEIGHT

    papers = part.papers(graph)
    facts = read_facts(graph, papers[:most_papers], part.nodes)
    boards = Boards(graph, facts)
    nodes = [facts.numbers[id] for id in part.nodes if id in facts.numbers]
    network, areas = (opening.answer(facts, nodes), []) if part.nodes else opening.overview(facts, index_of(graph))
    scope = {"nodes": nodes, "query": part.query, "omitted": len(papers) - len(facts.papers)} | backdrop(graph, facts)
    scope["report"] = part.report and part.report.numbered(facts.numbers)
    library = max(Path(network.template_dir).glob("lib/vis-*/vis-network.min.js")).read_text(encoding="utf-8")
    network.set_template_dir(str(_ASSETS), "page.html")
    network.templateEnv.globals.update(
        stamp=_stamp(graph) if (part, most_papers) == (WHOLE, MOST_PAPERS) else "part",
        library=library.partition("//# sourceMappingURL")[0],
        modules={f"explorer/{path.name}": _module(path) for path in sorted(_ASSETS.glob("*.js"))},
        graph=packing.packed_graph(facts, areas=areas, scope=scope, prices=PRICES, leaderWeights=LEADER_WEIGHT),
        texts=packing.packed_texts(graph, facts, boards.captions),
        catalogue=packing.packed(boards.index()),
        boards=map(packing.packed, boards.bundles),
    )
    return str(network.generate_html())


def _module(path: Path) -> str:
    """A module as an address for the import map. Such an address has no folder for `./` to start from."""
    source = path.read_text(encoding="utf-8").replace(' from "./', ' from "explorer/')
    return "data:text/javascript;charset=utf-8," + quote(f"{source}//# sourceURL={path.name}", safe=" (){}[],;:=./")


def _stamp(graph: Graph) -> str:
    return f"{_version()} {graph.fingerprint}"


def _stamp_of(path: Path) -> str | None:
    if not path.is_file():
        return None
    with path.open("rb") as file:
        found = _STAMP.match(file.read(_GLANCE))
    return found[1].decode() if found else None


def _is_stub(path: Path) -> bool:
    """Whether it ends before a page's stamp would, and is like a page up to there."""
    return path.stat().st_size < _GLANCE and _START.startswith(path.read_bytes()[: len(_START)])


def _is_complete(path: Path) -> bool:
    with path.open("rb") as file:
        file.seek(max(path.stat().st_size - _GLANCE, 0))
        return file.read().rstrip().endswith(_END)


@cache
def _version() -> str:
    """Changes with any of the code that makes the page or runs in it."""
    sources = sorted([*_ASSETS.parent.glob("*.py"), *_ASSETS.glob("*.*"), *_QUESTIONS.rglob("*.py")])
    return blake2b(b"".join(path.read_bytes() for path in sources), digest_size=6).hexdigest()
