"""Where the model lies, and the thresholds and calibration that were tuned for it."""

import json
import math
from dataclasses import dataclass
from functools import cache
from hashlib import blake2b
from pathlib import Path

import paperatlas

MODEL = Path(__file__).parent / "model"
_PACKAGE = Path(paperatlas.__file__).parent
#: The code outside this folder that has a part in an extraction.
_HELPERS = ("names.py", "sentences.py", "markup/*.py")


@dataclass(frozen=True)
class Settings:
    """`thresholds` and `calibration` have an entry for each kind of fact: entity, role, main, link and result.

    A role is calibrated on its own score and its entity's. The threshold `phrase` is for entities in lower case.
    """

    version: str
    thresholds: dict[str, float]
    calibration: dict[str, list[float]]

    @classmethod
    def load(cls, folder: Path = MODEL) -> "Settings":
        """The stored version names the network's weights. A digest of all else that decides is added to it."""
        stored = json.loads((folder / "settings.json").read_text(encoding="utf-8"))
        thresholds, calibration = stored["thresholds"], stored["calibration"]
        if "phrase" not in thresholds:  # trained with the first release, which had neither of these
            thresholds["phrase"] = thresholds["entity"]
            calibration["role"].insert(1, 0.0)
        return cls(f"{stored['version']}-{_own_digest()}", thresholds, calibration)

    def confidence(self, fact: str, *scores: float) -> float:
        """The share of such facts with these scores that the labels agree with, by Platt scaling."""
        *slopes, shift = self.calibration[fact]
        logit = shift + sum(slope * _logit(score) for slope, score in zip(slopes, scores, strict=True))
        return round(1 / (1 + math.exp(-logit)), 3)


def _logit(score: float) -> float:
    score = min(max(score, 1e-4), 1 - 1e-4)
    return math.log(score / (1 - score))


def deciding_files() -> list[Path]:
    """The extractors' code and small models, and the helpers that they use."""
    own = [path for kind in ("py", "json", "npz", "gz") for path in MODEL.parent.rglob(f"*.{kind}")]
    helpers = [path for pattern in _HELPERS for path in _PACKAGE.glob(pattern)]
    return sorted(own, key=Path.as_posix) + sorted(helpers, key=Path.as_posix)


@cache
def _own_digest() -> str:
    """The same on every system, whatever line ends a checkout has given the files."""
    contents = b"".join(path.read_bytes().replace(b"\r\n", b"\n") for path in deciding_files())
    return blake2b(contents, digest_size=3).hexdigest()
