"""Terms that compile, but are unknown for every subject because their types do not fit.

They are no compile errors, since a version that was once accepted has to stay so.
"""

from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

from decisis.core.compiler.expressions import CompiledCard, Expression
from decisis.core.content.models import Content, Read
from decisis.core.language.parser import ORDERINGS
from decisis.core.language.syntax import Mistake, Node
from decisis.core.shapes import Shape

NUMBER, TEXT, TRUTH, TIME = "a number", "a text", "yes or no", "a date"
_OF_FIELDS = {"number": NUMBER, "text": TEXT, "boolean": TRUTH, "date": TIME, "timestamp": TIME}
_COMPARISONS = ("==", "!=", *ORDERINGS)
_RESULTS = {
    NUMBER: "size abs round floor ceil pow number int double avg median "
    "daysBetween monthsBetween yearsBetween",
    TEXT: "string trim lowerAscii upperAscii lowerCase upperCase",
    TRUTH: "contains startsWith endsWith matches similar",
    TIME: "date timestamp addDays addMonths startOf",
}
_OF_FUNCTIONS = {name: kind for kind, names in _RESULTS.items() for name in names.split()}


class TypeMistake(Shape):
    path: str
    message: str
    line: int
    column: int


class Each(NamedTuple):
    """A list or a lookup. `many` is false for a lookup, through which no macro gives its items."""

    item: "Type"
    many: bool = True


Type = str | Each | Mapping[str, Any] | None
"""One of the four names above, a collection, a record's types by field, or None for any."""


def type_mistakes(
    content: Content,
    lets: Mapping[str, Expression],
    cards: Sequence[CompiledCard],
    outputs: Mapping[str, Expression],
) -> list[TypeMistake]:
    """`lets` are in an order in which they can be evaluated."""
    spec, reads = content.logic, {read.name: read for read in content.contract.reads}
    checker = _Checker({name: _of_read(read) for name, read in reads.items()})
    checker.names |= {"params": _of_value(spec.params), "now": TIME}
    if spec.subjects:
        row = _of_row(reads[spec.subjects.read])
        checker.names |= {"row": row, "rows": Each(row)}
    for name, let in lets.items():
        if name in spec.let:
            checker.names[name] = checker.check(let.tree, f"logic.let.{name}")
    for card in cards:
        for key, tree in (("when", card.when), ("require", card.require)):
            if tree:
                checker.check(tree, f"logic.cards[{card.position}].{key}", is_condition=True)
    for name, output in outputs.items():
        checker.check(output.tree, f"logic.outputs.{name}")
    return checker.mistakes


def _of_value(value: object) -> Type:
    if isinstance(value, dict):
        return {name: _of_value(each) for name, each in value.items()}
    if isinstance(value, list):
        return Each(_agreed(list(map(_of_value, value))))
    if isinstance(value, bool | str):
        return TRUTH if isinstance(value, bool) else TEXT
    return None if value is None else NUMBER


def _of_row(read: Read) -> Type:
    return {name: _OF_FIELDS.get(spec.type) for name, spec in (read.fields or {}).items()}


def _of_read(read: Read) -> Type:
    found = Each(_of_row(read), many=not read.key)
    for _ in read.index or ():
        found = Each(found, many=False)
    return found


def _agreed(types: Sequence[Type]) -> Type:
    return types[0] if types and all(each == types[0] for each in types) else None


class _Checker:
    def __init__(self, names: Mapping[str, Type]) -> None:
        self.names = dict(names)
        self.mistakes: list[TypeMistake] = []

    def check(self, tree: Node, path: str, *, is_condition: bool = False) -> Type:
        try:
            return self._condition(tree, self.names) if is_condition else self._type(tree, self.names)
        except Mistake as mistake:
            self.mistakes.append(TypeMistake(**mistake.located(path)))
            return None

    def _condition(self, node: Node, names: Mapping[str, Type]) -> Type:
        found = self._type(node, names)
        if found not in (TRUTH, None):
            what = found if isinstance(found, str) else "a list or a row"
            raise Mistake.at(node, f"{node.label} is {what}, not a condition. Compare it with something.")
        return TRUTH

    def _type(self, node: Node, names: Mapping[str, Type]) -> Type:
        match node.kind:
            case "literal":
                return _of_value(node.value)
            case "name":
                return names.get(node.value)
            case "select":
                return self._selected(node, names)
            case "and" | "or":
                return _agreed([self._condition(each, names) for each in node.children])
            case "choice":
                self._condition(node.children[0], names)
                return _agreed([self._type(each, names) for each in node.children[1:]])
            case "loop":
                return self._loop(node, names)
            case "call":
                return self._call(node, names)
        return TRUTH if node.kind == "has" else None

    def _selected(self, node: Node, names: Mapping[str, Type]) -> Type:
        container, key = self._type(node.children[0], names), node.children[1]
        if isinstance(container, Each):
            return container.item
        return container.get(key.value) if isinstance(container, Mapping) and key.kind == "literal" else None

    def _loop(self, node: Node, names: Mapping[str, Type]) -> Type:
        source, body = self._type(node.children[0], names), node.children[1]
        item = source.item if isinstance(source, Each) and source.many else None
        inner = {**names, node.variable: item}
        if node.value == "map":
            return Each(self._type(body, inner))
        self._condition(body, inner)
        return Each(item) if node.value == "filter" else TRUTH

    def _call(self, node: Node, names: Mapping[str, Type]) -> Type:
        if node.value == "!":
            return self._condition(node.children[0], names)
        parts = [self._type(each, names) for each in node.children]
        item = parts[-1].item if parts and isinstance(parts[-1], Each) and parts[-1].many else None
        if node.value in (*_COMPARISONS, "in"):
            _require_alike(node, parts[0], item if node.value == "in" else parts[1])
            return TRUTH
        if node.value in ("*", "/", "%", "sum"):
            for each, found in zip(node.children, [item] if node.value == "sum" else parts, strict=True):
                if found in (TEXT, TRUTH, TIME):
                    verb = "holds" if node.value == "sum" else "is"
                    raise Mistake.at(each, f"{each.label} {verb} {found}, where a number is needed.")
            return NUMBER if item == NUMBER or _agreed(parts) == NUMBER else None
        if node.value in ("+", "-") and NUMBER in parts:
            _require_alike(node, parts[0], parts[-1])
            return _agreed(parts)
        if node.value == "[]":
            return Each(_agreed(parts))
        if node.value in ("min", "max"):
            return item if len(parts) == 1 else _agreed(parts)
        return _OF_FUNCTIONS.get(node.value)


def _require_alike(node: Node, left: Type, right: Type) -> None:
    if isinstance(left, str) and isinstance(right, str) and left != right:
        first, second = node.children
        verb = "holds" if node.value == "in" else "is"
        problem = f"{first.label} is {left} and {second.label} {verb} {right}"
        raise Mistake.at(second, f"{problem}, so the result is unknown for every subject.")
