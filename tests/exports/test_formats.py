"""Each format, read back by a reader that is not ours. The Cypher script is run in tests/pushing."""

import csv
import json
from xml.etree import ElementTree

import networkx
import pytest

from paperatlas.errors import AtlasWarning
from paperatlas.graph.exports import sheets
from paperatlas.graph.schema import Edge
from paperatlas.markup import clean
from tests.exports.awkward import METHOD, TEXT
from tests.support import atlas_of, contents, naming, paper, run
from tests.whole_papers import TITLE


def rows(path, encoding="utf-8-sig"):
    with path.open(encoding=encoding, newline="") as file:
        return list(csv.DictReader(file, strict=True))


def test_the_awkward_text_reaches_the_graph(atlas):
    nodes, _ = contents(atlas)
    assert {METHOD, "图像分类"} <= {node.caption for node in nodes}
    assert ["A. Author; Jr.", TEXT] in [node.properties.get("authors") for node in nodes]


def test_json_is_the_networkx_graph(atlas, tmp_path):
    path = atlas.export("json", tmp_path / "graph.json")
    read = networkx.node_link_graph(json.loads(path.read_text(encoding="utf-8")), edges="edges")
    expected = atlas.to_networkx()
    assert {id: {"id": id, **data} for id, data in read.nodes(data=True)} == dict(expected.nodes(data=True))
    assert list(read.edges(data=True)) == list(expected.edges(data=True))


@pytest.mark.parametrize(("format", "reader"), [("graphml", networkx.read_graphml), ("gexf", networkx.read_gexf)])
def test_xml_keeps_all_that_xml_can_hold(atlas, tmp_path, format, reader):
    def shown(value):
        value = "; ".join(value) if isinstance(value, list) else value
        return value.translate({0: "␀", 1: "␁", 0x1B: "␛", 0xFFFE: "\ufffd"}) if isinstance(value, str) else value

    with pytest.warns(AtlasWarning, match="control characters"):
        read = reader(atlas.export(format, tmp_path / "graph"))
    nodes, edges = contents(atlas)
    assert read.is_directed()
    assert len(read) == len(nodes)
    for node in nodes:
        expected = {name: value for name, value in node.properties.items() if value and name != "id"}
        expected |= {"type": node.label, "label": node.caption}
        assert read.nodes[node.id].items() >= {name: shown(value) for name, value in expected.items()}.items()
    found = [Edge(a, d["type"], b, *map(d.get, Edge._fields[3:])) for a, b, d in read.edges(data=True)]
    assert sorted(found) == sorted(edges)


def test_csv_has_every_node_and_edge_and_no_formula(atlas, tmp_path):
    folder = atlas.export("csv", tmp_path / "tables")
    nodes, edges = contents(atlas)
    papers, entities, results, references, links = (rows(folder / name) for name in sheets.FILES)
    assert sorted(row["id"] for row in papers + entities + results + references) == sorted(node.id for node in nodes)
    assert [[row[name] for name in Edge._fields] for row in links] == [[str(v or "") for v in edge] for edge in edges]
    assert {row["title"] for row in papers} == {clean(TEXT).text, "'@BarNet", "'-BazNet", TITLE}
    assert (f"A. Author; Jr.; {TEXT}", '\'=HYPERLINK("x")', "2024") in [
        (row["authors"], row["venue"], row["year"]) for row in papers
    ]
    assert {"source_name": "BarNet", "type": "USES", "target_name": METHOD} in [
        {name: row[name] for name in ("source_name", "type", "target_name")} for row in links
    ]
    assert {(row["text"], float(row["value"]), row["method"], row["on"], row["metric"]) for row in results} > {
        ("2.5%", 2.5, METHOD, "Foo-10", "accuracy"),
        ("0.00001", 0.00001, METHOD, "Foo-10", ""),
    }
    places = {(row["method"], row["own"], row["table"], row["page"], row["error"]) for row in results}
    assert {("ElmNet", "True", "Table 1", "3", "0.3"), ("Human", "False", "Table 1", "3", "")} < places
    assert (folder / "papers.csv").read_bytes().startswith(b"\xef\xbb\xbf")


