"""Keys, outputs, decisions and teams are sealed and sent as they are, so no personal value may reach them."""

from collections.abc import Iterator, Mapping
from typing import NamedTuple

from decisis.core.compiler.expressions import SUBJECT_KEY, CompiledCard, Expression
from decisis.core.compiler.marks import Marks
from decisis.core.compiler.personal_flow import Flow, Flows
from decisis.core.content.models import Content
from decisis.core.shapes import Problem


class PersonalUse(NamedTuple):
    """What a logic does with the values that some marks make personal."""

    problems: list[Problem]
    cards: dict[str, bool]
    """Those that read one, by id, each with whether even its locators may spell it."""
    compares_likeness: bool


def personal_use(
    content: Content,
    marks: Marks,
    lets: Mapping[str, Expression],
    cards: tuple[CompiledCard, ...],
    results: Mapping[str, Expression],
) -> PersonalUse:
    """`results` are the expressions whose values are kept, by their places in the content."""
    flows = Flows(content, lets, marks)
    of_cards = {card.id: flows.of(card.whole) for card in cards}
    of_results = {path: flows.of(expression) for path, expression in results.items()}
    every = {f"logic.cards[{card.position}]": of_cards[card.id] for card in cards} | of_results
    every |= {_place_of_let(content, name): flow for name, flow in flows.lets.items()}
    problems = [*_keys(content, flows, every)]
    problems += [Problem(path, given_away(flow.gives)) for path, flow in of_results.items() if flow.gives]
    return PersonalUse(
        problems,
        {card: bool(flow.as_key) for card, flow in of_cards.items() if flow.reads},
        any(flow.as_likeness for flow in every.values()),
    )


def given_away(field: str) -> str:
    return f"the personal field {field} flows into this value, which could not be erased."


def _keys(content: Content, flows: Flows, every: Mapping[str, Flow]) -> Iterator[Problem]:
    named = [(path, flow.as_subject) for path, flow in every.items()]
    if subjects := content.logic.subjects:
        named += [("logic.subjects.group_by", flows.field(subjects.read, name)) for name in subjects.columns]
    if key := flows.lets.get(SUBJECT_KEY):
        named.append(("logic.key", key.reads or key.gives))
    for path, field in named:
        if field:
            yield Problem(path, f"the personal field {field} cannot be a subject's key. Use an id.")


def _place_of_let(content: Content, name: str) -> str:
    if name in content.logic.tables:
        return f"logic.tables.{name}"
    return f"logic.let.{name}" if name in content.logic.let else "logic.key"
