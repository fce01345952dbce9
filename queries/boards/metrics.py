"""Which way a metric improves."""

import re
from collections.abc import Iterable
from functools import lru_cache

#: The first rule that fits a name decides. An attack and a defence want an attack's success to go opposite ways.
_RULES = [
    (
        None,
        r"(?:attack|jailbreak|injection|hallucination) success|asr|refusal|sparsity|"
        r"(?:anomaly|uncertainty) score|entropy(?<!cross entropy)",
    ),
    (
        "higher",
        r"reduction|saving|speed ?up|acceleration|efficiency|throughput|per (?:second|dollar|joule|watt)|tokens?/s|"
        r"(?:error|loss|collision) free|tpr(?= ?@)|(?:distance|time|length) weighted|weighted by|time to collision",
    ),
    (
        "lower",
        r"[rgs]?fid|fvd|fad|kid|lpips|dists|niqe|brisque|perplexit(?:y|ie)|ppl|bp[bcd]|bits per \w+|nll|crps|brier|"
        r"[a-z]{0,2}mse|[a-z]?ma[sp]?e|rmsd|[cdempstw]er|cpwer|ece|fpr|fnr|fdr|(?:min ?)?[af]de|epe|[a-z]{0,2}mpjpe|"
        r"tcp[cw]er|amotp|cvrmse|mlpips|cmmd|mm dist|bpp|d1 all|[am]ssd|masd|lse d|"
        r"ate|absrel|hd|mcd|mmd|chair ?[si]?|bd rate|ttft|tpot|nfe|[gmt]?(?:flop|mac)|edit distance|cross entropy|"
        r"drop|degradation|gap|inconsistency|miscalibration|cost of pass|"
        r"negative log likelihood|(?<=\w )err(?:or)?(?=s?\W*$)|"
        r"false (?:positive|negative|alarm|discovery|acceptance|rejection)|"
        r"(?:error|failure|hallucination|collision|violation|miss|crash|fault|flip|harm) rate",
    ),
    (
        "higher",
        r"accurac(?:y|ie)|acc|precision|recall|success|f ?1|f score|f measure|(?:au|roc ?|pr ?)(?:roc|prc?|auc|c)|"
        r"pass|(?:avg|mean|maj|hits?|hr|r) ?@|top [15]|exact match|em|m?ap|[a-z]?iou|dice|dsc|psnr|ssim|bleu|rouge|"
        r"meteor|cider|chrf|comet|bertscore|n?dcg|mrr|nds|e?pdms|spl|sr|mota|hota|pq|j&f|fps|mos|pesq|stoi|sdr|snr|"
        r"[lu]as|smatch|spice|anls|pckh?|musiq|maniqa|clip ?iqa|inception score|^is$|pearson|spearman|matthews|"
        r"elo|nmi|ari|mcc|tpr|r\^?[2²]|r squared|true positive|"
        r"m(?:acc|auc|r ?@)|oacc|gauc|idf1|amota|ao|corloc|codebleu|subem|[it]r ?@|r1 ?@|c index|icc|ppv|npv|utmos|"
        r"(?:spk|emo) sim|uiqm|jaccard|hypervolume|"
        r"(?:win|winning|resolve|resolved|resolution|solve|completion|hit|correct|compile|compilation) ?rate",
    ),
    (
        "lower",
        r"error|loss|losse|latenc(?:y|ie)|time|runtime|delay|cost|overhead|memory|footprint|regret|distance|"
        r"divergence|deviation|distortion|forgetting|hallucination|toxicity|violation|consumption|usage|"
        r"complexity|energy|parameter|(?:gpu|cpu) hour|bitrate|model size|makespan|"
        r"vram|compute|(?:api|llm|tool) call|(?:decoding|generation|sampling|training) step|"
        r"harmful(?:ness)?|toxic|bias|unsafe|risk",
    ),
    (
        "higher",
        r"score|reward|return|correlation|spearman|pearson|kendall|kappa|agreement|similarity|sensitivity|"
        r"specificity|coverage|correctness|faithfulness|fidelity|consistency|validity|quality|utility|"
        r"helpfulness|harmlessness|robustness|plcc|srcc|speed|sharpe",
    ),
]
#: Qualities of which more is better, where they end a name that no rule fits and nothing negates them.
_QUALITY = re.compile(
    r"(?<![a-z])(?:diversity|realism|alignment|controllability|fluency|preservation|satisfaction|novelty|naturalness|"
    r"plausibility|truthfulness|concordance|relevance|feasibility|adherence|completion|completeness|coherence|"
    r"reliability|stability|safety|security|efficacy|effectiveness|purity|functionality|readability|usefulness|"
    r"(?:human|user) preference|recovery|detection(?= rate)|verification(?= rate))(?: rates?)?$"
)
_NEGATES = re.compile(r"\b(?:false|non|anti|un\w+ed|adversarial|attack|backdoor|malicious)\b")
_MODEL_SIZE = re.compile(r"\d ?(?:[mb]|[mb]illion) parameters?")
_PATTERNS = [(way, re.compile(rf"(?<![a-z])(?:{words})s?(?![a-z])")) for way, words in _RULES]


def better(names: Iterable[str]) -> str | None:
    """Whether "higher" or "lower" is better, by the first of a metric's names that tells. None if none does.

    >>> better(["top-1 accuracy"]), better(["WER"]), better(["error reduction"]), better(["attack success rate"])
    ('higher', 'lower', 'higher', None)
    >>> better(["prompt adherence"]), better(["false alignment rate"]), better(["TPR@1%FPR"])
    ('higher', None, 'higher')
    """
    for name in names:
        words = name.casefold().replace("-", " ").replace("_", " ")
        for way, pattern in _PATTERNS:
            if pattern.search(words):
                return way
        if _QUALITY.search(words) and not _NEGATES.search(words):
            return "higher"
    return None


@lru_cache(maxsize=1 << 10)
def may_be_lower(text: str) -> bool:
    """Whether a text names any metric for which higher is not plainly better.

    >>> may_be_lower("Test perplexities of our models"), may_be_lower("Zero-shot results")
    (True, False)
    """
    words = re.sub(r"[-_]|(?<=[a-z]{2})(?=[A-Z][a-z])", " ", text).casefold()
    words = _MODEL_SIZE.sub("", words)
    return "lower" in words or any(pattern.search(words) for way, pattern in _PATTERNS if way != "higher")
