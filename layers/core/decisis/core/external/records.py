"""An episode as records for an outside decider: every cell with its locator and confidence."""

from functools import cached_property
from typing import Any

from decisis.core.engine.bound_episode import BoundEpisode
from decisis.core.engine.typed_reads import ReadSheet
from decisis.core.language.cell_reads import CONFIDENCE, rating
from decisis.core.language.values import as_json, is_missing


class Package:
    """First the input itself, as one record, then the rows of each read."""

    def __init__(self, bound: BoundEpisode) -> None:
        logic, document = bound.logic, bound.episode.input
        as_rows = {name for name, read in logic.reads.items() if read.kind == "input"}
        self._input = {
            name: _cell(f"input:{name}", value, rating(document.get(CONFIDENCE), name))
            for name, value in document.items()
            if name not in as_rows and name != CONFIDENCE
        }
        self._inputs = int(bool(self._input) or not logic.batch)
        self._bindings = [Binding(bound.sheet(name)) for name in logic.reads]
        self.size = self._inputs + sum(binding.size for binding in self._bindings)

    def record(self, position: int) -> dict[str, Any]:
        if position < self._inputs:
            return {"binding": "input", "index": 0, "record": self._input}
        position -= self._inputs
        for binding in self._bindings:
            if position < binding.size:
                return binding.record(position)
            position -= binding.size
        raise IndexError(position)

    def has_fields(self) -> bool:
        return bool(self._input) or self.size > self._inputs

    def holds(self, locator: str) -> bool:
        if locator.startswith("input:") and locator.removeprefix("input:") in self._input:
            return True
        return any(binding.holds(locator) for binding in self._bindings)


class Binding:
    """Declared fields come typed and under their names, and all other columns as they arrived."""

    def __init__(self, sheet: ReadSheet) -> None:
        self._sheet = sheet
        self.size = sheet.table.size
        self._declared = sheet.read.fields or {}
        taken = {CONFIDENCE, *self._declared, *(sheet.reading(name).column for name in self._declared)}
        self._names = dict.fromkeys(
            [*self._declared, *(name for name in sheet.table.names if name not in taken)]
        )

    def record(self, position: int) -> dict[str, Any]:
        sheet, place = self._sheet, self._sheet.locator(position)
        record = {
            name: _cell(f"{place}:{name}", value, sheet.confidence(position, name) if sheet.rated else 1)
            for name, value in self.values(position).items()
        }
        return {"binding": sheet.read.name, "index": position, "record": record}

    def values(self, position: int) -> dict[str, Any]:
        values = ((name, self._value(position, name)) for name in self._names)
        return {name: value for name, value in values if not is_missing(value)}

    def holds(self, locator: str) -> bool:
        for name in self._names:
            position = self._positions.get(locator.removesuffix(f":{name}"))
            if position is not None and locator.endswith(f":{name}"):
                return not is_missing(self._value(position, name))
        return False

    def _value(self, position: int, name: str) -> Any:
        return (
            self._sheet.shown(position, name)
            if name in self._declared
            else self._sheet.table.shown(position, name)
        )

    @cached_property
    def _positions(self) -> dict[str, int]:
        return {self._sheet.locator(position): position for position in range(self.size)}


def _cell(locator: str, value: Any, confidence: Any) -> dict[str, Any]:
    return {"value": as_json(value), "locator": locator, "confidence": confidence}
