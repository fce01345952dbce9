"""Neo4j's own parser and semantic analysis, for Cypher 5 and Cypher 25, find no error and nothing deprecated."""

import inspect
import json
import re
import shutil
import subprocess
from pathlib import Path

from paperatlas.graph.neo4j import statements
from paperatlas.graph.schema import EDGE_ENDS, NODE_PROPERTIES
from tests.bolt import lacking
from tests.pushing.support import documented, script_statements

GRAMMAR = Path(__file__).parent / "grammar"
WRONG = ["RETRN 1", "MATCH (n) RETURN m", "RETURN label(1)", "RETURN 'open", "MATCH (n) RETURN id(n)"]


def emitted():
    """Each statement of `statements`: for every label, and for every edge type between one pair of labels."""
    calls = {
        (): [()],
        ("label",): [(label,) for label in NODE_PROPERTIES],
        ("source", "type", "target"): [(ends[0][-1], type, ends[1][0]) for type, ends in EDGE_ENDS.items()],
    }
    for name, function in inspect.getmembers(statements, inspect.isfunction):
        if not name.startswith("_") and name != "key":
            for arguments in calls[tuple(inspect.signature(function).parameters)]:
                yield from function() if name == "schema" else [function(*arguments)]


def one_of_each_shape(texts):
    """The analysis is slow, so of statements that differ only in their labels and edge types it gets one."""
    names = re.compile("|".join([*NODE_PROPERTIES, *EDGE_ENDS]))
    return {names.sub("", text): text for text in texts}.values()


def test_all_that_we_send_write_and_document_is_valid(atlas, tmp_path):
    if not (node := shutil.which("node")) or not (GRAMMAR / "node_modules").is_dir():
        lacking("Neo4j's grammar is not installed: run `npm ci --prefix tests/pushing/grammar`")
    script = script_statements(atlas.export("cypher", tmp_path / "atlas.cypher"))
    texts = [*one_of_each_shape([*emitted(), *script]), *documented("cookbook.md"), *documented("neo4j.md"), *WRONG]
    answer = subprocess.run([node, GRAMMAR / "check.js"], input=json.dumps(texts).encode(), stdout=subprocess.PIPE)
    objections = dict(zip(texts, json.loads(answer.stdout), strict=True))
    assert all(objections.pop(text) for text in WRONG)
    assert {text: found for text, found in objections.items() if found} == {}
