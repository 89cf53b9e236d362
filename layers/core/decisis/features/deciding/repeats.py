"""Whether an order repeats a run whose input has no fingerprint.

A hash of personal or dropped cells would confirm a guess at them, so the stored input itself is compared.
"""

from typing import Any

from decisis.core.compiler.logic import Logic
from decisis.core.engine.episode import Episode
from decisis.core.ledger.concealing import declared_only
from decisis.core.unknown import ERASED


def is_same_input(logic: Logic, stored: Episode, given: Episode) -> bool:
    return _fits(_cells(stored), _cells(declared_only(logic, given)))


def _cells(episode: Episode) -> list[Any]:
    tables = {name: source.table for name, source in episode.reads.items()}
    return [
        episode.input,
        {name: {each: table.column(each) for each in table.names} for name, table in tables.items()},
    ]


def _fits(stored: Any, given: Any) -> bool:
    """An erased value fits any."""
    if isinstance(stored, dict) and isinstance(given, dict):
        return stored.keys() == given.keys() and all(_fits(stored[key], given[key]) for key in stored)
    if isinstance(stored, list) and isinstance(given, list):
        return len(stored) == len(given) and all(map(_fits, stored, given))
    return stored is ERASED or (stored == given and (type(stored) is bool) == (type(given) is bool))
