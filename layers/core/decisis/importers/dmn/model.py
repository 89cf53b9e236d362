"""A DMN model as a single-decision app: input data are keys of `input`, and each decision is an output."""

from collections.abc import Mapping
from graphlib import CycleError, TopologicalSorter

from decisis.core.refusals import Invalid
from decisis.importers import terms
from decisis.importers.dmn import feel
from decisis.importers.dmn.feel import Function, Scope, Value
from decisis.importers.dmn.feel_values import as_output
from decisis.importers.dmn.item_types import ItemTypes
from decisis.importers.dmn.tables import TableTranslator, feel_text
from decisis.importers.dmn.xml_tree import Element, read_xml
from decisis.importers.draft import Draft
from decisis.importers.faults import Malformed, Untranslatable, translating
from decisis.importers.terms import ATOM, NULL, OBJECT, TEXT, Term

_INPUT = Term("input", OBJECT)
_NODES = {"inputData": "input", "decision": "decision", "businessKnowledgeModel": "knowledge model"}
_REQUIREMENTS = ("informationRequirement", "knowledgeRequirement")
_NOT_LOGIC = (
    *_REQUIREMENTS,
    *("authorityRequirement", "description", "extensionElements", "question", "allowedAnswers", "variable"),
    *("formalParameter", "parameter", "supportedObjective", "impactedPerformanceIndicator", "decisionMaker"),
    *("decisionOwner", "usingProcess", "usingTask"),
)
_MOST_NODES = 1000
_MOST_CALLS = 2000


def from_dmn(data: bytes, file_name: str, title: str) -> Draft:
    model = read_xml(data, file_name)
    if model.tag != "definitions" or not model.first("decision"):
        raise Invalid("invalid_model", f"{file_name} is XML, but not a DMN model with a decision.")
    return _Translator(model, Draft(model.get("name") or title)).draft()


