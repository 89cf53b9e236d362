"""Rows of totals, which would otherwise be decided, and paid, like any other."""

import re
from collections.abc import Iterator, Sequence
from decimal import Context, Decimal
from functools import cache, lru_cache, reduce
from itertools import chain, islice
from typing import Any

from decisis.core.refusals import Invalid
from decisis.core.tabular.coded_cells import samples
from decisis.core.tabular.marks import displayed
from decisis.core.tabular.number_formats import read_number

_WORDS = (
    r"(?:(?:grand|sub|sous)[- ]?)?tota(?:l|ls|al|le|les|lt|ux)|sum|summa|suma|somme|razem|celkem|"
    r"(?:gesamt|zwischen|end)?summe|(?:ins)?gesamt(?:ergebnis|betrag)?|итого|всего|[合小総总]計|[合小总]计|합계"
)
is_totals_label = re.compile(
    rf"\W*(?:{_WORDS})(?: amount| due| g[eé]n[eé]ral| \(.*\))?\W*", re.IGNORECASE
).fullmatch
_holds_label = re.compile(rf"\b(?:{_WORDS})\b", re.IGNORECASE).search
_SUBTOTAL_WORDS = re.compile(
    rf"\b(?:{_WORDS}|(?:teil)?ergebnis|result|résultat|totaal|итог|average|mittelwert)\b"
    r"(?: (?:for|of|für|pour|de|per)\b)?|[集合小]計|汇总",
    re.IGNORECASE,
)
_says_subtotal = re.compile(r"\b(?:sub[- ]?totals?|zwischensumme|totals? for)\b", re.IGNORECASE).search
_STEMS = "tota|sum|somme|razem|celkem|gesamt|ergebnis|sult|итог|всего|average|mittelwert|計|计|汇总|합계"
"""Each of those words holds one of these, which are far quicker to look for."""
_TOP_ROWS = 1000
"""A report's first subtotal is looked for in every column of this many rows, then only in the first two."""
_WIDE = Context(prec=60)
_HALF_A_CENT = Decimal("0.005")
_FEWEST_UNLABELLED = 3
"""A row with no label is taken for the sum of this many, since two often add up to a third by chance."""
_MOST_FOOTNOTES = 5

Columns = Sequence[list[Any]]


def refuse_totals(columns: Columns, numbers: Sequence[int]) -> None:
    """It is refused, not skipped: a supplier may be called Total, and no row may vanish in silence."""
    size = len(numbers)
    if size < 2 or len(columns) < 2:
        return
    ends = range(size - 1, max(size - 2 - _MOST_FOOTNOTES, 0), -1)
    last = next((at for at in ends if _figures(columns, at)), size - 1)
    labelled = _labelled(columns, size)

    @cache
    def is_full(number: int) -> bool:
        """Whether every row of data fills the column."""
        return columns[number][: last + 1].count(None) <= max(len(labelled), 1)

    def has_gap(at: int) -> bool:
        return any(column[at] is None and is_full(number) for number, column in enumerate(columns))

    totals = (at for at in sorted({0, last, *labelled}) if _is_total(columns, at, last, has_gap(at)))
    if (at := next(chain(totals, _subtotals(columns, size), _bare_subtotals(columns)), None)) is not None:
        cells = (displayed(column[at]) for column in columns[:20])
        shown = ", ".join(str(cell)[:40] for cell in cells if cell is not None)
        advice = "Remove it. If it is data, send the rows as JSON."
        message = f"Row {numbers[at]} ({shown}) looks like a row of totals. {advice}"
        raise Invalid("totals_row", message)


def _is_total(columns: Columns, at: int, last: int, has_gap: bool) -> bool:
    filled = [column[at] for column in columns if column[at] is not None]
    label = str(filled[0]) if filled else ""
    is_suspect = has_gap or is_totals_label(label) or _holds_label(label)
    if not (is_suspect and (figures := _figures(columns, at))):
        return False
    if is_totals_label(label) and len(filled) == len(figures) + 1 and (has_gap or at == last):
        return True
    if at not in (0, last):
        return False
    if _holds_label(label):
        return any(_adds_up(column, at, last, 1 if has_gap else 2) for column in figures)
    return has_gap and at == last and all(_adds_up(each, at, last, _FEWEST_UNLABELLED) for each in figures)


