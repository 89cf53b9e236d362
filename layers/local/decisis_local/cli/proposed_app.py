"""A first manifest for a user's own file."""

import json
import re
from collections.abc import Iterator
from dataclasses import replace
from typing import Any

from decisis.core.compiler.logic import compile_content
from decisis.core.content.models import split_manifest
from decisis.core.refusals import Invalid
from decisis.core.tabular.table import Table
from decisis.files.documents import read_document
from decisis.files.proposed_fields import Proposed, doubt_about, proposed_fields, proposed_key

_names_a_price = re.compile(r"price|preis|prix|unit_?cost").search
_names_a_quantity = re.compile(r"quantit|qty|^units$|menge|anzahl").search
_names_money = re.compile(r"amount|total|cost|billed|charge|value|betrag|summe|montant").search
_names_a_currency = re.compile(r"[$€£¥]|\b(?:USD|EUR|GBP|CHF)\b").search
_is_bare = re.compile(r"(?!(?:true|false|null)$)[A-Za-z][A-Za-z0-9_/]*", re.IGNORECASE).fullmatch


class ProposedApp:
    def __init__(self, table: Table, title: str, encoding: str | None) -> None:
        self.fields = list(map(_as_number_if_one, proposed_fields(table)))
        if not table.size or (key := proposed_key(self.fields)) is None:
            raise Invalid("invalid_rows", "The file has no rows of values to propose fields from.")
        self.key = key
        self.amount = _amount([field for field in self.fields if field is not key])
        """The fields whose product is a row's amount. Empty if the file has no numbers."""
        self.doubts = list(filter(None, [*(field.doubt for field in self.fields), doubt_about(key)]))
        self._title = title
        self._encoding = encoding

    def manifest(self) -> bytes:
        """It is compiled first, so that a file too wide for an app is refused and nothing is written."""
        manifest = "".join(f"{line}\n" for line in self._lines()).encode()
        compile_content(split_manifest(read_document(manifest, "app.yaml")).content)
        return manifest

    def _lines(self) -> Iterator[str]:
        slug = "-".join(re.findall("[a-z0-9]+", self._title.lower()))[:40].strip("-")
        yield f"slug: {slug if slug[:1].isalpha() and len(slug) > 2 else f'app-{slug}'.strip('-')}"
        yield f"display_name: {_yaml(self._title[:100] or slug)}"
        yield from ("mode: rules", "contract:", "  reads:", "    - name: lines", "      kind: input")
        if self._encoding:
            yield f"      encoding: {_yaml(self._encoding)}"
        yield "      fields:"
        for field in self.fields:
            if field.doubt:
                yield "        # " + "".join(each if each.isprintable() else " " for each in field.doubt)
            options = field.spec.model_dump(exclude_none=True)
            yield f"        {field.name}: {_yaml(options if len(options) > 1 else field.spec.type)}"
        yield from ("logic:", "  # Rows with the same key are decided together, as one subject.")
        yield f"  subjects: {{from: lines, group_by: {self.key.name}}}"
        yield from _first_card(self.key, self.fields, self.amount)
        yield "gate: {days: 90}"


def _as_number_if_one(field: Proposed) -> Proposed:
    """A column whose decimal mark is open may be the amount to add up, so it cannot stay text."""
    if not (field.doubt and field.choices and field.choices[0].type == "number"):
        return field
    spec = field.choices[0].model_copy(update={"decimal": None})
    return replace(field, spec=spec, doubt=field.doubt.replace("it is text", "this file is refused"))


def _amount(fields: list[Proposed]) -> list[str]:
    numbers = [field for field in fields if field.spec.type == "number"]
    names = [field.name for field in numbers]
    prices, quantities = list(filter(_names_a_price, names)), list(filter(_names_a_quantity, names))
    sums = [name for name in filter(_names_money, names) if "total" in name or name not in prices]
    if sums := [name for name in sums if name not in quantities]:
        return sums[:1]
    if prices:
        return [*quantities[:1], prices[0]]
    return [field.name for field in numbers if _names_a_currency(field.spec.column or "")][-1:] or names[-1:]


def _first_card(key: Proposed, fields: list[Proposed], amount: list[str]) -> Iterator[str]:
    if amount:
        yield from ("  params: {limit: 1000}", "  let:")
        yield f"    total: sum(rows.map(r, {' * '.join(f'r.{name}' for name in amount)}))"
    yield from ("  # An example, to be replaced by your own rules.", "  cards:")
    if amount:
        yield from ("    - id: within-limit", "      sentence: The total is within the limit.")
        yield from ("      require: total <= params.limit", "  outputs: {total: total}")
    else:
        name = next((field for field in fields if field is not key), key).name
        yield from ("    - id: complete", f"      sentence: Every row gives its {name}.")
        yield f"      require: rows.all(r, has(r.{name}))"


def _yaml(value: Any) -> str:
    if isinstance(value, dict):
        return "{" + ", ".join(f"{name}: {_yaml(each)}" for name, each in value.items()) + "}"
    if _is_bare(value):
        return str(value)
    quoted = json.dumps(value, ensure_ascii=False)
    return "".join(each if each.isprintable() else f"\\U{ord(each):08x}" for each in quoted)
