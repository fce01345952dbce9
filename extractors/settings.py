"""Where the model lies, and the thresholds and calibration that were tuned for it."""

import json
import math
from dataclasses import dataclass
from pathlib import Path

MODEL = Path(__file__).parent / "model"


@dataclass(frozen=True)
class Settings:
    """`thresholds` and `calibration` have an entry for each kind of fact: entity, role, main, link and result."""

    version: str
    thresholds: dict[str, float]
    calibration: dict[str, list[float]]

    @classmethod
    def load(cls, folder: Path = MODEL) -> "Settings":
        return cls(**json.loads((folder / "settings.json").read_text(encoding="utf-8")))

    def confidence(self, fact: str, score: float) -> float:
        """The share of such facts with this score that the labels agree with, by Platt scaling."""
        slope, shift = self.calibration[fact]
        score = min(max(score, 1e-4), 1 - 1e-4)
        return round(1 / (1 + math.exp(-slope * math.log(score / (1 - score)) - shift)), 3)
