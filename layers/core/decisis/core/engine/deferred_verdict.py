"""A verdict whose rules are explained only when something reads them."""

from collections.abc import Callable, Sequence
from typing import Any

from pydantic import BaseModel

from decisis.core.engine.explanation import verdict_fields
from decisis.core.engine.result import Result
from decisis.core.verdicts import Verdict

_FIELDS = vars(BaseModel)["__dict__"]
_NAMES = frozenset(Verdict.model_fields)
_EXPLAINED = ("rules", "tables", "decision_explanation", "resolution")
_set = object.__setattr__


class DeferredVerdict(Verdict):
    """Pydantic dumps, copies, compares and prints a model through `__dict__`, so that completes it."""

    __slots__ = ("_page", "_place")

    @property
    def __dict__(self) -> dict[str, Any]:
        fields: dict[str, Any] = _FIELDS.__get__(self)
        if "rules" not in fields:
            explained = self._page()[self._place]
            fields |= {name: getattr(explained, name) for name in _EXPLAINED if name not in fields}
        return fields

    @__dict__.setter
    def __dict__(self, fields: dict[str, Any]) -> None:
        _FIELDS.__set__(self, fields)

    def __getattr__(self, name: str) -> Any:
        if name not in _EXPLAINED:
            raise AttributeError(f"'Verdict' object has no attribute '{name}'")
        return self.__dict__[name]

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Verdict) and self.__dict__ == other.__dict__

    def __repr_name__(self) -> str:
        return Verdict.__name__


def deferred_verdicts(result: Result, positions: Sequence[int]) -> list[Verdict]:
    """They are explained together, when the first of them is."""
    page = _once(lambda: result.verdicts_at(positions))
    keys, rulings, verdicts = result.keys, result.rulings, []
    for place, position in enumerate(positions):
        verdict = object.__new__(DeferredVerdict)
        _FIELDS.__set__(
            verdict, verdict_fields(keys[position], rulings[position], result.outputs_of(position))
        )
        _set(verdict, "__pydantic_fields_set__", set(_NAMES))
        _set(verdict, "__pydantic_extra__", None)
        _set(verdict, "__pydantic_private__", None)
        _set(verdict, "_page", page)
        _set(verdict, "_place", place)
        verdicts.append(verdict)
    return list(verdicts)


def _once(make: Callable[[], list[Verdict]]) -> Callable[[], list[Verdict]]:
    made: list[Verdict] = []

    def page() -> list[Verdict]:
        made[:] = made or make()
        return made

    return page
