"""What each \\label points at, and what a reference to it prints."""

import re
from collections.abc import Mapping

from paperatlas.markup import latex_text
from paperatlas.readers.latex.numbering import Counters, Target, numeral

_LABEL = re.compile(r"\\label\s*\{([^{}]*)\}")
_INNER_ENVIRONMENT = re.compile(r"\\begin\{(split|aligned|cases|array|\w?matrix)\}.{0,5000}?\\end\{\1\}", re.DOTALL)
_ONE_NUMBER = ("equation", "multline")
_NAMING_REFERENCES = ("autoref", "cref", "vref")
_CLASSES_WITH_ROMAN_NUMBERS = ("IEEEtran", "ieeeconf")


class Labels:
    def __init__(self, known: Mapping[str, Target]) -> None:
        self._known = known
        self.found: dict[str, Target] = {}
        #: What was numbered last.
        self.current = Target("", "")
        self._counters = Counters()
        #: The title and the counter of each kind of theorem.
        self._theorems: dict[str, tuple[str, str]] = {}
        self._section_kind = "Section"
        self._float_number = ""
        self._subfloats = 0

    def obey(self, command: str, arguments: list[str]) -> None:
        """Carry out a command, if it is one that bears on numbers."""
        match command, arguments:
            case "label", [key]:
                self.found[key] = self.current
            case "setcounter" | "addtocounter", [counter, value]:
                self._counters.set(counter, value, relative=command == "addtocounter")
            case "numberwithin" | "counterwithin", [counter, parent]:
                self._counters.number_within(counter, parent)
            case "numberformat", [counter, definition]:
                self._counters.formats[counter] = definition
            case "documentclass", [_, name] if name in _CLASSES_WITH_ROMAN_NUMBERS:
                self._counters.number_as_ieee()
            case "newtheorem", [star, name, shared, title, parent]:
                self._theorems[name] = latex_text(title), "" if star else shared or name
                if parent:
                    self._counters.number_within(name, parent)

    def reference(self, command: str, keys: str) -> str:
        """Empty for a label that is not known."""
        targets = [self._known[key] for key in [keys, *map(str.strip, keys.split(","))] if key in self._known]
        printed = []
        for kind, number in dict.fromkeys(targets):
            in_brackets = command == "eqref" or (kind == "Equation" and command != "ref")
            number = f"({number})" if in_brackets else number
            printed.append(f"{kind} {number}" if command.lower() in _NAMING_REFERENCES else number)
        return "" if command == "pageref" else " and ".join(printed)

    def start_appendix(self) -> None:
        self._counters.start_appendix()
        self._section_kind = "Appendix"

    def step_section(self, counter: str) -> str:
        if counter == "chapter" and self._section_kind == "Section":
            self._counters.number_within("section", "chapter")
        self.current = Target(self._section_kind, self._counters.step(counter))
        return self.current.number

    def start_float(self) -> None:
        self._float_number, self._subfloats = "", 0

    def step_float(self, counter: str) -> Target:
        self._float_number = self._counters.step(counter)
        self.current = Target(counter.title(), self._float_number)
        return self.current

    def step_subfloat(self, counter: str) -> str:
        """Its letter. The float's own caption may be yet to come."""
        self._subfloats += 1
        letter = numeral("alph", self._subfloats)
        number = self._float_number
        if not number:
            number = self._counters.step(counter)
            self._counters.set(counter, "-1", relative=True)
        self.current = Target(counter.title(), number + letter)
        return letter

    def is_theorem(self, environment: str) -> bool:
        return environment in self._theorems

    def step_theorem(self, environment: str) -> Target:
        title, counter = self._theorems[environment]
        self.current = Target(title, self._counters.step(counter) if counter else "")
        return self.current

    def count_equations(self, environment: str, source: str) -> None:
        if environment.endswith("*") or environment == "displaymath":
            return
        rows = [source] if environment in _ONE_NUMBER else _INNER_ENVIRONMENT.sub("", source).split("\\\\")
        for row in rows:
            if "\\nonumber" not in row and "\\notag" not in row:
                target = Target("Equation", self._counters.step("equation"))
                self.found |= dict.fromkeys(_LABEL.findall(row), target)
