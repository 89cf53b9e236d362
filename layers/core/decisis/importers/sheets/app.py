"""A spreadsheet as a single-decision app: input columns are keys of `input`, and outputs are the app's."""

import re
from typing import Any

from decisis.core.refusals import Invalid
from decisis.importers import terms
from decisis.importers.draft import Draft, identifier, unused
from decisis.importers.sheets.tables import SheetOptions, tables_of
from decisis.importers.terms import Term

_UNKNOWN_NAME = re.compile(r"unknown name '(\w+)'")
_MOST_ROUNDS = 3


def from_sheets(data: bytes, title: str, options: SheetOptions) -> Draft:
    draft = Draft(title)
    found = tables_of(data, options, lambda name: terms.select(Term("input"), name).text)
    for each in found:
        is_generic = len(found) == 1 and re.fullmatch(r"(?i)(?:sheet|tabelle|feuil|hoja)?\s?\d*", each.name)
        name = draft.table(identifier((title if is_generic else each.name), "table"), each.table)
        draft.notes += [f"{each.name}: {note}" if len(found) > 1 else note for note in each.notes]
        draft.cards.append(_answered(name, each.table))
        draft.params |= each.params
        for output, term in _outputs(name, each.table).items():
            is_text = output == "decision" and all(str(row[-1]).startswith("'") for row in each.table["rows"])
            draft.output(unused(output, draft.outputs), term, term if is_text else None)
    _take_strays_from_the_input(draft)
    return draft


def _answered(name: str, table: dict[str, Any]) -> dict[str, str]:
    """Without a card, a subject for which the table has no answer would pass."""
    may_be_null = len(table["outputs"]) == 1 and any(
        cell is None or "null" in str(cell)
        for cell in (table.get("default", ""), *(r[-1] for r in table["rows"]))
    )
    return {
        "id": name,
        "sentence": "The table has an answer.",
        "require": f"{name} != null || {name} == null" if may_be_null else f"{name} != null",
    }


def _outputs(name: str, table: dict[str, Any]) -> dict[str, Term]:
    names = [each if isinstance(each, str) else each["name"] for each in table["outputs"]]
    if len(names) == 1:
        return {names[0]: Term(name)}
    if table.get("each") or table.get("hit") in ("collect", "output_order"):
        return {name: Term(name)}
    return {each: terms.select(Term(name), each) for each in names}


def _take_strays_from_the_input(draft: Draft) -> None:
    """An exported table names lets and rows of the app that it came from. It stays as it is."""
    for _ in range(_MOST_ROUNDS):
        try:
            draft.finished()
        except Invalid as refusal:
            errors = refusal.details.get("errors", [])
            strays = {found[1] for each in errors if (found := _UNKNOWN_NAME.search(each["message"]))}
            draft.lets |= {name: f"input.{name}" for name in sorted(strays)}
            draft.notes += [
                f"The table names '{name}', which is now taken from the input." for name in sorted(strays)
            ]
        else:
            return
