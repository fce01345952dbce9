import json
from dataclasses import replace

import numpy as np
import pytest

from paperatlas.extractors.features import SLOTS
from paperatlas.extractors.findings import Findings
from paperatlas.extractors.mentions import Candidate
from paperatlas.extractors.scores import Reading, Scores
from paperatlas.extractors.segmenting import excerpts, sentences
from paperatlas.extractors.settings import Settings
from paperatlas.markup import clean
from paperatlas.records import ROLES
from training.evaluate import UNTUNED

SETTINGS = replace(UNTUNED, calibration={**UNTUNED.calibration, "role": [1.0, 1.0, 0.0]})


def entities(presence, role, settings=SETTINGS):
    """Of an invented sentence whose one mention is an entity, and then is used, with these probabilities."""
    cleaned = clean("We use Foo.")
    (excerpt,) = excerpts(cleaned.text, sentences(cleaned.text))
    roles = np.full((1, len(ROLES) + 1), -9.0)
    roles[0, ROLES.index("uses")] = np.log(role / (1 - role))
    scores = Scores(roles, np.zeros((1, 4)), np.zeros((1, 3)), np.full((1, 1, SLOTS.stop), -9.0))
    return Findings(
        cleaned.raw_span, Reading(excerpt, [Candidate(2, 2, presence, np.eye(6)[0])], [], scores), settings
    ).entities


def test_a_doubtful_entity_keeps_its_plain_role_and_passes_its_doubt_on():
    (entity,) = entities(presence=0.46, role=0.9)
    assert [(role.name, role.confidence) for role in entity.roles] == [("uses", pytest.approx(0.885, abs=0.001))]


def test_what_is_unlikely_is_left_out():
    assert entities(presence=0.4, role=0.9) == []
    assert [entity.roles for entity in entities(presence=0.99, role=0.4)] == [()]


def test_a_model_that_was_trained_with_the_first_release_still_works(tmp_path):
    facts = ("entity", "role", "main", "link", "result")
    stored = {"version": "1", "thresholds": dict.fromkeys(facts, 0.4), "calibration": dict.fromkeys(facts, (1, 0))}
    (tmp_path / "settings.json").write_text(json.dumps(stored))
    (entity,) = entities(presence=0.5, role=0.8, settings=Settings.load(tmp_path))
    assert [(role.name, role.confidence) for role in entity.roles] == [("uses", 0.8)]
