"""A small invented corpus with one mistake of each kind, and ways to look at an atlas."""

import sqlite3
from contextlib import closing

from tests.support import contents, naming, paper

FOO = paper(
    "We propose FooNet for parsing. It uses beam search and dropout. It reaches 91.2% accuracy on TreeSet, "
    "and 91.2% recall on BushSet.",
    "M* FooNet = proposes",
    "T parsing = addresses",
    "M beam search = uses",
    "M dropout = uses",
    "E accuracy = measured_by",
    "E recall = measured_by",
    "D TreeSet = evaluated_on",
    "D BushSet = evaluated_on",
    "R 91.2% ; score ; accuracy ; TreeSet ; FooNet",
    id="foo",
    title="FooNet parses invented trees",
)
CORPUS = [
    FOO,
    naming("a", "D Tree Collection", "M dropout = uses", "C novel insight", "M Gaussian process | GP"),
    naming("b", "M GP", "M dropout = uses", "T coppicing"),
    naming("c", "M Gaussian process", "M dropout = uses", "T parsing = addresses"),
]


def correct(atlas):
    """Make one correction of each kind."""
    (result,) = nodes(atlas, "Result")
    atlas.fix.merge("TreeSet", "Tree Collection")
    atlas.fix.split("dropout", papers=["b"], new_name="student dropout")
    atlas.fix.split("Gaussian process", "GP")
    atlas.fix.rename("parsing", "syntactic parsing")
    atlas.fix.retype("coppicing", "method")
    atlas.fix.drop("novel insight")
    atlas.fix.drop_edge("FooNet", "USES", "beam search")
    atlas.fix.drop_edge(result, "RESULT_IN", "accuracy")
    atlas.fix.drop(result)
    atlas.fix.term("proposal", "propose", type="concept")


def nodes(atlas, *labels):
    return {node.id: node.properties for node in contents(atlas)[0] if not labels or node.label in labels}


def edges(atlas):
    return {edge[:3] for edge in contents(atlas)[1]}


def files(folder):
    return {path.relative_to(folder): path.read_bytes() for path in folder.rglob("*") if path.is_file()}


def sql(path, script):
    with closing(sqlite3.connect(path)) as db:
        db.executescript(script)
