"""A decision graph as a single-decision app. Each top-level key that the graph computes is an output."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial, reduce
from graphlib import CycleError, TopologicalSorter
from typing import Any, TypeVar

from pydantic import BaseModel

from decisis.core.refusals import Invalid
from decisis.core.shapes import validate
from decisis.importers.draft import Draft
from decisis.importers.faults import Malformed, Untranslatable, translating
from decisis.importers.jdm import schemas
from decisis.importers.jdm.data import Data, field_of, keys_of, kinds_of, list_in, maybe, merged, term_of
from decisis.importers.jdm.endings import cut_off_by, refuse_shared_objects
from decisis.importers.jdm.expressions import Scope
from decisis.importers.jdm.nulls import kept
from decisis.importers.jdm.shapes import Edge, ExpressionContent, Graph, Node, SwitchContent, TableContent
from decisis.importers.jdm.syntax import parse_expression
from decisis.importers.jdm.transforms import transformed
from decisis.importers.terms import FALSE, TEXT, TRUE, Term, all_of, any_of, negation

M = TypeVar("M", bound=BaseModel)

_TRANSFORMS: dict[str, type[TableContent | ExpressionContent]] = {
    "decisionTableNode": TableContent,
    "expressionNode": ExpressionContent,
}
_FOREIGN = {
    "functionNode": "it is JavaScript",
    "decisionNode": "it calls another graph, which is not in this file",
    "customNode": "its code is not in the graph",
}
_LONGEST_CONDITION = 60


def from_jdm(document: Any, title: str) -> Draft:
    return _Translator(validate(Graph, document, "invalid_model"), Draft(title)).draft()


def _content(shape: type[M], node: Node) -> M:
    try:
        return validate(shape, node.content)
    except Invalid as refusal:
        raise Malformed(refusal.message.rstrip(".")) from None


class _Translator:
    def __init__(self, graph: Graph, draft: Draft) -> None:
        self._graph = graph
        self._draft = draft
        self._nodes = {node.id: node for node in graph.nodes}
        self._incoming: dict[str, list[Edge]] = {key: [] for key in self._nodes}
        self._results: dict[str, Data | None] = {}
        self._reached: dict[str, Term] = {}
        self._ancestors: dict[str, set[str]] = {}
        self._dates: set[str] = set()
        self._switches: dict[str, SwitchContent] = {}
        self._branches: dict[tuple[str, str | None], Term] = {}

    def draft(self) -> Draft:
        order = self._order()
        for node in sorted(order, key=lambda node: node.type not in _FOREIGN):
            with translating(node.label, node.place):
                self._translate(node)
        sources = {edge.source_id for edge in self._graph.edges}
        ends = [node.id for node in self._graph.nodes if node in order and node.id not in sources]
        last = self._nodes[ends[-1]]
        with translating(last.label, last.place):
            results: list[tuple[Node, Data]] = []
            for end, outputs in cut_off_by(self._graph, ends, self._switches).items():
                counts = all_of(self._reached[end], *(negation(self._reached[each]) for each in outputs))
                if data := maybe(counts, self._results[end]):
                    results.append((self._nodes[end], data))
            refuse_shared_objects(results)
            self._add_outputs(reduce(merged, (data for _, data in results), None))
        return self._draft

    def _order(self) -> list[Node]:
        """The nodes that the input leads to, and those that they wait for."""
        inputs = [node.id for node in self._graph.nodes if node.type == "inputNode"]
        if len(inputs) != 1 or len(self._nodes) < len(self._graph.nodes):
            raise Invalid(
                "invalid_model", "nodes: a graph needs one input node, and an id of its own for each node."
            )
        neighbours: dict[str, set[str]] = {key: set() for key in self._nodes}
        for position, edge in enumerate(self._graph.edges):
            if strays := {edge.source_id, edge.target_id} - self._nodes.keys():
                raise Invalid("invalid_model", f"edges[{position}]: no node has the id '{min(strays)[:80]}'.")
            self._incoming[edge.target_id].append(edge)
            neighbours[edge.source_id].add(edge.target_id)
            neighbours[edge.target_id].add(edge.source_id)
        joined, waiting = set(inputs), list(inputs)
        while waiting:
            fresh = neighbours[waiting.pop()] - joined
            joined |= fresh
            waiting += fresh
        self._draft.notes += [
            f"{node.place} is not connected, and is left out."
            for node in self._graph.nodes
            if node.id not in joined
        ]
        parents = {
            key: [edge.source_id for edge in edges] for key, edges in self._incoming.items() if key in joined
        }
        try:
            return [self._nodes[key] for key in TopologicalSorter(parents).static_order()]
        except CycleError as error:
            names = [self._nodes[key].label for key in error.args[1]]
            raise Invalid(
                "invalid_model", f"The graph has a cycle: {' → '.join(names)}.", node=names[0]
            ) from None

    def _translate(self, node: Node) -> None:
        if node.type in _FOREIGN:
            raise Untranslatable(_FOREIGN[node.type])
        edges = self._incoming[node.id]
        if not edges and node.type != "inputNode":
            raise Untranslatable("no edge leads to it, so GoRules runs it or not by the order of the edges")
        lives = [self._live(edge) for edge in edges]
        reached = self._reached[node.id] = self._named(
            f"reaches {node.label}", any_of(*lives) if edges else TRUE
        )
        self._ancestors[node.id] = {
            each for edge in edges for each in (edge.source_id, *self._ancestors[edge.source_id])
        }
        # Of several edges, the first has the last word.
        arriving = [
            self._results[edge.source_id]
            if live == any_of(*lives)
            else maybe(live, self._results[edge.source_id])
            for edge, live in zip(edges, lives, strict=True)
        ]
        scope = Scope(
            reduce(merged, reversed(arriving), None),
            partial(self._result_of, node),
            self._draft.let,
            self._dates,
        )
        self._results[node.id] = None if reached == FALSE else self._translators(node)(node, scope)

    def _translators(self, node: Node) -> Callable[[Node, Scope], Data | None]:
        if node.type in _TRANSFORMS:
            return lambda node, scope: transformed(
                node, _content(_TRANSFORMS[node.type], node), scope, self._draft
            )
        known = {"inputNode": self._input, "outputNode": self._output, "switchNode": self._switch}
        if node.type not in known:
            raise Untranslatable(f"'{node.type[:40]}' is not a type of node that is known here")
        return known[node.type]

    def _live(self, edge: Edge) -> Term:
        if edge.source_id not in self._switches:
            return self._reached[edge.source_id]
        return self._branches.get((edge.source_id, edge.source_handle), FALSE)

    def _named(self, label: str, condition: Term) -> Term:
        return condition if len(condition.text) <= _LONGEST_CONDITION else self._draft.let(label, condition)

    def _result_of(self, asking: Node, name: str) -> Data | None:
        named = [node.id for node in self._graph.nodes if node.name == name]
        if len(named) > 1 or not self._ancestors[asking.id].issuperset(named):
            raise Untranslatable(f"'{name}' is not the name of just one node before this one")
        if not named:
            return None
        reached = self._reached[named[0]]
        return maybe(TRUE if reached == self._reached[asking.id] else reached, self._results[named[0]])

    def _input(self, node: Node, _: Scope) -> Data:
        if schema := schemas.schema_of(node.content):
            self._draft.input_contract = schemas.as_contract(schema)
            self._dates.update(schemas.dates_in(schema))
        return schemas.INPUT

    def _output(self, node: Node, scope: Scope) -> Data | None:
        if schemas.schema_of(node.content):
            self._draft.notes.append(f"{node.place}: its schema is left out. See output_contract.")
        return scope.context

    def _switch(self, node: Node, scope: Scope) -> Data | None:
        switch = self._switches[node.id] = _content(SwitchContent, node)
        scope, still_open = replace(scope, recovers=True), self._reached[node.id]
        for number, statement in enumerate(switch.statements, 1):
            holds = TRUE
            if source := statement.condition:
                with translating(node.label, f"{node.place}, branch {number}", source):
                    holds = scope.condition(parse_expression(source))
                    holds = (
                        holds if holds.constant else self._draft.let(f"{node.label} branch {number}", holds)
                    )
            self._branches[node.id, statement.id] = all_of(still_open, holds)
            still_open = all_of(still_open, negation(holds)) if switch.hit_policy == "first" else still_open
        return scope.context

    def _add_outputs(self, result: Data | None) -> None:
        values = {key: term_of(field_of(result, key)) for key in keys_of(result)}
        if result is not None and "list" in kinds_of(result):
            if "result" in values:
                raise Untranslatable("the graph gives a list, or an object with the key 'result'")
            values["result"] = term_of(list_in(result))
            self._draft.notes.append("The graph gives a list, which is the output 'result'.")
        if not values:
            raise Untranslatable("the graph computes nothing")
        for key, value in values.items():
            if value.unordered:
                raise Untranslatable(
                    f"'{key}' depends on the order of an object's keys, which is not kept here"
                )
            self._draft.output(key, kept(value), value if value.kinds == TEXT else None)
