"""A DMN decision table as a table of ours."""

from collections.abc import Callable
from typing import Any, TypeVar

from decisis.core import codec
from decisis.core.content.tables import MAX_COLUMNS, MAX_ROWS
from decisis.importers import terms
from decisis.importers.dmn import feel
from decisis.importers.dmn.feel import Scope, Value
from decisis.importers.dmn.feel_values import DATE, DATE_TIME, TIME, as_output, typed
from decisis.importers.dmn.item_types import ItemTypes, listed_tests
from decisis.importers.dmn.xml_tree import Element
from decisis.importers.draft import Draft, unused
from decisis.importers.faults import Malformed, Untranslatable, translating
from decisis.importers.terms import ANY, LIST, NULL, NUMBER, OBJECT, Term

T = TypeVar("T")

_HITS = {
    "UNIQUE": "unique",
    "FIRST": "first",
    "ANY": "any",
    "PRIORITY": "priority",
    "COLLECT": "collect",
    "RULE ORDER": "collect",
    "OUTPUT ORDER": "output_order",
}
_UNRANKED = {"priority": "first", "output_order": "collect"}
_AGGREGATES = ("SUM", "MIN", "MAX", "COUNT")


def feel_text(element: Element) -> str:
    language = element.get("expressionLanguage")
    if language and "feel" not in language.lower():
        raise Untranslatable(f"it is written in {language[:60]}, not in FEEL")
    return element.text_at("text")


