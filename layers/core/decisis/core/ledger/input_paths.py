"""The values at the personal paths of an input. Together they are one row, with a column for each."""

from collections.abc import Callable, Collection
from itertools import count
from typing import Any

Path = tuple[str, ...]


def with_values(document: dict[str, Any], paths: Collection[Path], put: Callable[[str, Any], Any]) -> Any:
    """A copy in which each value is what `put` makes of its column's name and itself."""
    numbers = count()

    def changed(value: Any, rest: list[Path]) -> Any:
        if not rest:
            return value
        if () in rest:
            return put(str(next(numbers)), value)
        if type(value) is list:
            return [changed(item, rest) for item in value]
        if type(value) is dict:
            return {
                key: changed(item, [path[1:] for path in rest if path[0] == key])
                for key, item in value.items()
            }
        return value

    return changed(document, list(paths))
