"""What a well-formed JSON Schema may still not do here: fetch, loop, or need a backtracking pattern."""

from collections.abc import Iterator
from graphlib import CycleError, TopologicalSorter
from typing import Any
from urllib.parse import unquote

from decisis.core import regex

Path = tuple[str | int, ...]
Hazard = tuple[Path, str]

_DIALECT = "https://json-schema.org/draft/2020-12/schema"
_MOST_APPLIED = 10_000

_SAME_VALUE = {"allOf", "anyOf", "oneOf", "not", "if", "then", "else", "dependentSchemas"}
_ONE = {"not", "if", "then", "else", "items", "contains", "propertyNames", "additionalProperties"}
_ONE |= {"unevaluatedItems", "unevaluatedProperties"}
_LISTS = {"allOf", "anyOf", "oneOf", "prefixItems"}
_MAPS = {"properties", "patternProperties", "dependentSchemas", "$defs", "definitions"}


def _children(schema: dict[str, Any]) -> Iterator[tuple[Path, Any]]:
    for keyword, value in schema.items():
        if keyword in _ONE:
            yield (keyword,), value
        elif keyword in _LISTS:
            yield from (((keyword, position), each) for position, each in enumerate(value))
        elif keyword in _MAPS:
            yield from (((keyword, name), each) for name, each in value.items())


def subschemas(schema: Any, path: Path = ()) -> Iterator[tuple[Path, dict[str, Any]]]:
    """A `true` or `false` schema comes as one without keywords."""
    yield path, schema if isinstance(schema, dict) else {}
    if isinstance(schema, dict):
        for steps, child in _children(schema):
            yield from subschemas(child, (*path, *steps))


def hazards(schema: Any) -> Iterator[Hazard]:
    parts = dict(subschemas(schema))
    targets = {_pointer(path): path for path in parts}
    targets |= {f"#{part['$anchor']}": path for path, part in parts.items() if "$anchor" in part}
    by_pattern = any("patternProperties" in part for part in parts.values())
    applied: dict[Path, list[Path]] = {}
    for path, part in parts.items():
        yield from (((*path, keyword), message) for keyword, message in _refused(part, path, by_pattern))
        applied[path] = [(*path, *steps) for steps, _ in _children(part) if steps[0] in _SAME_VALUE]
        if "$ref" in part and unquote(part["$ref"]) in targets and part["$ref"].startswith("#"):
            applied[path].append(targets[unquote(part["$ref"])])
        elif "$ref" in part:
            yield (
                (*path, "$ref"),
                "should point to a part of this schema, like #/$defs/name. Nothing is fetched.",
            )
    yield from _endless(applied)


def _pointer(path: Path) -> str:
    return "#" + "".join("/" + str(step).replace("~", "~0").replace("/", "~1") for step in path)


def _refused(part: dict[str, Any], path: Path, by_pattern: bool) -> Iterator[tuple[str, str]]:
    if part.get("$schema", _DIALECT).rstrip("#") != _DIALECT:
        yield "$schema", f"should be {_DIALECT}, or be left out."
    if "$dynamicRef" in part:
        yield "$dynamicRef", "is not supported. Use $ref."
    if "$id" in part and path:
        yield "$id", "may stand only at the top of the schema."
    if "unevaluatedProperties" in part and by_pattern:
        yield "unevaluatedProperties", "cannot be used with patternProperties. Use additionalProperties."
    written = [("patternProperties", each) for each in part.get("patternProperties", ())]
    for keyword, pattern in [*written, ("pattern", part.get("pattern", ""))]:
        try:
            regex.compiled(pattern)
        except ValueError as error:
            yield keyword, f"is not an RE2 pattern: {error}"


def _endless(applied: dict[Path, list[Path]]) -> Iterator[Hazard]:
    """`applied` holds, for each part, the parts that it applies to the same value."""
    try:
        order = list(TopologicalSorter(applied).static_order())
    except CycleError as error:
        yield error.args[1][0], "its $ref leads back to itself without end."
        return
    counts: dict[Path, int] = {}
    for path in order:
        counts[path] = 1 + sum(counts[each] for each in applied[path])
        if counts[path] > _MOST_APPLIED:
            yield path, f"applies more than {_MOST_APPLIED:,} schemas to one value."
            return
