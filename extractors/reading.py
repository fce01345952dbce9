"""Run the network over a cleaned text."""

from paperatlas.extractors.facts import Reading
from paperatlas.extractors.mentions import candidates, items, passage_figures
from paperatlas.extractors.network import Network
from paperatlas.extractors.segmenting import passages


def read(network: Network, text: str, sentences: tuple[tuple[int, int], ...]) -> list[Reading]:
    """A reading for each passage that has a mention or a figure."""
    readings = []
    for passage in passages(text, sentences):
        words = network.encode(network.tokenize(passage))
        mentions, figures = candidates(network.spans(words)), passage_figures(passage)
        if mentions or figures:
            scores = network.relations(passage, words, items(passage, mentions, figures))
            readings.append(Reading(passage, mentions, figures, scores))
    return readings
