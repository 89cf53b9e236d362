"""Evaluates a syntax tree for many subjects at once. With `tracing` it also keeps what it saw.

A subject's value, steps and notes never depend on which other subjects are evaluated beside it.
"""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import repeat
from operator import attrgetter, is_, is_not
from typing import Any

from decisis.core import codec
from decisis.core.editions import LATEST
from decisis.core.language import guard
from decisis.core.language.absence import or_null
from decisis.core.language.cell_reads import Witness
from decisis.core.language.containers import HAS, SELECT, is_present, set_search
from decisis.core.language.functions import operations_of
from decisis.core.language.fuzzy import DOUBTFUL, SIMILAR, Answers, Likeness
from decisis.core.language.lanes import Lanes, Meter, Notes
from decisis.core.language.macros import run_macro, truths
from decisis.core.language.overloads import SUBJECT_STEPS, Operation
from decisis.core.language.prices import KEY, price_of
from decisis.core.language.syntax import Node
from decisis.core.language.tables.lookups import look_up
from decisis.core.language.tracing import named_null, traced
from decisis.core.language.trail import Trail
from decisis.core.language.values import TOO_COSTLY, Row
from decisis.core.language.vectors import GAPS, Column, Constant, Derived, Rows, gather, scatter, where
from decisis.core.unknown import Unknown

_SCORE_LENGTH = len("0.123")


@dataclass
class Evaluated:
    column: Column
    notes: Notes
    trails: list[Trail] | None


@dataclass
class Environment:
    """What is the same for all subjects: the values of such names, and of the terms made only of them."""

    value_of: Callable[[str], Any]
    witness: Witness
    answers: Answers = field(default_factory=dict)
    meter: Meter = field(default_factory=Meter)
    tracing: bool = False
    operations: Mapping[str, Operation] = field(default_factory=lambda: operations_of(LATEST))
    lets: dict[str, Evaluated] = field(default_factory=dict)
    hoisted: dict[Node, Evaluated] = field(default_factory=dict)