class _Translator:
    def __init__(self, model: Element, draft: Draft) -> None:
        self._model = model
        self._draft = draft
        self._types = ItemTypes(model)
        nodes = [each for each in model.children if each.tag in _NODES]
        self._nodes = {
            each.get("id") or f"line {each.line} {number}": each for number, each in enumerate(nodes)
        }
        self._done: dict[str, Value | Function] = {}
        self._calls = 0
        # Camunda's input data are only drawn. Its decisions read any variable that they name.
        self._declares_inputs = any(each.first("variable") for each in model.all("inputData"))
        if len(nodes) > _MOST_NODES:
            raise Invalid(
                Untranslatable.reason, f"The model has more than the limit of {_MOST_NODES:,} nodes."
            )
        if len(nodes) > len(self._nodes):
            raise Invalid("invalid_model", "Two nodes of the model have the same id.")

    def draft(self) -> Draft:
        required = {key: self._required(node) for key, node in self._nodes.items()}
        try:
            order = list(TopologicalSorter(required).static_order())
        except CycleError as error:
            names = [self._nodes[key].get("name") for key in error.args[1][::-1]]
            message = f"'{names[0]}' requires itself: {' → '.join(names)}."
            raise Invalid(Untranslatable.reason, message, node=names[0]) from None
        for key in order:
            node = self._nodes[key]
            with translating(node.get("name"), _place(node)):
                self._done[key] = self._translated(node, self._scope(required[key]))
        for key, node in self._nodes.items():
            if node.tag == "decision" and isinstance(value := self._done[key], Value):
                with translating(name := _name(node), _place(node)):
                    if name in self._draft.outputs:
                        raise Malformed("another decision has the same name")
                    term = as_output(value.term)
                    self._draft.output(name, term, term if term.kinds == TEXT else None)
        return self._draft

    def _required(self, node: Element) -> list[str]:
        links = [link for tag in _REQUIREMENTS for each in node.all(tag) for link in each.children]
        keys = [link.get("href").rpartition("#")[2] for link in links if link.get("href")]
        with translating(node.get("name"), _place(node)):
            if strays := [key for key in keys if key not in self._nodes]:
                raise Untranslatable(f"it requires '{strays[0][:80]}', which is not a node of this file")
        return keys

    def _scope(self, required: list[str]) -> Scope:
        names: dict[str, Value | Function] = {}
        for key in required:
            node = self._nodes[key]
            if node.tag != "inputData" or self._declares_inputs:
                # Camunda knows a decision's result by its id, and a table's single output by its name.
                table = node.first("decisionTable")
                outputs = [each.get("name") for each in table.all("output")] if table else []
                aliases = [] if self._declares_inputs else [key, *(outputs if len(outputs) == 1 else ())]
                names |= dict.fromkeys(
                    filter(None, [*aliases, node.get("name"), _variable(node).get("name")]), self._done[key]
                )
        return Scope(names, None if self._declares_inputs else lambda name: Value(terms.select(_INPUT, name)))

    def _translated(self, node: Element, scope: Scope) -> Value | Function:
        name, type_name = _name(node), _variable(node).get("typeRef")
        if node.tag == "inputData":
            value = self._types.read(type_name, terms.select(_INPUT, name))
            return value if value.term.level == ATOM else self._named(name, value)
        if node.tag == "decision":
            value = self._named(name, self._logic(node, scope, node, name))
            return Value(value.term, value.components or self._types.components(type_name))
        if (logic := node.first("encapsulatedLogic")) is None or logic.get("kind", "FEEL") != "FEEL":
            raise Untranslatable("its logic is not written in FEEL")
        parameters = {each.get("name"): each.get("typeRef") for each in logic.all("formalParameter")}

        def apply(arguments: Mapping[str, Value]) -> Value:
            self._calls += 1
            if self._calls > _MOST_CALLS:
                raise Untranslatable(f"knowledge models are invoked more than {_MOST_CALLS:,} times")
            bound = {
                name: self._argument(name, own_type, arguments.get(name, Value(NULL)))
                for name, own_type in parameters.items()
            }
            return self._logic(logic, scope.extended(bound), node, name)

        return Function(list(parameters), apply)

    def _argument(self, name: str, type_name: str, value: Value) -> Value:
        value = Value(value.term, value.components or self._types.components(type_name))
        return value if value.term.level == ATOM and len(value.term.text) < 60 else self._named(name, value)

    def _named(self, label: str, value: Value) -> Value:
        if value.term.text in self._draft.tables or value.term.constant:
            return value
        return Value(self._draft.let(label, value.term), value.components)

    def _logic(self, holder: Element, scope: Scope, node: Element, label: str) -> Value:
        """The boxed expression inside `holder`, which belongs to `node`."""
        logic = next((each for each in holder.children if each.tag not in _NOT_LOGIC), None)
        if logic is None:
            raise Untranslatable("it has no logic, so a person decides it")
        if logic.tag == "literalExpression":
            with translating(node.get("name"), _place(node), logic.text_at("text")):
                return feel.expression(feel_text(logic), scope)
        if logic.tag == "decisionTable":
            translator = TableTranslator(logic, scope, self._types, node.get("name"), _place(node))
            return translator.value(self._draft, label, _variable(node).get("typeRef"))
        if logic.tag == "invocation":
            return self._invocation(logic, scope, node)
        if logic.tag == "context":
            return self._context(logic, scope, node, label)
        raise Untranslatable(f"a boxed {logic.tag[:40]} belongs to level 3 of DMN")

    def _invocation(self, logic: Element, scope: Scope, node: Element) -> Value:
        called = logic.text_at("literalExpression", "text")
        if not isinstance(function := scope.names.get(called), Function):
            raise Untranslatable(f"it invokes '{called[:80]}', which is no knowledge model that it requires")
        arguments = {}
        for binding in logic.all("binding"):
            name = parameter.get("name") if (parameter := binding.first("parameter")) else ""
            if name not in function.parameters:
                raise Malformed(f"'{called}' has no parameter '{name[:80]}'")
            if len(binding.children) > 1:
                arguments[name] = self._logic(binding, scope, node, name)
        return function.apply(arguments)

    def _context(self, logic: Element, scope: Scope, node: Element, label: str) -> Value:
        entries: dict[str, Value] = {}
        for entry in logic.all("contextEntry"):
            name = _variable(entry).get("name")
            value = self._logic(entry, scope.extended(entries), node, name or label)
            if not name:
                return value
            entries[name] = self._named(name, value)
        return feel.structure(entries)


def _variable(node: Element) -> Element:
    return node.first("variable") or Element("variable", {}, node.line)


def _name(node: Element) -> str:
    return node.get("name") or _variable(node).get("name") or node.get("id")


def _place(node: Element) -> str:
    return f"The {_NODES[node.tag]} '{_name(node)[:80]}' (line {node.line})"
