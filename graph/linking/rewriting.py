"""Other ways to write a name. Two names are one if they can be written alike and are of like types."""

import re
from collections.abc import Mapping

from paperatlas.names import name_key, stands_for

_HEADS = (
    "dataset|data set|benchmark|benchmark suite|suite|corpus|environment|task|problem|setting|method|approach|"
    "algorithm|technique|framework|paradigm|model|model family|architecture|mechanism|optimi[sz]er|score|metric|"
    "prompting"
)
#: A head that only says what kind of thing it is. "Reasoning models" is not "reasoning": the types tell them apart.
_HEAD = re.compile(rf"[ -](?:{_HEADS})s?$|(?<= model)l?ing$", re.I)
_TO = re.compile(r"(\w+-to-\w+) generation", re.I)
_REWRITES = [
    (re.compile(r"^(?:the|MS|Microsoft|OpenAI|Meta|Google|Anthropic)(?:['’]s)? (?=[A-Zo])|^MS-?(?=[A-Z]{4})"), ""),
    (re.compile(r" ?\([A-Z][A-Za-z\d]{1,7}\)"), ""),
    (re.compile(r"-based(?= )"), ""),
    (re.compile(r"(?<=[A-Za-z])[ -]?['’]?(?=2\d$)"), " 20"),
    (re.compile(r"[ -]?[vV](?=\d)"), " "),
    (re.compile(r"(?<=\d)\.0\b"), ""),
    (re.compile(r"(?<!\d)(\d{2,4}) ?[x×*] ?\1$"), r"\1"),
    (re.compile(r"[ -]?Plus$"), "+"),
    (re.compile(r"(?<=[a-z]{5})(?:al|ic)(?= )|(?<=[a-z]{4})ed(?= )"), ""),  # distributional shift, robotic arm
    (re.compile(r"\b[Mm]aths?(?= )"), "mathematical"),
    (re.compile(r"(?<= )[Ss]ynthesis$"), "generation"),
    (re.compile(r"(?<= )fine[ -]?(?=tuning$)", re.I), ""),
    # Any model may be called large. Only "large language model" has come to name a kind of its own.
    (re.compile(r"^large (?!language)(?=.* models?$)|(?<=\w )large (?=language models?$)", re.I), ""),
]
_MAY_CHANGE = re.compile(
    r"\d$|\.0|[vV]\d|\(|(?:ed|al|ic|aths?|arge) |(?:ynthesis|uning|Plus)$|^(?:the |MS|Micros|OpenAI|Meta |Goog|Anth)"
)
_GLOSSED = re.compile(r"([^()]{4,80}) \(([A-Z][A-Za-z\d]{1,7})\)")
_ACRONYM = re.compile(r"(?<![^ -])([A-Z][A-Za-z\d]?[A-Z]{1,5})s?(?![^ -])")
#: These are too general to be entities, so no corpus can teach them.
_COMMON = {"ai": "artificial intelligence", "ml": "machine learning"}


def spelled_out(form: str, meanings: Mapping[str, str]) -> set[str]:
    """The form, and the form with its acronyms written out. `meanings` has each abbreviation's usual long form.

    >>> sorted(spelled_out("offline RL", {"rl": "reinforcement learning"}))
    ['offline RL', 'offline reinforcement learning']
    """
    forms = {form}
    if " " in form and not form.islower():
        glossed = "(" in form and _GLOSSED.match(form)
        if glossed and glossed[1][0].upper() == glossed[2][0] and stands_for(glossed[2], glossed[1]):
            forms.add(glossed[2] + form[glossed.end() :])

        def meaning(match: re.Match[str]) -> str:
            return _COMMON.get(match[1].lower()) or meanings.get(match[1].lower(), match[0])

        forms.update([_ACRONYM.sub(meaning, other) for other in forms if " " in other])
    return forms


def rewritten(form: str) -> str:
    """The keys of the form and of its rewrites, and after a tab those that they have with the head dropped or changed.

    >>> rewritten("AIME24"), rewritten("COCO dataset")
    ('aime2024 aime24\\t', 'cocodataset\\tcoco')
    """
    forms = {form}
    if _MAY_CHANGE.search(form):
        for pattern, replacement in _REWRITES:
            forms.update([pattern.sub(replacement, other) for other in forms])
    reheaded = {match[1] if (match := _TO.fullmatch(f)) else _HEAD.sub("", f) for f in forms if " " in f} - forms
    return "\t".join(" ".join(sorted(set(map(name_key, group)))) for group in (forms, reheaded))
