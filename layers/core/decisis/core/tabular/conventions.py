"""Settling a column's decimal mark, or its order of day and month, from all its cells."""

import re
from collections.abc import Callable, Iterable, Mapping
from itertools import filterfalse, islice
from typing import Any

from decisis.core.refusals import Invalid
from decisis.core.tabular.date_formats import is_iso, read_moment
from decisis.core.tabular.number_formats import has_evident_point, read_number

_MARKS = {".": 'decimal: "."', ",": 'decimal: ","'}
_ORDERS = {"dmy": "format: DD/MM/YYYY", "mdy": "format: MM/DD/YYYY", "ymd": "format: YY/MM/DD"}
_is_day_number = re.compile(r"[2-7][0-9]{4}(?:[.,][0-9]+)?").fullmatch  # From 1954 to 2119.
_names_its_month = re.compile(r"\d\d?\W+[A-Za-z]{3,9}\W+\d\d").fullmatch
_day_part = re.compile(r"[T, ]+\d\d?:.*").sub


def decimal_mark(column: str, texts: Iterable[str]) -> str:
    marked = [text for text in texts if "." in text or "," in text]
    # One evident point speaks for all the others.
    telling = [*islice(filter(has_evident_point, marked), 1), *filterfalse(has_evident_point, marked)]
    return _agreed(column, "number", telling, read_number, _MARKS)


def day_order(column: str, kind: str, texts: Iterable[str]) -> str:
    days = dict.fromkeys(_day_part("", text[:100]) for text in filterfalse(is_iso, texts))
    # Excel's 15-Mar-27 starts with its day, and says nothing of how the other cells are written.
    return _agreed(column, kind, filterfalse(_names_its_month, days), read_moment, _ORDERS)


def refuse_day_numbers(column: str, cells: list[Any], *, typed: bool) -> None:
    """Such a number counts from 1900 or from 1904, and the cell does not say which.

    One among a sheet's dates has only lost its format. One among a CSV file's is merely a bad cell.
    """
    filled = [cell for cell in dict.fromkeys(cells) if cell is not None]
    numbers = [cell for cell in filled if _is_day_number(str(cell))]
    if numbers and (typed or len(numbers) == len(filled)):
        cause = f"{numbers[0]} is a spreadsheet's day number, not a date"
        message = f"Column '{column}': {cause}. Format the column as dates and save the file again."
        raise Invalid("ambiguous_column", message, column=column)


def _agreed(
    column: str,
    kind: str,
    texts: Iterable[str],
    read: Callable[[str, str], object],
    options: Mapping[str, str],
) -> str:
    """The one convention that reads every readable text, or any of several that read them alike."""
    possible, witness, doubtful = list(options), "", []
    for text in texts:
        values = {each: value for each in possible if (value := read(text, each)) is not None}
        if len(set(values.values())) > 1:
            doubtful.append(text)
        if values and len(values) < len(possible):
            possible, witness = list(values), text
        elif not values and (others := [each for each in options if read(text, each) is not None]):
            cause = f"'{witness}' and '{text}' are written in different ways"
            raise _ambiguous(column, kind, cause, [options[each] for each in (possible[0], others[0])])
    for text in doubtful if len(possible) > 1 else ():
        if len({read(text, each) for each in possible}) > 1:
            cause = f"'{text}' can be read in more than one way, and no other cell settles it"
            raise _ambiguous(column, kind, cause, [options[each] for each in possible])
    return possible[0]


def _ambiguous(column: str, kind: str, cause: str, options: list[str]) -> Invalid:
    choices = " or ".join(f"{{type: {kind}, {option}}}" for option in options)
    return Invalid(
        "ambiguous_column", f"Column '{column}': {cause}. Declare its field as {choices}.", column=column
    )