def test_csv_warns_of_more_rows_than_a_sheet_shows(atlas, tmp_path, monkeypatch):
    monkeypatch.setattr(sheets, "_SHEET_ROWS", len(contents(atlas)[1]))
    with pytest.warns(AtlasWarning, match="edges.csv is whole"):
        atlas.export("csv", tmp_path / "tables")


def test_the_printed_import_command_names_files_that_hold_the_graph(atlas, tmp_path):
    def typed(row):
        kinds = {"long": int, "double": float, "string[]": lambda text: text.split("\x1f")}
        kinds["boolean"] = {"true": True, "false": False}.__getitem__
        fields = ((*field.partition(":")[::2], text) for field, text in row.items() if text)
        return {name or kind: kinds.get(kind, str)(text) for name, kind, text in fields}

    def read(option):
        names = [word.removeprefix(option) for word in command if word.startswith(option)]
        return [typed(row) for name in names for row in rows(tmp_path / "out" / name, "utf-8")]

    command = run("export", "--atlas", atlas.folder, "--to", "neo4j-import", "--out", tmp_path / "out").stdout.split()
    assert command[:5] == ["neo4j-admin", "database", "import", "full", "neo4j"]
    assert {"--multiline-fields=true", "--array-delimiter=U+001F"} <= set(command)
    nodes, edges = contents(atlas)
    with atlas._graph() as graph:
        marks = {"_atlas": graph.atlas_id}
    assert read("--nodes=") == [
        {name: value for name, value in properties.items() if value not in (None, "", [])}
        | {"LABEL": label, "_key": f"{graph.atlas_id}/{id}", **marks}
        for id, label, properties in nodes
    ]
    names = ("START_ID", "TYPE", "END_ID", *Edge._fields[3:])
    expected = [{name: value for name, value in zip(names, edge, strict=True) if value} | marks for edge in edges]
    assert read("--relationships=") == expected


def test_import_files_tell_empty_text_from_null(atlas, tmp_path):
    folder = atlas.export("neo4j-import", tmp_path / "out")
    assert ',"0.00001",1e-05,"","score",' in (folder / "Result.csv").read_text(encoding="utf-8")
    assert ',,,,,,,,false,"Paper",' in (folder / "Paper.csv").read_text(encoding="utf-8")


def test_a_list_item_never_holds_the_import_delimiter(tmp_path):
    atlas = atlas_of(tmp_path / "atlas", [naming("a", "M FooNet", authors=("A.\x1fAuthor", "B. Author"))])
    with pytest.warns(AtlasWarning, match="U.001F"):
        [row] = rows(atlas.export("neo4j-import", tmp_path / "out") / "Paper.csv")
    assert row["authors:string[]"] == "A. Author\x1fB. Author"


def test_html_is_the_explorer(example, tmp_path):
    assert example.export("html", tmp_path / "page.html").read_bytes() == (example.folder / "index.html").read_bytes()


def test_the_cypher_script_has_no_bare_control_and_no_text_that_reads_as_an_escape(atlas, tmp_path):
    script = atlas.export("cypher", tmp_path / "atlas.cypher").read_bytes().decode()
    assert script.replace("\n", "").isprintable()
    assert r"C:\\new\\' + 'users \\' + 'u0027" in script


def test_parallel_edges_of_gexf_differ_in_kind(tmp_path):
    papers = [paper(f"FooNet is a CNN, says {id}.", "M FooNet", "M CNN", "> FooNet is_a CNN", id=id) for id in "ab"]
    path = atlas_of(tmp_path / "atlas", papers).export("gexf", tmp_path / "atlas.gexf")
    edges = ElementTree.parse(path).iterfind(".//{*}edge")
    assert [edge.get("kind") for edge in edges if edge.get("label") == "IS_A"] == ["IS_A", "IS_A 2"]