class Evaluator:
    def __init__(
        self, environment: Environment, size: int, columns: Mapping[str, Callable[[], Column]]
    ) -> None:
        """`columns` makes the names that differ between the subjects."""
        self._environment = environment
        self._size = size
        self._columns = columns
        self._lets: dict[str, Evaluated] = {}

    def varies(self, node: Node) -> bool:
        return any(name in self._columns or name in self._lets for name in node.names)

    def define(self, name: str, node: Node, known: Evaluated | None = None) -> Evaluated:
        """Give a `let` its value. Those that it uses must be defined before."""
        varies = self.varies(node)
        lets = self._lets if varies else self._environment.lets
        if name not in lets:
            lets[name] = known or (self.run(node) if varies else self._once(node))
        return lets[name]

    def run(self, node: Node) -> Evaluated:
        return self._budgeted(node, self._size, frozenset([*self._columns, *self._lets]), self._evaluate)

    def _once(self, node: Node) -> Evaluated:
        if node not in self._environment.hoisted:
            self._environment.hoisted[node] = self._budgeted(node, 1, frozenset(), self._compute)
        return self._environment.hoisted[node]

    def _budgeted(
        self, node: Node, size: int, varying: frozenset[str], evaluate: Callable[[Node, Lanes], Column]
    ) -> Evaluated:
        trails = [Trail() for _ in range(size)] if self._environment.tracing else None
        lanes = Lanes(size, Notes(), self._environment.meter, varying, trails)
        lanes.meter.spend(node.size * size)
        column, notes = evaluate(node, lanes), lanes.notes
        if over := [subject for subject, steps in notes.spent.items() if steps > SUBJECT_STEPS]:
            # How far such a subject came depends on its neighbours, so nothing of it is kept.
            column = Column(column.values.copy())
            for subject in over:
                column.values[subject] = TOO_COSTLY
                notes.confidence.pop(subject, None)
                notes.doubts.pop(subject, None)
                if trails:
                    trails[subject] = Trail()
        notes.spent.clear()
        return Evaluated(column, notes, trails)

    def _evaluate(self, node: Node, lanes: Lanes) -> Column:
        if not lanes.size:
            return Column([])
        if node.kind == "literal":
            return Constant(node.value, lanes.size)
        if not lanes.varying or not node.names.isdisjoint(lanes.varying):
            return self._compute(node, lanes)
        once = self._once(node)
        lanes.borrow(once.notes, repeat(0))
        if lanes.trails and once.trails:
            for trail in lanes.trails:
                trail.absorb(once.trails[0])
        return Constant(once.column.at(0), lanes.size)

    def _compute(self, node: Node, lanes: Lanes) -> Column:
        guard.check()
        match node.kind:
            case "literal":
                column: Column = Constant(node.value, lanes.size)
            case "name":
                column = self._name(node.value, lanes)
            case "select" | "has":
                column = self._select(node, lanes)
            case "optional":
                column = self._optional(node, lanes)
            case "table":
                column = look_up(node.value, lanes, self._evaluate, self._environment.operations)
            case "call":
                column = self._call(node, lanes)
            case "and" | "or":
                column = self._connect(node, lanes)
            case "choice":
                column = self._choose(node, lanes)
            case "loop":
                column = self._loop(node, self._evaluate(node.children[0], lanes), lanes)
        return traced(node, column, lanes.trails) if lanes.trails else column

    def _name(self, name: str, lanes: Lanes) -> Column:
        if variable := lanes.variable(name):
            return variable
        if name in self._columns:
            column = self._columns[name]()
            if isinstance(column, Derived):
                self._environment.witness.rate_origin(lanes, column)
        elif let := self._lets.get(name) or self._environment.lets.get(name):
            column = let.column
            _borrow_let(let, lanes)
        else:
            return Constant(self._environment.value_of(name), lanes.size)
        return column.take(lanes.subjects) if lanes.parent else column

    def _select(self, node: Node, lanes: Lanes) -> Column:
        arguments = self._container_and_key(node, lanes)
        cells = self._field(*arguments)
        if node.kind == "select":
            return cells or named_null(node, self._apply("select", SELECT, arguments), arguments, lanes)
        return self._presence(cells, lanes.size) if cells else self._apply("has", HAS, arguments)

    def _optional(self, node: Node, lanes: Lanes) -> Column:
        arguments = self._container_and_key(node, lanes)
        return or_null(self._field(*arguments) or self._apply("select", SELECT, arguments), arguments)

    def _container_and_key(self, node: Node, lanes: Lanes) -> list[Column]:
        containers, keys = (self._evaluate(child, lanes) for child in node.children)
        if lanes.meter.counts_all_work and keys.has_long_text:
            [keys] = lanes.pay(KEY, [keys])
        self._environment.witness.saw(lanes, containers, keys)
        return [containers, keys]

    def _field(self, containers: Column, keys: Column) -> Column | None:
        """One named field of rows of one sheet, without a call for each."""
        if not (isinstance(keys, Constant) and type(keys.value) is str and containers.kinds == {Row}):
            return None
        if isinstance(containers, Rows):
            return containers.field(keys.value)
        sheet, *others = set(map(attrgetter("sheet"), containers.values))
        if others:
            return None
        cells = sheet.cells(keys.value)
        return Column([cells[row.position] for row in containers.values])

    def _presence(self, cells: Column, size: int) -> Column:
        present: list[Any] = [True] * size
        scatter(present, cells.gaps, map(is_present, gather(cells.values, cells.gaps)))
        return Column(present)

    def _call(self, node: Node, lanes: Lanes) -> Column:
        arguments = [self._evaluate(child, lanes) for child in node.children]
        if not arguments:
            return Constant(self._environment.operations[node.value](), lanes.size)
        return named_null(node, self._operate(node, arguments, lanes), arguments, lanes)

    def _operate(self, node: Node, arguments: list[Column], lanes: Lanes) -> Column:
        operation, counts_all_work = self._environment.operations[node.value], lanes.meter.counts_all_work
        if node.value == "in" and isinstance(items := arguments[1], Constant) and type(items.value) is list:
            lanes.meter.spend_uncounted(len(items.value))
            if search := set_search(items.value):
                paying = counts_all_work and arguments[0].has_long_text
                return self._search(
                    search, (lanes.pay(KEY, arguments[:1]) if paying else arguments)[0], items
                )
        price = price_of(node.value, counts_all_work)
        if not (price and price.applies_to(arguments)):
            return self._apply(node.value, operation, arguments)
        arguments = lanes.pay(price, arguments)
        if operation is SIMILAR:
            return self._similar(arguments, lanes)
        if price.preparation and not isinstance(arguments[-1], Constant):
            return operation.in_turns(arguments)
        return self._apply(node.value, operation, arguments, priced=True)

    def _apply(
        self, name: str, operation: Operation, arguments: list[Column], *, priced: bool = False
    ) -> Column:
        return operation.over(arguments, priced=priced)

    def _search(self, search: Operation, values: Column, items: Constant) -> Column:
        return search.over([values])

    def _loop(self, node: Node, containers: Column, lanes: Lanes) -> Column:
        return run_macro(node, containers, lanes, self._evaluate)

    def _similar(self, arguments: list[Column], lanes: Lanes) -> Column:
        results = _likenesses(arguments)
        for lane, likeness in enumerate(results):
            if type(likeness) is not Likeness:
                continue
            same, confidence, subject = likeness.same, likeness.score, lanes.subjects[lane]
            if same is None and likeness.pair in self._environment.answers:
                same, confidence = self._environment.answers[likeness.pair]
                lanes.notes.adjudicated.add(subject)
                lanes.notes.lower(subject, confidence)
            elif same is None:
                written = (arguments[0].at(lane), arguments[1].at(lane))
                lanes.notes.doubts.setdefault(subject, {}).setdefault(likeness.pair, written)
            elif same:
                lanes.notes.lower(subject, confidence)
            results[lane] = DOUBTFUL if same is None else same
            if lanes.trails:
                lanes.trails[lane].note("the similarity", codec.plain(likeness.score)[:_SCORE_LENGTH])
        return Column(results)

    def _connect(self, node: Node, lanes: Lanes) -> Column:
        """A term is evaluated only in the lanes that the terms before it left open."""
        decisive = node.kind == "or"
        result = truths(self._evaluate(node.children[0], lanes))
        for term in node.children[1:]:
            before, values = result, result.values.copy()
            open_lanes = where(map(is_not, values, repeat(decisive)))
            scatter(values, open_lanes, truths(self._evaluate(term, lanes.narrowed(open_lanes))).values)
            for lane in before.gaps:
                if values[lane] is not decisive:
                    values[lane] = before.values[lane]
            result = Column(values)
        return result

    def _choose(self, node: Node, lanes: Lanes) -> Column:
        test, *branches = node.children
        tested = self._evaluate(test, lanes)
        tests = named_null(node, truths(tested), [tested], lanes).values
        values = tests.copy()
        for branch, wanted in zip(branches, (True, False), strict=True):
            picks = where(map(is_, tests, repeat(wanted)))
            scatter(values, picks, self._evaluate(branch, lanes.narrowed(picks)).values)
        return Column(values)


def _borrow_let(let: Evaluated, lanes: Lanes) -> None:
    if let.notes.worth_borrowing:
        lanes.borrow(let.notes, lanes.subjects)
    if lanes.trails and let.trails:
        for trail, subject in zip(lanes.trails, lanes.subjects, strict=True):
            trail.absorb(let.trails[subject], terms=type(let.column.at(subject)) in (bool, Unknown))


def _likenesses(arguments: Sequence[Column]) -> list[Any]:
    """Names repeat, so each distinct pair is scored once."""
    a, b, *thresholds = arguments
    if not (a.kinds | b.kinds <= GAPS | {str} and all(isinstance(each, Constant) for each in thresholds)):
        return SIMILAR.over(arguments, priced=True).values
    limits = [each.at(0) for each in thresholds]
    pairs = list(zip(a.values, b.values, strict=True))
    scores = {pair: SIMILAR(*pair, *limits) for pair in set(pairs)}
    return [scores[pair] for pair in pairs]
