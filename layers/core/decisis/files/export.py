"""Verdicts and other rows as a CSV file that is safe to open in a spreadsheet."""

import csv
import io
import re
from collections.abc import Iterable
from decimal import Decimal
from typing import Any

from decisis.core import codec
from decisis.core.verdicts import Subject

_COLUMNS = ("subject_key", "outcome", "decision", "auto", "confidence", "blocked_by", "reason_codes")
_could_be_formula = re.compile(r"[\t\r\n]|\s*[-=+@\uff1d\uff0b\uff0d\uff20]").match


def verdicts_csv(subjects: Iterable[Subject]) -> bytes:
    """A row a subject; after the fixed columns come `output:<name>` and `rule:<id>`."""
    everyone = list(subjects)
    outputs = dict.fromkeys(name for subject in everyone for name in subject.outputs)
    rules = dict.fromkeys(rule for subject in everyone for rule in subject.rule_outcomes)

    def cells(each: Subject) -> list[Any]:
        fixed = [each.key, each.outcome, each.decision, each.auto, each.confidence]
        fixed += [", ".join(each.blocked_by), ", ".join(each.reason_codes)]
        return [*fixed, *map(each.outputs.get, outputs), *map(each.rule_outcomes.get, rules)]

    header = [*_COLUMNS, *(f"output:{name}" for name in outputs), *(f"rule:{rule}" for rule in rules)]
    return csv_file(header, map(cells, everyone))


def csv_file(header: Iterable[str], rows: Iterable[Iterable[Any]]) -> bytes:
    sheet = io.StringIO()
    writer = csv.writer(sheet)
    writer.writerow(header)
    writer.writerows(map(_cell, row) for row in rows)
    text = sheet.getvalue()
    # Excel reads UTF-8 only after a byte order mark.
    return text.encode("ascii" if text.isascii() else "utf-8-sig")


def _cell(value: Any) -> str:
    if value is None:
        return ""
    if isinstance(value, str):
        return f"'{value}" if _could_be_formula(value) else value
    if isinstance(value, Decimal):
        return codec.plain(value)
    return codec.encode(value).decode().strip('"')
