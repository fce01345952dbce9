"""The trained table network on ONNX Runtime."""

from pathlib import Path

import onnxruntime

from paperatlas.document import Table
from paperatlas.extractors.network import Network
from paperatlas.extractors.tables.inputs import Layout, lay_out, network_inputs
from paperatlas.extractors.tables.lexicon import load_lexicon
from paperatlas.extractors.tables.numbers import numbers_in
from paperatlas.extractors.tables.terms import Probabilities
from paperatlas.extractors.tables.usage import Usage

MODEL = Path(__file__).with_name("model")
FILE = "tagger.onnx"
_FEWEST_NUMBERS = 2


def is_readable(table: Table) -> bool:
    """Whether a table has numbers and words, and is within the limits."""
    if table.is_too_large or sum(numbers_in(cell.text) is not None for cell in table.cells) < _FEWEST_NUMBERS:
        return False
    return bool(lay_out(table).words)


class Tagger:
    """Finds the terms and the result cells of a table. Safe to share among threads."""

    def __init__(self, encoder: Network, folder: Path = MODEL) -> None:
        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = 1
        options.enable_mem_pattern = False  # every table has a size of its own
        self._encoder, self._folder = encoder, folder
        self._session = onnxruntime.InferenceSession(str(folder / FILE), options, providers=["CPUExecutionProvider"])

    def __reduce__(self) -> tuple[object, tuple[Network, Path]]:
        """A session cannot be pickled, so another process loads the network for itself."""
        return Tagger, (self._encoder, self._folder)

    def chances(self, layout: Layout, usage: Usage) -> Probabilities:
        """The table must be readable."""
        inputs = network_inputs(layout, usage, load_lexicon(self._folder), self._encoder)
        return Probabilities(*self._session.run(None, inputs))
