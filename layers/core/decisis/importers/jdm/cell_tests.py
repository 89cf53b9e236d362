"""The conditions of a table's rows as columns of tests. Each value that a row compares gets a column."""

from collections.abc import Iterator
from typing import Any, NamedTuple

from decisis.importers import terms
from decisis.importers.draft import unused
from decisis.importers.jdm.expressions import Scope
from decisis.importers.jdm.nulls import chosen, kept, soft, sure
from decisis.importers.jdm.syntax import Syntax
from decisis.importers.terms import BOOLEAN, LIST, NOTHING, NULL, NUMBER, OBJECT, TEXT, TRUE, Term, all_of

_SINGLE = NUMBER | TEXT | BOOLEAN | NOTHING
_READS = ("name", "member")
_FLIPPED = {"<": ">", "<=": ">=", ">": "<", ">=": "<=", "==": "==", "!=": "!="}


class Check(NamedTuple):
    """One cell: a test of a value, under the label of the column that it came from."""

    value: Term
    cell: str
    kinds: terms.Kinds
    """Those that the test can judge without leniency."""
    label: str = ""
    strict: bool = False
    """Only a value of those kinds passes."""


class _Alternative(NamedTuple):
    subject: Syntax
    text: str
    kinds: terms.Kinds
    raises: bool = False
    """For a value that is no number."""
    takes_others: bool = False
    """A value that is no number can pass."""
    takes_null: bool = False


def checks_of(tree: Syntax, scope: Scope) -> Iterator[Check]:
    """A row matches where all pass."""
    if tree.kind == "binary" and tree.value == "and":
        for part in tree.parts:
            yield from checks_of(part, scope)
    elif check := _as_test(tree, scope):
        yield check
        if check.cell.startswith("not(") and check.value.kinds & (LIST | OBJECT):
            kind = terms.call("type", TEXT, soft(check.value))
            yield Check(kind, "not('list', 'object')", TEXT, _type_label(kind))
    elif tree.kind in _READS:
        yield from _as_truth(scope.operand(tree), wanted=True)
    elif tree.kind == "prefix" and tree.value == "not" and tree.parts[0].kind in _READS:
        yield from _as_truth(scope.operand(tree.parts[0]), wanted=False)
    else:
        yield from as_checks(scope.condition(tree))


def _as_truth(value: Term, wanted: bool) -> Iterator[Check]:
    yield from as_checks(all_of(*value.needs))
    yield Check(sure(value), str(wanted).lower(), BOOLEAN)


def as_checks(condition: Term) -> Iterator[Check]:
    if condition.head == "!":
        yield Check(condition.parts[0], "false", BOOLEAN)
    elif condition.head == "&&":
        for part in condition.parts:
            yield from as_checks(part)
    elif condition.head == "==" and condition.parts[0].head == "type" and condition.parts[1].constant:
        kind, name = condition.parts
        yield Check(kind, name.text, TEXT, _type_label(kind))
    elif condition != TRUE:
        yield Check(condition, "true", BOOLEAN)


def _type_label(kind: Term) -> str:
    return f"Type of {kind.parts[0].text.removeprefix('input.')}"


def _as_test(tree: Syntax, scope: Scope) -> Check | None:
    """The condition as a test of one value, where a lenient table judges it just as ZEN does."""
    if not (found := _alternatives(tree, scope)) or any(each.subject != found[0].subject for each in found):
        return None
    value = scope.compared(found[0].subject)
    raising = [at for at, each in enumerate(found) if each.raises]
    if raising and not value.kinds <= NUMBER and any(each.takes_others for each in found[raising[0] :]):
        return None
    if (
        "timestamp" in value.kinds
        or value.head == "type of"
        or (value.needs and any(each.takes_null for each in found))
    ):
        return None
    kinds = frozenset.intersection(*(each.kinds for each in found))
    return Check(
        chosen(all_of(*value.needs), sure(value), NULL),
        ", ".join(each.text for each in found),
        kinds,
        strict=not any(each.takes_others for each in found),
    )


