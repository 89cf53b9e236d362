"""The JSON Schema of a graph's input."""

from collections.abc import Iterator
from typing import Any

from decisis.core import codec
from decisis.core.content.json_schema import schema_problems
from decisis.core.refusals import Refusal
from decisis.importers import terms
from decisis.importers.faults import Malformed, Untranslatable
from decisis.importers.terms import OBJECT, Term

INPUT = Term("input", OBJECT)


def schema_of(content: Any) -> dict[str, Any] | None:
    schema = content.get("schema") if isinstance(content, dict) else None
    if isinstance(schema, str) and schema.strip():
        try:
            schema = codec.decode(schema.encode(errors="replace"), "its schema")
        except Refusal as refusal:
            raise Malformed(refusal.message.rstrip(".")) from None
    if not isinstance(schema, dict) or not schema:
        return None
    return {key: value for key, value in schema.items() if key != "$schema"}


def as_contract(schema: dict[str, Any]) -> dict[str, Any]:
    if problems := schema_problems(schema, "schema"):
        raise Untranslatable(f"{problems[0].path}: {problems[0].message.rstrip('.')}")
    contract: dict[str, Any] = _with_nulls(schema)
    return contract


def _with_nulls(schema: Any, optional: bool = False) -> Any:
    """GoRules takes null for a property that is not required."""
    if not isinstance(schema, dict):
        return schema
    changed = dict(schema)
    if optional and isinstance(kind := schema.get("type"), str) and kind != "null":
        changed |= {"type": [kind, "null"], **({"enum": [*schema["enum"], None]} if "enum" in schema else {})}
    if "items" in schema:
        changed["items"] = _with_nulls(schema["items"])
    if "properties" in schema:
        required = schema.get("required", ())
        changed["properties"] = {
            name: _with_nulls(each, name not in required) for name, each in schema["properties"].items()
        }
    return changed


def dates_in(schema: Any, value: Term = INPUT) -> Iterator[str]:
    """The expression of each property with the format `date` or `date-time`."""
    if isinstance(schema, dict):
        yield from [value.text] if schema.get("format") in ("date", "date-time") else []
        for name, each in schema.get("properties", {}).items():
            yield from dates_in(each, terms.select(value, name))
