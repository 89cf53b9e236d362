"""Notes the cells that an expression reads: their confidence always, their locators when tracing."""

from collections.abc import Sequence
from decimal import Decimal
from typing import Any

from decisis.core.language.lanes import CERTAIN, Lanes
from decisis.core.language.trail import Trail
from decisis.core.language.values import Row, as_text, is_missing, kind_of
from decisis.core.language.vectors import Column, Constant, Derived, Rows

CONFIDENCE = "_confidence"
_LONGEST_CITED = 20
"""A longer list is cited item by item, so that evidence can be cut."""


def rating(ratings: Any, *names: str) -> Decimal:
    """A cell's confidence. One that cannot be read counts as none at all, never as certainty."""
    if ratings is None or is_missing(ratings):
        return CERTAIN
    if type(ratings) is not dict:
        return Decimal(0)
    given = next((ratings[name] for name in names if name in ratings), CERTAIN)
    return Decimal(given) if kind_of(given) is Decimal and 0 <= given <= 1 else Decimal(0)


class Witness:
    def __init__(self, document: dict[str, Any], rated: bool) -> None:
        """`document` is the run's input; `rated` says whether any read carries confidences."""
        self._rated = rated
        # The input is kept, so that the ids of its lists and objects stay theirs.
        self._document = document
        self._locators = {id(document): "input"}

    def saw(self, lanes: Lanes, containers: Column, keys: Column) -> None:
        if dict in containers.kinds or (self._rated and Row in containers.kinds):
            self._rate(lanes, containers, keys)
        if lanes.trails is not None:
            for trail, container, key in zip(lanes.trails, containers.values, keys.values, strict=True):
                self._locate(trail, container, key)

    def rate_origin(self, lanes: Lanes, derived: Derived) -> None:
        for name in derived.names if self._rated else ():
            self._rate(lanes, derived.rows.take(lanes.subjects), Constant(name, lanes.size))

    def _rate(self, lanes: Lanes, containers: Column, keys: Column) -> None:
        if isinstance(containers, Rows) and not containers.sheet.rated:
            return
        for lane, (container, key) in enumerate(zip(containers.values, keys.values, strict=True)):
            if type(container) is dict and CONFIDENCE in container and type(key) is str:
                lanes.notes.lower(lanes.subjects[lane], rating(container[CONFIDENCE], key))
            elif type(container) is Row and container.sheet.rated and type(key) is str:
                lanes.notes.lower(lanes.subjects[lane], container.sheet.confidence(container.position, key))

    def _locate(self, trail: Trail, container: Any, key: Any) -> None:
        if type(container) is Row and type(key) is str:
            trail.cells.update(container.sheet.evidence(container.position, key))
        elif (outer := self._locators.get(id(container))) and _reaches(container, key):
            value = container.get(key) if type(container) is dict else container[int(key)]
            self._enter(trail, f"{outer}:{as_text(key)}", value)

    def _enter(self, trail: Trail, locator: str, value: Any) -> None:
        """An object is evidence only through the fields that are read of it."""
        if type(value) in (dict, list):
            self._locators[id(value)] = locator
        if type(value) is list and (len(value) > _LONGEST_CITED or _holds_containers(value)):
            for position, item in enumerate(value):
                self._enter(trail, f"{locator}:{position}", item)
        elif type(value) is not dict:
            trail.cells[locator] = value


def _reaches(container: Any, key: Any) -> bool:
    if type(container) is dict:
        return type(key) is str
    return kind_of(key) is Decimal and 0 <= key < len(container)


def _holds_containers(items: Sequence[Any]) -> bool:
    return not {dict, list}.isdisjoint(map(type, items))
