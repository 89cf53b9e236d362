"""A sheet's cells that are more than a value. A table holds each as an object, which no other cell is.

value    what the cell stores
shown    its text under a number format such as `000000`
merged   the range, such as `C2:C4`, of an amount that this cell repeats from above
error    why it has no value to give; its place, such as `B3`, is then in `cell`
"""

from collections.abc import Iterable
from typing import Any, Literal

from decisis.core.unknown import Unknown

Mark = dict[str, Any]

Face = Literal["shown", "stored", "once"]
"""What to take of a marked cell: its text, its value, or its value unless it repeats a merged amount."""


def unmarked(cells: Iterable[Any], face: Face, invalid: Unknown) -> list[Any]:
    def take(mark: Mark) -> Any:
        if "error" in mark:
            return invalid
        if face == "once" and "merged" in mark:
            return 0
        return displayed(mark) if face == "shown" else mark["value"]

    return [take(cell) if type(cell) is dict else cell for cell in cells]


def displayed(cell: Any) -> Any:
    """A sheet's cell as a person should be shown it."""
    if type(cell) is not dict:
        return cell
    return cell.get("error") or cell.get("shown", cell.get("value"))


def stored(cell: Any) -> Any:
    """A sheet's cell without its formatting, which is no part of the case that was decided."""
    return cell.get("error") or cell["value"] if type(cell) is dict else cell
