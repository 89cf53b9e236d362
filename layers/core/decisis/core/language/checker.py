"""Finds what can be known to be wrong before any data is seen, and which fields an expression reads."""

from collections.abc import Callable, Collection, Mapping
from dataclasses import dataclass, replace
from functools import partial
from typing import Any, Literal

from decisis.core import regex
from decisis.core.language import times
from decisis.core.language.calendars import UNITS, start_of
from decisis.core.language.functions import OPERATIONS, is_function
from decisis.core.language.parser import KEYWORDS, MACROS, ORDERINGS
from decisis.core.language.syntax import SELECTIONS, Mistake, Node
from decisis.core.shapes import suggestion

_FOREIGN_NAMES = {"None": "null", "nil": "null", "undefined": "null"}
_FOREIGN_FUNCTIONS = {
    "len": "size(x)",
    "length": "size(x)",
    "count": "size(rows.filter(r, ...))",
    "any": "rows.exists(r, ...)",
    "some": "rows.exists(r, ...)",
    "every": "rows.all(r, ...)",
    "includes": "x in list",
    "lower": "x.lowerAscii()",
    "upper": "x.upperAscii()",
    "float": "number(x)",
    "not": "!(x)",
    "if": "test ? a : b",
    "now": "now, without brackets",
    "today": "date(now)",
}
_LITERAL_READERS: dict[str, tuple[Callable[[str], Any], str]] = {
    "date": (times.timestamp, 'Write date("2027-01-31").'),
    "timestamp": (times.timestamp, 'Write timestamp("2027-01-31T09:00:00Z").'),
    "duration": (times.duration, 'Write hours, minutes and seconds: 30 days are duration("720h").'),
}


@dataclass(frozen=True)
class Form:
    """What a value is known to be: a record of `binding`, a list of them, or `levels` of keys before those.

    `fields` are the only keys that such a record has, where they are declared.
    """

    binding: str
    fields: Collection[str] | None = None
    holds: Literal["record", "list"] = "record"
    levels: int = 0


Forms = Mapping[str, Form | None]


class Checker:
    def __init__(self) -> None:
        self.fields: dict[tuple[str, str], None] = {}
        """Each binding and field that was named, in order."""
        self.ordered: list[tuple[tuple[str, str], ...]] = []
        """For each `<` or the like between two fields, or a field and a text, those fields."""
        self.sums: list[Node] = []
        """What each `sum` is given."""
        self.named: dict[Node, tuple[str, str]] = {}
        """The binding and field of each term that names one."""

    def check(self, node: Node, forms: Forms) -> Form | None:
        if node.kind == "name":
            return _name(node, forms)
        if node.kind == "loop":
            return self._loop(node, forms)
        if node.kind == "call":
            _check_call(node)
        parts = [self.check(child, forms) for child in node.children]
        if node.kind == "call" and node.value in ORDERINGS:
            sides = [
                side for side in node.children if not (side.kind == "literal" and type(side.value) is str)
            ]
            if sides and all(side in self.named for side in sides):
                self.ordered.append(tuple(self.named[side] for side in sides))
        if node.kind == "call" and node.value == "sum":
            self.sums.append(node.children[0])
        if node.kind in SELECTIONS and parts[0]:
            selected = self._select(node, parts[0])
            return None if node.kind == "has" else selected
        if node.kind == "choice" or (node.kind == "call" and node.value in ("+", "dyn", "distinct")):
            return _agreed(parts[-2:])
        return None

    def _loop(self, node: Node, forms: Forms) -> Form | None:
        source, body = node.children
        outer = self.check(source, forms)
        listed = outer if outer and outer.holds == "list" and not outer.levels else None
        inner = self.check(body, {**forms, node.variable: listed and replace(listed, holds="record")})
        if node.value == "map" and inner and inner.holds == "record" and not inner.levels:
            return replace(inner, holds="list")
        return listed if node.value == "filter" else None

    def _select(self, node: Node, form: Form) -> Form | None:
        container, key = node.children
        name = key.value if key.kind == "literal" and isinstance(key.value, str) else None
        if form.levels:
            return replace(form, levels=form.levels - 1)
        if form.holds == "list":
            if name is not None:
                advice = f"Write {container.text}.map(r, r.{name}) or {container.text}.all(r, ...)."
                raise Mistake.at(
                    key, f"{container.text} is a list of rows and has no field '{name}'. {advice}"
                )
            return replace(form, holds="record")
        if name is not None:
            if form.fields is not None and name not in form.fields:
                hint = suggestion(name, list(form.fields))
                raise Mistake.at(key, f"'{name}' is not declared in {form.binding}.{hint}")
            self.fields[form.binding, name] = None
            self.named[node] = (form.binding, name)
        return None


