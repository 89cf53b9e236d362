"""The logic of an app's draft and of its active version, with the state of each card."""

from typing import Any

from pydantic import Field

from decisis.core.content.models import LogicSpec, parse_content
from decisis.core.shapes import Shape
from decisis.features.apps.models import App, VersionRef
from decisis.store.reader import Reader


class LogicView(Shape):
    version: int
    content_hash: str
    subjects: dict[str, Any] | None
    key: str | None = None
    params: dict[str, Any]
    let: dict[str, str]
    tables: dict[str, Any] = Field(default_factory=dict, exclude_if=lambda tables: not tables)
    cards: list[dict[str, Any]]
    decisions: dict[str, str]
    decision: str | None = Field(default=None, exclude_if=lambda decision: decision is None)
    outputs: dict[str, str]


class BothLogics(Shape):
    draft: LogicView | None
    active: LogicView | None


def both_logics(reader: Reader, app: App) -> BothLogics:
    return BothLogics(draft=_view(reader, app.draft), active=_view(reader, app.active))


def as_given(logic: dict[str, Any], stored: dict[str, Any]) -> dict[str, Any]:
    """Logic that was read from here can be sent back: what only the view adds is dropped."""
    given = {name: value for name, value in logic.items() if name not in ("version", "content_hash")}
    defaults = LogicSpec().model_dump() | {"key": None}
    for name in given.keys() & defaults.keys():
        if given[name] == defaults[name] and name not in stored:
            del given[name]
    if isinstance(cards := given.get("cards"), list):
        given["cards"] = [
            {name: value for name, value in card.items() if name != "state"}
            if isinstance(card, dict)
            else card
            for card in cards
        ]
    return given


def _view(reader: Reader, version: VersionRef | None) -> LogicView | None:
    if version is None:
        return None
    document = reader.document(version.content_hash)
    logic = parse_content(document).logic
    cards = [card.model_dump(exclude_unset=True) | {"state": card.state} for card in logic.cards]
    written = {"cards": cards, "tables": document["logic"]["tables"] if logic.tables else {}}
    return LogicView.model_validate(version.model_dump() | logic.model_dump() | written)
