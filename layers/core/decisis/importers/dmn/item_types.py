"""The types of a model, as far as they bear on a translation: components, dates and allowed values."""

from collections.abc import Callable
from functools import partial

from decisis.importers import terms
from decisis.importers.dmn.feel import Parser, Scope, Value, passes
from decisis.importers.dmn.feel_values import DATE, DATE_TIME, DURATION, MONTHS, TIME, typed
from decisis.importers.dmn.xml_tree import Element
from decisis.importers.terms import ANY, BOOLEAN, LIST, NULL, NUMBER, OBJECT, TEXT, Kinds, Term

_KINDS: dict[str, Kinds] = {
    **dict.fromkeys(("number", "integer", "long", "double", "decimal"), NUMBER),
    **dict.fromkeys(("datetime", "dateandtime"), DATE_TIME),
    **dict.fromkeys(("daytimeduration", "daysandtimeduration"), DURATION),
    **dict.fromkeys(("yearmonthduration", "yearsandmonthsduration"), MONTHS),
    "string": TEXT,
    "boolean": BOOLEAN,
    "date": DATE,
    "time": TIME,
}
_LONGEST_CHAIN = 20


class ItemTypes:
    def __init__(self, model: Element) -> None:
        self._definitions = {each.get("name"): each for each in model.all("itemDefinition")}

    def _chain(self, start: str | Element) -> tuple[list[Element], Kinds]:
        """The definitions that a type goes back through, and the built-in type at their end."""
        chain = [start] if isinstance(start, Element) else []
        name = start.text_at("typeRef") if isinstance(start, Element) else start
        # DMN 1.1 writes a namespace's prefix before the name.
        while (found := self._definitions.get(name := name.rpartition(":")[2])) and len(
            chain
        ) < _LONGEST_CHAIN:
            chain.append(found)
            name = found.text_at("typeRef")
        if any(each.get("isCollection") == "true" for each in chain):
            return chain, LIST
        structured = chain and chain[-1].first("itemComponent")
        return chain, OBJECT if structured else _KINDS.get(name.lower().replace(" ", ""), ANY)

    def kinds(self, type_name: str) -> Kinds:
        return self._chain(type_name)[1]

    def allowed(self, type_name: str, component: str | None = None) -> str:
        """The unary tests that list a type's values, or those of one of its components."""
        chain, _ = self._chain(type_name)
        if component is not None:
            own = (
                [each for each in chain[-1].all("itemComponent") if each.get("name") == component]
                if chain
                else []
            )
            chain = self._chain(own[0])[0] if own else []
        return _allowed(chain)

    def read(self, start: str | Element, term: Term) -> Value:
        """A value of the input. One that its type does not allow is null, as in DMN."""
        chain, kinds = self._chain(start)
        value = typed(term, kinds)
        if kinds != LIST and (allowed := _allowed(chain)):
            value = terms.choice(_within(value, allowed), value, NULL)
        components = chain[-1].all("itemComponent") if kinds == OBJECT else []
        return Value(value, {each.get("name"): partial(self._component, each) for each in components})

    def _component(self, definition: Element, container: Term) -> Value:
        return self.read(definition, terms.select(container, definition.get("name")))

    def components(self, type_name: str) -> dict[str, Callable[[Term], Value]]:
        return dict(self.read(type_name, NULL).components) if self.kinds(type_name) == OBJECT else {}


def _allowed(chain: list[Element]) -> str:
    found = (each.text_at(tag, "text") for each in chain for tag in ("allowedValues", "typeConstraint"))
    return next(filter(None, found), "")


def listed_tests(source: str) -> list[list[tuple[str, Term]]]:
    parser = Parser(source, Scope({}))
    tests = [parser.test()]
    while parser.tokens.accept(","):
        tests.append(parser.test())
    parser.tokens.finish()
    return tests


def _within(value: Term, allowed: str) -> Term:
    tests = listed_tests(allowed)
    if all(len(test) == 1 and not test[0][0] and test[0][1].constant for test in tests):
        return terms.binary(value, "in", terms.list_of(test[0][1] for test in tests))
    return terms.any_of(*(terms.all_of(*(passes(value, *each) for each in test)) for test in tests))
