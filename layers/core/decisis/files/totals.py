"""Rows of totals, which would otherwise be decided, and paid, like any other."""

import re
from collections.abc import Sequence
from decimal import Context, Decimal
from functools import reduce
from typing import Any

from decisis.core.refusals import Invalid
from decisis.core.tabular.number_formats import read_number

_WORDS = (
    r"(?:(?:grand|sub|sous)[- ]?)?tota(?:l|ls|al|le|les|lt|ux)|sum|summa|suma|somme|razem|celkem|"
    r"(?:gesamt|zwischen|end)?summe|(?:ins)?gesamt(?:ergebnis|betrag)?|итого|всего|[合小総总]計|[合小总]计|합계"
)
_is_label = re.compile(
    rf"\W*(?:{_WORDS})(?: amount| due| g[eé]n[eé]ral| \(.*\))?\W*", re.IGNORECASE
).fullmatch
_holds_label = re.compile(rf"\b(?:{_WORDS})\b", re.IGNORECASE).search
_WIDE = Context(prec=60)
_HALF_A_CENT = Decimal("0.005")
_FEWEST_UNLABELLED = 3
"""A row with no label is taken for the sum of this many, since two often add up to a third by chance."""
_MOST_FOOTNOTES = 5

Columns = Sequence[list[Any]]


def refuse_totals(columns: Columns, size: int) -> None:
    """It is refused, not skipped: a supplier may be called Total, and no row may vanish in silence."""
    if size < 2 or len(columns) < 2:
        return
    ends = range(size - 1, max(size - 2 - _MOST_FOOTNOTES, 0), -1)
    last = next((at for at in ends if _figures(columns, at)), size - 1)
    labelled = _labelled(columns, size)
    # Columns that every row of data fills.
    full = [column for column in columns if column[: last + 1].count(None) <= max(len(labelled), 1)]
    for at in sorted({0, last, *labelled}):
        if _is_total(columns, at, last, any(column[at] is None for column in full)):
            shown = ", ".join(str(column[at])[:40] for column in columns[:20] if column[at] is not None)
            advice = "Remove it. If it is data, send the rows as JSON."
            message = f"Row {at + 1:,} under the header ({shown}) looks like a row of totals. {advice}"
            raise Invalid("totals_row", message)


def _is_total(columns: Columns, at: int, last: int, has_gap: bool) -> bool:
    if not (figures := _figures(columns, at)):
        return False
    filled = [column[at] for column in columns if column[at] is not None]
    label = str(filled[0])
    if _is_label(label) and len(filled) == len(figures) + 1 and (has_gap or at == last):
        return True
    if at not in (0, last):
        return False
    if _holds_label(label):
        return any(_adds_up(column, at, last, 1 if has_gap else 2) for column in figures)
    return has_gap and at == last and all(_adds_up(each, at, last, _FEWEST_UNLABELLED) for each in figures)


def _labelled(columns: Columns, size: int) -> list[int]:
    """The rows whose first filled cell is a word for a total."""
    found: list[int] = []
    blank: Sequence[int] = range(size)
    for column in columns:
        found += [at for at in blank if type(column[at]) is str and _is_label(column[at])]
        blank = [at for at in blank if column[at] is None]
    return found


def _figures(columns: Columns, at: int) -> Columns:
    """The columns in which a row has a number."""
    return [column for column in columns if any(_number(column[at], mark) is not None for mark in ".,")]


def _adds_up(column: list[Any], at: int, last: int, fewest: int) -> bool:
    for mark in ".,":
        if total := _number(column[at], mark):
            cells = column[:at] + column[at + 1 : last + 1]
            others = [number for cell in cells if (number := _number(cell, mark))]
            rest = reduce(_WIDE.subtract, others, Decimal(total))
            if len(others) >= fewest and rest.copy_abs() <= _HALF_A_CENT:
                return True
    return False


def _number(cell: Any, mark: str) -> int | Decimal | None:
    if type(cell) is str:
        return read_number(cell, mark)
    return cell if type(cell) in (int, Decimal) else None
