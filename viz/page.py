"""The explorer: one HTML file that holds its data, its code and vis-network."""

import re
from functools import cache
from hashlib import blake2b
from pathlib import Path
from urllib.parse import quote

from paperatlas.files import replacing
from paperatlas.graph.linked import Graph
from paperatlas.viz.parts import WHOLE, Part

#: A browser is slow to open more. A larger atlas's page holds the newest, and says so.
MOST_PAPERS = 60_000
_ASSETS = Path(__file__).with_name("assets")
_STAMP = re.compile(rb"<!doctype html>\s*<!-- paperatlas page ([\w ]+) -->")


def write_page(graph: Graph, path: Path) -> None:
    """Write the page of the whole atlas, in place of whatever is at `path`."""
    write_html(render(graph), path)


def write_html(html: str, path: Path) -> None:
    with replacing(path) as scratch:
        scratch.write_bytes(html.encode())


def is_ours(path: Path) -> bool:
    return _stamp_of(path) is not None


def is_current(graph: Graph, path: Path) -> bool:
    """Whether this is the whole page of this state of the graph, as this version draws it."""
    return _stamp_of(path) == _stamp(graph)


def render(graph: Graph, part: Part = WHOLE, most_papers: int = MOST_PAPERS) -> str:
    from paperatlas.viz import opening, packing
    from paperatlas.viz.facts import read_facts

    papers = part.papers(graph)
    facts = read_facts(graph, papers[:most_papers], part.nodes)
    nodes = [facts.numbers[id] for id in part.nodes if id in facts.numbers]
    network, areas = (opening.answer(facts, nodes), []) if part.nodes else opening.overview(facts)
    scope = {"nodes": nodes, "query": part.query, "omitted": len(papers) - facts.papers} | part.backdrop(graph)
    library = max(Path(network.template_dir).glob("lib/vis-*/vis-network.min.js")).read_text(encoding="utf-8")
    network.set_template_dir(str(_ASSETS), "page.html")
    network.templateEnv.globals.update(
        stamp=_stamp(graph) if (part, most_papers) == (WHOLE, MOST_PAPERS) else "part",
        library=library.partition("//# sourceMappingURL")[0],
        modules={f"explorer/{path.name}": _module(path) for path in sorted(_ASSETS.glob("*.js"))},
        graph=packing.packed_graph(facts, areas=areas, scope=scope),
        texts=packing.packed_texts(graph, facts),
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
        found = _STAMP.match(file.read(200))
    return found[1].decode() if found else None


@cache
def _version() -> str:
    """Changes with any of the code that makes the page or runs in it."""
    sources = sorted([*_ASSETS.parent.glob("*.py"), *_ASSETS.glob("*.*")])
    return blake2b(b"".join(path.read_bytes() for path in sources), digest_size=6).hexdigest()