class TableTranslator:
    def __init__(self, element: Element, scope: Scope, types: ItemTypes, node: str, place: str) -> None:
        self._element = element
        self._scope = scope
        self._types = types
        self._node = node
        self._place = place
        self._outputs = element.all("output")
        self._cells: dict[tuple[int, str], Any] = {}

    def value(self, draft: Draft, label: str, type_name: str) -> Value:
        """Add the table to the draft. `type_name` is that of the decision which it gives."""
        element, rules = self._element, self._element.all("rule")
        policy, aggregate = element.get("hitPolicy", "UNIQUE").replace("_", " "), element.get("aggregation")
        if policy not in _HITS or aggregate not in ("", *_AGGREGATES):
            raise Malformed(f"'{f'{policy} {aggregate}'.strip()[:40]}' is no hit policy")
        if not self._outputs:
            raise Malformed("the table has no output")
        if len(rules) > MAX_ROWS or len(element.all("input")) + len(self._outputs) > MAX_COLUMNS:
            raise Untranslatable(f"a table has at most {MAX_ROWS:,} rows and {MAX_COLUMNS} columns")
        hit, aggregate = _HITS[policy], aggregate.lower() if policy == "COLLECT" else ""
        collects = hit in ("collect", "output_order") and not aggregate
        inputs = self._inputs()
        tests, results = self._rules(rules, [value for _, value in inputs])
        outputs = self._output_columns(hit, type_name)
        if not any(isinstance(each, dict) for each in outputs):
            hit = _UNRANKED.get(hit, hit)
        table: dict[str, Any] = {"hit": hit, **({"aggregate": aggregate} if aggregate else {})}
        spelt: Callable[[Term], Term] = as_output if collects or len(outputs) > 1 else lambda term: term
        rows = [
            [*own, *(terms.as_cell(spelt(each)) for each in given)]
            for own, given in zip(tests, results, strict=True)
        ]
        table |= {"inputs": [column for column, _ in inputs], "outputs": outputs, "rows": rows}
        defaults = [self._expression(each.first("defaultOutputEntry"), "default") for each in self._outputs]
        if any(each != NULL for each in defaults):
            cells = [terms.as_cell(spelt(each)) for each in defaults]
            table["default"] = cells if len(cells) > 1 or collects else cells[0]
        elif policy == "COLLECT" and aggregate in ("", "count"):
            table["default"] = 0 if aggregate else []
        if not rules:
            return Value(NULL)
        kinds = [frozenset().union(*(each.kinds for each in column)) for column in zip(*results, strict=True)]
        name = draft.table(label, table)
        if len(outputs) == 1 or collects or aggregate:
            return Value(Term(name, LIST if collects else NUMBER if aggregate == "count" else kinds[0]))
        names = [each.get("name") for each in self._outputs]
        return Value(
            Term(name, OBJECT), {each: _reader(each, own) for each, own in zip(names, kinds, strict=True)}
        )

    def _at(self, element: Element, where: str, translate: Callable[[str], T]) -> T:
        with translating(
            self._node, f"{self._place}, {where} (line {element.line})", element.text_at("text")
        ):
            return translate(feel_text(element))

    def _expression(self, element: Element | None, where: str) -> Term:
        if element is None:
            return NULL
        return self._at(
            element, where, lambda text: feel.expression(text, self._scope).term if text else NULL
        )

    def _inputs(self) -> list[tuple[dict[str, Any], Value]]:
        inputs: list[tuple[dict[str, Any], Value]] = []
        for number, element in enumerate(self._element.all("input"), 1):
            if (tested := element.first("inputExpression")) is None:
                raise Malformed(f"input {number} has no expression")
            value = self._at(tested, f"input {number}", lambda text: feel.expression(text, self._scope))
            if value.term.kinds == ANY and (kinds := self._types.kinds(tested.get("typeRef"))) in (
                DATE,
                DATE_TIME,
                TIME,
            ):
                value = Value(typed(value.term, kinds))
            label = " ".join((element.get("label") or tested.text_at("text")).split())[:100] or "input"
            column: dict[str, Any] = {"name": unused(label, [each["name"] for each, _ in inputs], " ")}
            column["value"] = value.term.text
            if (listed := element.first("inputValues")) and listed.text_at("text") not in ("", "-"):
                column["values"] = self._at(listed, f"input {number}", lambda text: self._domain(text, value))  # noqa: B023
            inputs.append((column, value))
        return inputs

    def _domain(self, source: str, tested: Value) -> list[Any] | str:
        return _constants(source) or feel.unary_tests(source, self._scope, tested)

    def _rules(self, rules: list[Element], inputs: list[Value]) -> tuple[list[list[Any]], list[list[Term]]]:
        tests, results = [], []
        for number, rule in enumerate(rules, 1):
            entries, given = rule.all("inputEntry"), rule.all("outputEntry")
            if len(entries) != len(inputs) or len(given) != len(self._outputs):
                raise Malformed(f"rule {number} (line {rule.line}) does not have one entry for each column")
            cells = [
                self._cell(column, entry, f"rule {number}", inputs[column] if column < len(inputs) else None)
                for column, entry in enumerate([*entries, *given])
            ]
            tests.append(cells[: len(inputs)])
            results.append(cells[len(inputs) :])
        return tests, results

    def _cell(self, column: int, entry: Element, where: str, tested: Value | None) -> Any:
        key = (column, entry.get("expressionLanguage") + entry.text_at("text"))
        if key not in self._cells and tested is None:
            self._cells[key] = self._expression(entry, where)
        elif key not in self._cells and tested is not None:
            self._cells[key] = self._at(
                entry, where, lambda text: feel.unary_tests(text, self._scope, tested)
            )
        return self._cells[key]

    def _output_columns(self, hit: str, type_name: str) -> list[Any]:
        columns: list[Any] = []
        for element in self._outputs:
            name, single = element.get("name"), len(self._outputs) == 1
            if not (name or single):
                raise Malformed("an output has no name")
            listed = element.text_at("outputValues", "text") or self._types.allowed(element.get("typeRef"))
            listed = listed or self._types.allowed(type_name, None if single else name)
            name = name or self._element.get("outputLabel")[:100] or "result"
            if hit not in _UNRANKED or not listed:
                columns.append(name)
                continue
            with translating(self._node, f"{self._place}, output '{name}'", listed):
                if not (values := _constants(listed)):
                    raise Untranslatable("the values that rank the rules must be listed one by one")
            columns.append({"name": name, "values": values})
        return columns


def _reader(name: str, kinds: terms.Kinds) -> Callable[[Term], Value]:
    """In a map, a date is kept as its text."""
    known = kinds - NULL.kinds
    return lambda table: Value(typed(terms.select(table, name), known if len(known) == 1 else ANY))


def _constants(source: str) -> list[Any] | None:
    if source.lstrip().startswith("not"):
        return None
    ends = [end if len(test) == 1 and not how else None for test in listed_tests(source) for how, end in test]
    if not all(end and end.constant for end in ends):
        return None
    values = [end.text if str(end.value)[:1] in ("'", '"') else end.value for end in ends if end]
    decoded: list[Any] = codec.decode_stored(codec.encode(values))
    return decoded
