"""An extraction as the JSON record that `paperatlas extract` prints."""

from typing import Any

from paperatlas.records import CellPlace, Extraction


def as_record(extraction: Extraction) -> dict[str, Any]:
    """Entities are named by their first form. `start` and `end` index `text`, `raw_start` and `raw_end` the input."""

    def name(index: int | None) -> str | None:
        return None if index is None else extraction.entities[index].forms[0]

    def support(
        sentence: int, confidence: float, cell: CellPlace | None = None, second: int | None = None
    ) -> dict[str, Any]:
        shown = extraction.evidence(sentence, cell, second)
        return {"evidence": shown.text, "confidence": confidence, "section": shown.section, "page": shown.page}

    return {
        "text": extraction.text,
        "entities": [
            {
                "type": entity.type,
                "forms": list(entity.forms),
                "main": entity.main,
                "main_confidence": entity.main_confidence,
                "roles": [role.name for role in entity.roles],
                "mentions": [mention._asdict() for mention in entity.mentions],
                **support(extraction.sentence_at(entity.mentions[0].start), entity.confidence),
                "role_evidence": {
                    role.name: support(role.sentence, role.confidence, role.cell, role.second) for role in entity.roles
                },
            }
            for entity in extraction.entities
        ],
        "links": [
            {
                "head": name(link.head),
                "relation": link.relation,
                "tail": name(link.tail),
                **support(link.sentence, link.confidence, second=link.second),
            }
            for link in extraction.links
        ],
        "results": [
            {
                "value": result.text,
                "number": result.value,
                "unit": result.unit,
                "kind": result.kind,
                "metric": name(result.metric),
                "on": name(result.on),
                "subject": name(result.subject) or result.described_as,
                **result.mention._asdict(),
                **support(result.sentence, result.confidence, result.cell),
                "table": extraction.evidence(result.sentence).table,
                "own": result.own,
                "setting": result.setting,
                "error": result.error,
            }
            for result in extraction.results
        ],
    }
