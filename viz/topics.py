"""How much each paper is about each entity."""

import numpy as np
from scipy import sparse

from paperatlas.viz.facts import LABELS, RELATIONS, Facts

_ROLE_WEIGHT = {"ADDRESSES": 1.5, "PROPOSES": 1.0, "USES": 1.0, "EXTENDS": 1.0, "MENTIONS": 0.7}
_LABEL_WEIGHT = {"Task": 1.3, "Method": 1.0, "Benchmark": 0.7, "Dataset": 0.5, "Concept": 0.7, "Metric": 0.1}


def aboutness(facts: Facts) -> sparse.csr_array:
    """Papers by nodes: how central each entity of its abstract is to each paper."""
    by_role = np.array([_ROLE_WEIGHT.get(relation, 0.6) for relation in RELATIONS])
    by_label = np.array([_LABEL_WEIGHT.get(label, 0) for label in LABELS])
    weight = by_role[facts.relation] * by_label[facts.labels[facts.target]] * (facts.confidence + 1) / 100
    own = (facts.source == facts.paper) & (weight > 0) & (facts.in_abstract > 0)
    shape = len(facts.papers), len(facts.ids)
    about = sparse.csr_array((weight[own], (facts.paper[own], facts.target[own])), shape)
    about.data = np.minimum(about.data, 2)
    return about
