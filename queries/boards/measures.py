"""What a metric measures: one key for all its spellings, and whether it is a score at all."""

import re
from functools import lru_cache
from typing import NamedTuple

from paperatlas.graph.schema import Node
from paperatlas.names import name_words
from paperatlas.queries.boards.conditions import Condition, taken_from
from paperatlas.queries.boards.metrics import better

SCORES, COSTS, RELATIVE, GAINS = "scores", "costs", "relative figures", "gains"

#: Spellings, each with the one that stands for it. They are applied in order to a name's words.
_SPELLINGS = {
    r"acc|accu|percent(?:age)? correct": "accuracy",
    r"err": "error",
    r"prec": "precision",
    r"rec": "recall",
    r"corr": "correlation",
    r"succ|sr": "success",
    r"avg|ave": "average",
    r"em|exact matching(?: accuracy)?|exact match accuracy|^exact$": "exact match",
    r"ppl": "perplexity",
    r"f (?:1 )?(?:measure|score)|^f$": "f 1",
    r"f 1 (micro|macro)": r"\1 f 1",
    r"(micro|macro) averaged?": r"\1",
    r"(?:frechet inception distance|g ?fid|fid)(?: 50 k)?": "fid",
    r"inception score": "is",
    r"mean average precision": "map",
    r"average precision": "ap",
    r"intersection over union": "iou",
    r"mean iou": "miou",
    r"mean reciprocal rank": "mrr",
    r"root mean squared? error": "rmse",
    r"mean squared? error": "mse",
    r"mean absolute error": "mae",
    r"word error rate": "wer",
    r"bit per (?:char|character)": "bpc",
    r"auc roc|roc auc|auroc": "auc",
    r"dsc|dice (?:similarity )?coefficient": "dice",
    r"^r @": "recall @",
    r"^p @": "precision @",
    r"^(?:h|hr) @": "hit @",
    r"^(?:r|rg) l$": "rouge l",
    r"^rg": "rouge",
    r"^b(?: @)? (\d)$": r"bleu \1",
    r"^p$": "precision",
    r"resolved|resolution(?= rate)": "resolve",
    r"^(?:(?:average|mean|overall|total|task|classification|answer|final) ?)+(?= (?:accuracy|success|score|top))": "",
    r"^ ?top 1$": "accuracy",
    r"top 1(?= [a-z])|@ 1(?<=accuracy @ 1)": "",
    r"^top (\d+)$": r"top \1 accuracy",
    r"score|rate|metric|value|performance|result|percentage|^(?:average|mean|overall|total)$": "",
}
_RESPELLINGS = [(re.compile(rf"(?<![^ ])(?:{words})(?![^ ])"), standard) for words, standard in _SPELLINGS.items()]
#: Keys that benchmarks use for one measure or for several, each with the key of its family.
_FAMILIES = {
    r"accuracy|pass(?:@1(?:accuracy)?)?|(?:average|mean)@\d+|maj@1|exactmatch": "accuracy",
    r"(?:issue)?(?:re)?solve|success": "accuracy",
    r"m?ap": "ap",
    r"bleu4?": "bleu",
    r"r(?:ouge)?1": "rouge1",
    r"r(?:ouge)?2": "rouge2",
    r"spearman.*": "spearman",
    r"pearson.*": "pearson",
}
_COST = re.compile(
    r"\b(?:time|runtime|latency|delay|speed|throughput|fps|per second|memory|mem|vram|footprint|[gmt]?(?:flop|mac)|"
    r"param|parameter|size|cost|overhead|compute|hour|nfe|step|iteration|epoch|token|call|turn|length|budget|usage|"
    r"consumption|energy|minute|storage|sparsity|compression|ttft|tpot)(?: (?:rate|ratio|count|number))?$|"
    r"^(?:time|cost per|number of|#) (?!to collision)"
)
_RELATIVE = re.compile(
    r"\b(?:speed ?up|acceleration|reduction|saving|improvement|gain|increase|decrease|drop|degradation|delta|"
    r"retention|retained|relative (?:performance|accuracy)|gap)\b(?<!cumulative gain)"
)
_SHARE = re.compile(
    r"accuracy|precision|recall|success|f1|auc|aupr|pass|@|exactmatch|ap\d*$|iou|dice|bleu|rouge|meteor|mrr|dcg|"
    r"win|solve|error$|^[cw]er$|fpr|spearman|pearson|correlation|mcc|ssim|^[lu]as$|^r[12]?$|^$"
)


class Measure(NamedTuple):
    """`key` is empty where the name says no more than "score"."""

    key: str
    family: str
    nature: str
    better: str | None
    #: Whether it may be printed out of 1 or out of 100.
    is_share: bool
    #: Those that stand in its name, as in "zero-shot accuracy".
    conditions: tuple[Condition, ...]


def measure_of_metric(metric: Node) -> Measure:
    return measure_of(metric.caption, *metric.properties["aliases"])


@lru_cache(maxsize=1 << 12)
def measure_of(name: str, *aliases: str) -> Measure:
    """
    >>> measure_of("Top-1 Acc.").key, measure_of("F-measure").key, measure_of("pass@10").family
    ('accuracy', 'f1', 'pass@10')
    >>> measure_of("energy").nature, measure_of("cost per answer").nature
    ('costs', 'costs')
    """
    rest, conditions = taken_from(name)
    words = spelled = " ".join(name_words(rest)) if any(map(str.isalnum, rest)) else ""
    for pattern, standard in _RESPELLINGS:
        spelled = " ".join(pattern.sub(standard, spelled).split())
    key = spelled.replace(" ", "")
    family = next((family for keys, family in _FAMILIES.items() if re.fullmatch(keys, key)), key)
    nature = RELATIVE if _RELATIVE.search(words) else COSTS if _COST.search(words) else SCORES
    way = better([name, *aliases, spelled, family]) if key else None
    return Measure(key, family, nature, way, bool(_SHARE.search(key)), tuple(conditions))


UNNAMED = measure_of("")