def keys_taken(node: Node, name: str) -> set[str] | None:
    """The keys that an expression takes from the map `name`, or None where it may take any."""
    if name not in node.names:
        return set()
    if node.kind == "name":
        return None
    if node.kind in SELECTIONS and node.children[0].kind == "name":
        key = node.children[1]
        if key.kind == "literal" and isinstance(key.value, str):
            return {key.value}
    taken: set[str] = set()
    for child in node.children:
        if (keys := keys_taken(child, name)) is None:
            return None
        taken |= keys
    return taken


def _agreed(forms: list[Form | None]) -> Form | None:
    return forms[0] if all(form == forms[0] for form in forms) else None


def _name(node: Node, forms: Forms) -> Form | None:
    name = node.value
    if name in forms:
        return forms[name]
    owners = [
        owner for owner in ("row", "params") if (form := forms.get(owner)) and name in (form.fields or ())
    ]
    if owners:
        hint = f" Write {owners[0]}.{name}."
    elif name in _FOREIGN_NAMES:
        hint = f" Write {_FOREIGN_NAMES[name]}."
    elif name in ("row", "rows", "subject_key"):
        hint = " Only an app with logic.subjects has it."
    else:
        hint = suggestion(name, [*forms, *KEYWORDS])
    raise Mistake.at(node, f"unknown name '{name}'.{hint}")


def _check_call(node: Node) -> None:
    name, count = node.value, len(node.children)
    if name not in OPERATIONS:
        known = [*filter(is_function, OPERATIONS), *MACROS, "has"]
        hint = (
            f" Write {_FOREIGN_FUNCTIONS[name]}." if name in _FOREIGN_FUNCTIONS else suggestion(name, known)
        )
        raise Mistake.at(node, f"unknown function '{name}'.{hint}")
    if not is_function(name):
        return
    if not OPERATIONS[name].takes(count):
        wanted = " or ".join([str(each) for each in range(5) if OPERATIONS[name].takes(each)][:2])
        raise Mistake.at(node, f"{name} takes {wanted} values, a receiver included, and was given {count}.")
    last = node.children[-1]
    if name == "similar":
        _check_thresholds(node.children[2:])
    elif last.kind == "literal" and isinstance(last.value, str):
        _check_text(name, last, count)


def _check_thresholds(thresholds: tuple[Node, ...]) -> None:
    ceiling = 1
    for node in thresholds:
        if node.kind == "literal":
            if node.value is None or isinstance(node.value, str | bool) or node.value > ceiling:
                raise Mistake.at(node, f"should be a number from 0 to {ceiling}.")
            ceiling = node.value


def _check_text(function: str, text: Node, count: int) -> None:
    reader, advice = _LITERAL_READERS.get(function, (str, ""))
    if function == "matches":
        reader, advice = regex.compiled, "Patterns are RE2."
    elif function == "startOf":
        reader, advice = partial(start_of, times.from_seconds(0)), f"Write one of {', '.join(UNITS)}."
    elif function.startswith("get") and count == 2:
        reader, advice = times.zone, 'Write "Europe/Berlin" or "+02:00".'
    try:
        reader(text.value)
    except (ValueError, OverflowError) as error:
        raise Mistake.at(text, f"{text.text[:80]} cannot be read: {error}. {advice}") from None
