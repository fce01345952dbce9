"""What the real seed abstracts must give. They were never trained on."""

import json

from tests.support import needs_shared, run
from training.corpus import SHARED

CARD = "MATCH (t:Task)<-[:ADDRESSES]-(m:Method)-[:USES]->(c) WHERE 'SFDA' IN t.aliases RETURN m.name, c.name"


def named(atlas, alias):
    return {id for id, node in atlas.to_networkx().nodes(data=True) if alias in node.get("aliases", ())}


@needs_shared
def test_summary(tmp_path):
    result = run("build", *sorted((SHARED / "seeds").glob("*.txt")), "--atlas", tmp_path)
    assert "added 33, skipped 5 duplicates" in result.stdout


def test_the_cards_query(seeds):
    rows = json.loads(run("query", CARD, "--atlas", seeds.folder, "--format", "json").stdout)
    assert {"m.name": "SafeCut", "c.name": "cut statistic"} in rows


def test_the_cards_path(seeds):
    lines = run("path", "SFDA", "cut statistic", "--atlas", seeds.folder).stdout.splitlines()
    chain = [line for line in lines if not line.startswith(" ")]
    assert chain == ["Source-Free Domain Adaptation (Task)", "SafeCut (Method)", "cut statistic (Method)"]
    assert any("“" in line and "SafeCut" in line and "cut statistic" in line for line in lines)


def test_look_alikes_are_apart_and_spellings_together(seeds):
    for a, b in [("SaaSBench", "SaaS-Bench"), ("VESFlow", "VESFlow+"), ("SWE-Pro", "SWE-Protégé")]:
        assert len(named(seeds, a)) == len(named(seeds, b)) == 1
        assert named(seeds, a) != named(seeds, b)
    assert len(named(seeds, "LLM")) == 1
    assert named(seeds, "LLM") == named(seeds, "LLMs") == named(seeds, "Large Language Models")


def test_a_result(seeds):
    rows = seeds.query(
        "MATCH (r:Result)-[:RESULT_OF]->(:Method {name: 'SWE-Protégé'}), (r)-[:RESULT_IN]->(m), (r)-[:RESULT_ON]->(b) "
        "WHERE r.kind = 'score' RETURN r.text AS text, m.name AS metric, b.name AS benchmark"
    )
    assert rows == [{"text": "42.4%", "metric": "Pass@1", "benchmark": "SWE-bench Verified"}]