def _subtotals(columns: Columns, size: int) -> Iterator[int]:
    """Rows like `Total for Alder Ltd`. A supplier may be called Total Energies, so it takes two more signs.

    Those are: its label names a neighbour or can only be a subtotal's, it has a blank where data never
    does, and it adds up its neighbours.
    """
    labels = _subtotal_labels(columns)
    places = sorted(labels)
    gapped = [
        column
        for column in (columns if places else ())
        if 0 < (blanks := [column[at] for at in places].count(None)) >= column.count(None) - _MOST_FOOTNOTES
        and column.count(None) < size - len(places) + blanks
    ]
    for before, at, after in zip([-1, *places], places, [*places[1:], size], strict=False):
        name = _without_total(labels[at])
        near = (column[row] for row in (at - 1, at + 1) if 0 <= row < size for column in columns)
        is_named = name in (str(displayed(cell)).casefold() for cell in near if cell is not None)
        is_named = is_named or bool(_says_subtotal(labels[at]))
        has_gap = any(column[at] is None for column in gapped)
        # As in `Alder Ltd,Total,200`, where the row goes on with the group above it.
        goes_on = not name and columns[0][at] == columns[0][at - 1]
        if (has_gap or is_named or goes_on) and (figures := _figures(columns, at)):
            runs = (range(before + 1, at), range(at + 1, after))
            added = max((len(run) for run in runs for each in figures if _sums(each, at, run)), default=0)
            if (has_gap and is_named) or added > (0 if is_named else 1):
                yield at


@lru_cache(maxsize=1024)
def _without_total(label: str) -> str:
    return _SUBTOTAL_WORDS.sub("", label).strip(" :-*()").casefold()


def _subtotal_labels(columns: Columns) -> dict[int, str]:
    labels: dict[int, str] = {}
    for number, column in enumerate(columns):
        rows = None if number < 2 else _TOP_ROWS
        if found := set(filter(_SUBTOTAL_WORDS.search, _with_stems(samples(column)[:rows]))):
            cells = column[:rows]
            labels = {
                at: cell for at, cell in enumerate(cells) if type(cell) is str and cell in found
            } | labels
    return labels


def _bare_subtotals(columns: Columns) -> Iterator[int]:
    """With no label, the first two blanks of a column must each stand beside the sums of the rows above."""
    for column in columns[:20]:
        blanks = list(islice(_blanks(column, _TOP_ROWS), 2))
        if len(blanks) == 2 and blanks[1] > _FEWEST_UNLABELLED:
            runs = {blanks[1]: range(blanks[0] + 1, blanks[1]), blanks[0]: range(blanks[0])}
            figures = {at: _figures(columns, at) for at in runs}
            if all(
                figures[at] and all(_sums(each, at, run) for each in figures[at]) for at, run in runs.items()
            ):
                yield blanks[0]


def _labelled(columns: Columns, size: int) -> list[int]:
    """The rows whose first filled cell is a word for a total."""
    found: list[int] = []
    blank: Sequence[int] = range(size)
    for column in columns:
        cells = column if len(blank) == size else [column[at] for at in blank]
        if labels := set(filter(is_totals_label, _with_stems(samples(cells)))):
            found += [
                at for at, cell in zip(blank, cells, strict=True) if type(cell) is str and cell in labels
            ]
        blank = [blank[at] for at in _blanks(cells)]
    return found


def _with_stems(cells: list[Any]) -> list[str]:
    """The texts that could hold a word for a total."""
    texts = [cell for cell in cells if type(cell) is str]
    joined = "\n".join(texts).lower()
    stems = [stem for stem in _STEMS.split("|") if stem in joined]
    return [text for stem in stems for text in texts if stem in text.lower()]


def _blanks(cells: list[Any], rows: int | None = None) -> Iterator[int]:
    return (
        iter(())
        if all(samples(cells)[:rows])
        else (at for at, cell in enumerate(cells[:rows]) if cell is None)
    )


def _figures(columns: Columns, at: int) -> Columns:
    """The columns in which a row has a number, or a formula that gave none."""
    return [
        column
        for column in columns
        if type(column[at]) is dict or any(_number(column[at], mark) is not None for mark in ".,")
    ]


def _adds_up(column: list[Any], at: int, last: int, fewest: int) -> bool:
    return _sums(column, at, [*range(at), *range(at + 1, last + 1)], fewest)


def _sums(column: list[Any], at: int, rows: Sequence[int], fewest: int = 1) -> bool:
    for mark in ".,":
        if total := _number(column[at], mark):
            others = [number for row in rows if (number := _number(column[row], mark))]
            rest = reduce(_WIDE.subtract, others, Decimal(total))
            if len(others) >= fewest and rest.copy_abs() <= _HALF_A_CENT:
                return True
    return False


def _number(cell: Any, mark: str) -> int | Decimal | None:
    if type(cell) is dict:
        return None if "merged" in cell else _number(cell.get("value"), mark)
    if type(cell) is str:
        return read_number(cell, mark)
    return cell if type(cell) in (int, Decimal) else None