def _alternatives(tree: Syntax, scope: Scope) -> list[_Alternative] | None:
    if tree.kind != "binary":
        return None
    operator, (subject, other) = tree.value, tree.parts
    if operator == "or":
        left, right = _alternatives(subject, scope), _alternatives(other, scope)
        both = left + right if left and right else []
        # `not(…)` stands around a whole cell.
        return None if any(each.text.startswith("not(") for each in both) else both
    if operator in ("in", "not in") and other.kind in ("list", "interval"):
        return _members(subject, other, operator == "not in", scope)
    if operator not in _FLIPPED:
        return None
    if subject.kind == "literal":
        operator, subject, other = _FLIPPED[operator], other, subject
    is_equality = operator in ("==", "!=")
    if (end := _end(other, scope, _SINGLE if is_equality else NUMBER)) is None:
        return None
    if is_equality:
        return [_equality(subject, end, operator)]
    return [_Alternative(subject, f"{operator} {end.text}", NUMBER, raises=True)]


def _equality(subject: Syntax, end: Term, operator: str = "==") -> _Alternative:
    differs = operator == "!="
    text = f"!= {end.text}" if differs else end.at(terms.OR)
    return _Alternative(
        subject, text, end.kinds, False, differs or end.kinds != NUMBER, differs or "null" in end.kinds
    )


def _members(subject: Syntax, container: Syntax, negated: bool, scope: Scope) -> list[_Alternative] | None:
    is_range = container.kind == "interval"
    found = [_end(each, scope, NUMBER if is_range else _SINGLE) for each in container.parts]
    ends = [each for each in found if each]
    if not ends or len(ends) < len(found):
        return None
    if not is_range:
        if not negated:
            return [_equality(subject, end) for end in ends]
        kinds = frozenset.intersection(*(end.kinds for end in ends))
        return [
            _Alternative(
                subject, f"not({', '.join(end.at(terms.OR) for end in ends)})", kinds, False, True, True
            )
        ]
    (low, high), (closed_below, closed_above) = ends, container.value
    inside = f"{'[' if closed_below else '('}{low.text}..{high.text}{']' if closed_above else ')'}"
    outside = f"{'<' if closed_below else '<='} {low.text}, {'>' if closed_above else '>='} {high.text}"
    return [_Alternative(subject, outside if negated else inside, NUMBER, True)]


def _end(tree: Syntax, scope: Scope, kinds: terms.Kinds) -> Term | None:
    end = scope.compared(tree)
    return kept(end) if end.kinds <= kinds and not end.needs and not end.fallible else None


class Columns:
    """The input columns of a table, as its rows call for them."""

    def __init__(self) -> None:
        self._columns: dict[tuple[str, int], str] = {}
        self._rows: list[dict[tuple[str, int], str]] = []
        self.lenient = False

    def __len__(self) -> int:
        return len(self._columns)

    def add(self, checks: list[Check]) -> None:
        row: dict[tuple[str, int], str] = {}
        for check in checks:
            self.lenient |= (
                not (check.value.kinds <= check.kinds and len(check.kinds) == 1) or check.value.may_miss
            )
            value, turn = soft(check.value).text, 0
            if both := (value, 0) in row and _as_range(row[value, 0], check.cell):
                row[value, 0] = both
                continue
            while (value, turn) in row:
                turn += 1
            row[value, turn] = check.cell
            if (value, turn) not in self._columns:
                label = check.label or value.removeprefix("input.")
                short = label if len(label) <= 40 else "Condition"
                self._columns[value, turn] = unused(short, self._columns.values(), " ")
        self._rows.append(row)

    def inputs(self) -> list[dict[str, str]]:
        return [{"name": name, "value": value} for (value, _), name in self._columns.items()]

    def cells(self) -> list[list[Any]]:
        return [[row.get(column, "-") for column in self._columns] for row in self._rows]


def _as_range(one: str, other: str) -> str | None:
    """`> 1` and `<= 3` as `(1..3]`."""
    lower, upper = sorted([one, other], reverse=True)
    if lower[0] != ">" or upper[0] != "<" or "," in lower + upper:
        return None
    (above, low), (below, high) = lower.split(" ", 1), upper.split(" ", 1)
    return f"{'[' if above == '>=' else '('}{low}..{high}{']' if below == '<=' else ')'}"
