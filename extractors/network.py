"""The trained network on ONNX Runtime."""

from functools import cache
from pathlib import Path

import numpy as np
import onnxruntime
from tokenizers import Tokenizer

from paperatlas.extractors.features import FIGURE, Tokens, pair_features, tokenize
from paperatlas.extractors.mentions import candidates, excerpt_figures, items
from paperatlas.extractors.scores import Reading, Scores
from paperatlas.extractors.segmenting import Excerpt, Floats, Ints
from paperatlas.extractors.settings import MODEL

WINDOW = 512
#: How far a window reaches back into the one before it. Each token takes its state from the nearer window.
_OVERLAP = 128


class Network:
    """The encoder and its heads. Safe to share among threads.

    Each call reads one excerpt on one thread. That needs no padding, and int8 scales, which are taken over a whole
    batch, cannot make a paper's result depend on the papers that came with it.
    """

    def __init__(self, folder: Path) -> None:
        self._folder = folder
        onnxruntime.disable_telemetry_events()
        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = 1
        options.enable_mem_pattern = False  # every excerpt has a length of its own
        self._tokenizer = Tokenizer.from_file(str(folder / "tokenizer.json"))
        self._encoder, self._spans, self._relations = (
            onnxruntime.InferenceSession(
                str(folder / f"{part}.onnx"),
                options,
                providers=["CPUExecutionProvider"],
                disabled_optimizers=["SkipLayerNormFusion"],  # the fused kernel is slower than its two parts
            )
            for part in ("encoder", "spans", "relations")
        )

    def __reduce__(self) -> tuple[object, tuple[Path]]:
        """Sessions cannot be pickled, so another process loads the network for itself."""
        return shared_network, (self._folder,)

    def read(self, excerpt: Excerpt) -> Reading | None:
        """None where the excerpt has neither a mention nor a figure."""
        words = self.encode(self.tokenize(excerpt))
        mentions, figures = candidates(excerpt, self.span_scores(words)), excerpt_figures(excerpt)
        if not (mentions or figures):
            return None
        scores = self._relation_scores(excerpt, words, items(excerpt, mentions, figures))
        return Reading(excerpt, mentions, figures, scores)

    def tokenize(self, excerpt: Excerpt) -> Tokens:
        return tokenize(excerpt, self._tokenizer)

    def encode(self, tokens: Tokens) -> Floats:
        """Each word's state, its first token's beside its last one's. A long excerpt is read in windows."""
        count = len(tokens.ids)
        stitched: list[Floats] = []
        done = 0
        while done < count:
            start = max(0, done - _OVERLAP // 2)
            end = min(count, start + WINDOW)
            ids, shapes = tokens.ids[start:end].copy(), tokens.shapes[start:end].copy()
            ids[[0, -1]], shapes[[0, -1]] = tokens.ids[[0, -1]], 0
            (states,) = self._encoder.run(None, {"ids": ids[None], "shapes": shapes[None]})
            keep = end if end == count else end - _OVERLAP // 2
            stitched.append(states[0, done - start : keep - start])
            done = keep
        states = np.concatenate(stitched)
        return np.concatenate([states[tokens.first], states[tokens.last]], axis=1)

    def span_scores(self, words: Floats) -> Floats:
        """[first word, width - 1, none + types] probabilities."""
        return self._spans.run(None, {"words": words[None]})[0][0]

    def _relation_scores(self, excerpt: Excerpt, words: Floats, items: Ints) -> Scores:
        """The logits for these items, of which one at least is a mention or a figure."""
        mentions = np.count_nonzero(items[:, 2] != FIGURE)
        features = pair_features(items, excerpt.sentence)
        if not mentions:  # ONNX Runtime does not broadcast over an empty axis
            features = np.zeros((len(items), 1, features.shape[2]), dtype=np.int64)
        inputs = {"words": words[None], "items": items[None], "features": features[None]}
        roles, kinds, empty, pairs = (output[0] for output in self._relations.run(None, inputs))
        return Scores(roles, kinds, empty, pairs[:, :mentions])


def shared_network(folder: Path | str | None = None) -> Network:
    """The network of a model folder, by default the package's. A process loads each one once."""
    return _loaded(Path(folder or MODEL))


_loaded = cache(Network)
