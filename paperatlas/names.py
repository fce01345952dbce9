"""When two spellings are one name. The extractors and the linker share this."""

import re
import unicodedata
from functools import lru_cache

_GREEK = {
    chr(ord("α") + i): name
    for i, name in enumerate(
        [
            "alpha",
            "beta",
            "gamma",
            "delta",
            "epsilon",
            "zeta",
            "eta",
            "theta",
            "iota",
            "kappa",
            "lambda",
            "mu",
            "nu",
            "xi",
            "omicron",
            "pi",
            "rho",
            "sigma",
            "sigma",
            "tau",
            "upsilon",
            "phi",
            "chi",
            "psi",
            "omega",
        ]
    )
}
_FOLD = str.maketrans({**_GREEK, "&": " and ", "ø": "o", "ł": "l", "ß": "ss", "∗": "*"})
_PART = re.compile(r"\d+(?:\.\d+)*|[^\W\d_]+|[+#*@]")
_POSSESSIVE = re.compile(r"['’]s\b")
_BRITISH = [
    (re.compile(r"(?<=[a-z]{3})([iy])s(ation|e|er|ed|ing|able|ability)$"), r"\1z\2"),
    (re.compile(r"(?<=[a-z]{3})our(?=$|al$|hood$|ing$|ed$|ization$)"), "or"),
    (re.compile(r"(?<=[a-z]{2}e)ll(?=ing$|ed$|er$)"), "l"),
    (re.compile(r"(?<=[a-z]{2}[tb])re$"), "er"),
    (re.compile(r"(?<=log)ue$"), ""),
    (re.compile(r"(?<=[df]en)ce$"), "se"),
]
_IRREGULAR = {
    "matrices": "matrix",
    "indices": "index",
    "vertices": "vertex",
    "equilibria": "equilibrium",
    "minima": "minimum",
    "maxima": "maximum",
    "optima": "optimum",
    "criteria": "criterion",
    "automata": "automaton",
    "corpora": "corpus",
    "analyses": "analysis",
    "hypotheses": "hypothesis",
    "biases": "bias",
    "bias": "bias",
    "series": "series",
    "news": "news",
    "bayes": "bayes",
    "caches": "cache",
}
_PLURAL_ACRONYM = re.compile(r"(?<=[A-Z\d][A-Z\d])s\b|(?<=[A-Z][a-z][A-Z])s\b|(?<=\bV[A-Z])s\b")


@lru_cache(maxsize=1 << 18)
def name_words(name: str) -> tuple[str, ...]:
    """A name's words and numbers, without case, accents, plurals or British spellings.

    >>> name_words("Schrödinger Bridges"), name_words("Llama3.1-8B")
    (('schrodinger', 'bridge'), ('llama', '3.1', '8', 'b'))
    """
    name = _PLURAL_ACRONYM.sub("", _POSSESSIVE.sub("", name))
    if not name.isascii():
        name = "".join(c for c in unicodedata.normalize("NFKD", name) if not unicodedata.combining(c))
    words = []
    for part in _PART.findall(name.replace("&", " and ")):
        # The last S of an acronym is no plural: "DPS" is not "DP".
        words.append(_plain_word(part.lower().translate(_FOLD), plural=not part.endswith("S")))
    return tuple(words)


@lru_cache(maxsize=1 << 18)
def name_key(name: str) -> str:
    """A string that is equal for the spellings of one name.

    >>> name_key("CIFAR10") == name_key("Cifar-10"), name_key("VESFlow") == name_key("VESFlow+")
    (True, False)
    """
    key = ""
    for word in name_words(name):
        # "Llama-3-1B" must not run together into "Llama-31B".
        key += "-" + word if key[-1:].isdigit() and word[0].isdigit() else word
    return key or name.casefold()


@lru_cache(maxsize=1 << 16)
def _plain_word(word: str, plural: bool) -> str:
    if word in _IRREGULAR:
        return _IRREGULAR[word]
    if plural and len(word) > 3 and word.endswith("s") and not word.endswith(("ss", "us", "is")):
        if word.endswith("ies") and len(word) > 5:
            word = word[:-3] + "y"
        else:
            word = word[:-2] if word.endswith(("sses", "xes", "ches", "shes")) else word[:-1]
    if len(word) > 4:
        for pattern, american in _BRITISH:
            word = pattern.sub(american, word)
    return word


def stands_for(short: str, long: str) -> bool:
    """Whether `short` is made of letters of `long`, in order. A mere part of it is not: "Qwen2.5" of "Qwen2.5-7B".

    >>> stands_for("SaMA", "Scalable Morpho Adaptation"), stands_for("PPO", "gradient descent")
    (True, False)
    """
    from rapidfuzz.distance import LCSseq

    while " " in short and short.split()[-1].rstrip("s") == long.split()[-1].rstrip("s") and " " in long:
        short, long = short.rpartition(" ")[0], long.rpartition(" ")[0]  # "VLA models"
    if len(long) < max(8, 1.5 * len(short)) or short.islower() or any(word.islower() for word in short.split()):
        return False
    if set(name_words(short)) <= set(name_words(long)):
        return False
    letters = "".join(filter(str.isalpha, name_key(short)))
    return LCSseq.similarity(letters, long.lower()) >= max(2, 0.75 * len(letters))
