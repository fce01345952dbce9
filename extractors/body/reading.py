"""Read a body with the network, and add what it finds to the abstract's facts."""

from dataclasses import replace

from paperatlas.document import Body
from paperatlas.extractors.assembly import assemble
from paperatlas.extractors.body.choosing import chosen_excerpts
from paperatlas.extractors.body.layout import with_passages
from paperatlas.extractors.findings import Findings
from paperatlas.extractors.network import Network
from paperatlas.extractors.settings import Settings
from paperatlas.extractors.threads import in_threads
from paperatlas.records import Entity, Extraction

#: The judge of roles has the last word, so doubtful entities and roles are worth keeping until then.
_LENIENT = {"entity": 0.3, "phrase": 0.5, "role": 0.3}


def with_body(abstract: Extraction, body: Body, network: Network, settings: Settings, threads: int) -> Extraction:
    """The abstract's entities keep their places, and what the abstract says of them.

    The body's roles and results are what the network makes of each excerpt alone. They are yet to be judged.
    """
    paper = with_passages(abstract, body)
    settings = replace(settings, thresholds={**settings.thresholds, **_LENIENT})

    def in_passage(start: int, end: int) -> tuple[int, int]:
        origin = paper.part_at(start).start
        return start - origin, end - origin

    readings = in_threads(network.read, chosen_excerpts(paper), threads)
    paper = assemble(paper, (Findings(in_passage, reading, settings) for reading in readings if reading))
    count = len(abstract.entities)
    from_abstract = map(_as_in_abstract, paper.entities[:count], abstract.entities)
    from_body = (replace(entity, main=False) for entity in paper.entities[count:])
    return replace(paper, entities=(*from_abstract, *from_body))


def _as_in_abstract(merged: Entity, original: Entity) -> Entity:
    stated = {role.name for role in original.roles}
    further = (role for role in merged.roles if role.name not in stated)
    return replace(original, forms=merged.forms, mentions=merged.mentions, roles=(*original.roles, *further))
