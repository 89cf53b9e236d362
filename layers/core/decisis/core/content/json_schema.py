"""Users' JSON Schemas (2020-12), checked with exact numbers, RE2 patterns and a bounded effort."""

import re
from collections.abc import Callable, Iterator, Sequence
from contextvars import ContextVar
from decimal import Decimal
from fractions import Fraction
from functools import lru_cache
from typing import Any

from jsonschema import Draft202012Validator, ValidationError, validators
from jsonschema.exceptions import best_match
from referencing import Registry

from decisis.core import codec, regex
from decisis.core.content.json_schema_safety import hazards, subschemas
from decisis.core.shapes import Problem, invalid

_BASE_STEPS = 50_000
_STEPS_A_BYTE = 10
_LONGEST_MESSAGE = 300

_steps_left: ContextVar[list[int]] = ContextVar("steps_left")

Errors = Iterator[ValidationError]


class _TooCostly(Exception):
    pass


def _pattern(validator: Any, pattern: str, value: Any, _schema: Any) -> Errors:
    if isinstance(value, str) and not regex.matches(value, pattern):
        yield ValidationError(f"{value!r} does not match {pattern!r}")


def _pattern_properties(validator: Any, by_pattern: dict[str, Any], value: Any, _schema: Any) -> Errors:
    for pattern, schema in by_pattern.items() if isinstance(value, dict) else ():
        for key, item in value.items():
            if regex.matches(key, pattern):
                yield from validator.descend(item, schema, path=key, schema_path=pattern)


def _additional_properties(validator: Any, additional: Any, value: Any, schema: dict[str, Any]) -> Errors:
    named, by_pattern = schema.get("properties", {}), schema.get("patternProperties", {})
    for key in value if isinstance(value, dict) else ():
        if key in named or any(regex.matches(key, pattern) for pattern in by_pattern):
            continue
        if additional is False:
            yield ValidationError("this key is not allowed", path=[key])
        else:
            yield from validator.descend(value[key], additional, path=key)


def _multiple_of(validator: Any, step: int | Decimal, value: Any, _schema: Any) -> Errors:
    if validator.is_type(value, "number") and Fraction(value) % Fraction(step):
        yield ValidationError(f"{value} is not a multiple of {step}")


def _unique_items(validator: Any, wanted: bool, value: Any, _schema: Any) -> Errors:
    if wanted and isinstance(value, list) and len(set(map(codec.canonical, value))) < len(value):
        yield ValidationError("an item is repeated")


def _is_integer(_checker: Any, value: Any) -> bool:
    return type(value) is int or (type(value) is Decimal and value == int(value))


def _counted(keyword: Callable[..., Any]) -> Callable[..., Any]:
    def apply(*arguments: Any) -> Any:
        steps = _steps_left.get()
        steps[0] -= 1
        if steps[0] < 0:
            raise _TooCostly
        return keyword(*arguments)

    return apply


_KEYWORDS = {
    **Draft202012Validator.VALIDATORS,
    "pattern": _pattern,
    "patternProperties": _pattern_properties,
    "additionalProperties": _additional_properties,
    "multipleOf": _multiple_of,
    "uniqueItems": _unique_items,
}
_Validator = validators.extend(  # type: ignore[no-untyped-call]
    Draft202012Validator,
    {name: _counted(keyword) for name, keyword in _KEYWORDS.items()},
    type_checker=Draft202012Validator.TYPE_CHECKER.redefine("integer", _is_integer),
)


@lru_cache(maxsize=128)
def _validator(encoded: bytes) -> Any:
    schema = codec.decode_stored(encoded)
    for _, each in list(subschemas(schema)):
        # The library would answer `$schema` by going back to its own keywords.
        each.pop("$schema", None)
        each.pop("$id", None)
    return _Validator(schema, registry=Registry())


def check_schema(schema: Any, path: str, reason: str = "invalid_schema") -> None:
    if problems := schema_problems(schema, path):
        raise invalid(reason, problems)


def schema_problems(schema: Any, path: str) -> list[Problem]:
    try:
        plain = codec.decode_stored(codec.canonical(schema))
        error = best_match(Draft202012Validator(Draft202012Validator.META_SCHEMA).iter_errors(plain))
        found = [(error.absolute_path, _message(error))] if error else list(hazards(plain))
    except RecursionError:
        return [Problem(path, "the schema is nested too deeply.")]
    return [Problem(codec.place([path, *place]), message) for place, message in found]


def first_violation(schema: Any, value: Any, path: str = "") -> Problem | None:
    """Where `value` breaks a checked schema. `path` is the value's own place."""
    return violation_finder(schema, path)(value)


def violation_finder(
    schema: Any, path: str = "", *, only: str | None = None
) -> Callable[[Any], Problem | None]:
    """`first_violation` for many values. With `only`, nothing but that key's value is judged."""
    validator = _validator(codec.encode(schema))

    def problem(place: Sequence[str | int], message: str) -> Problem:
        return Problem(codec.place([path, *place] if path else place), message)

    def find(value: Any) -> Problem | None:
        _steps_left.set([_BASE_STEPS + _STEPS_A_BYTE * len(codec.encode(value))])
        errors = (each for each in validator.iter_errors(value) if only is None or list(each.path) == [only])
        try:
            error = next(errors, None)
        except (_TooCostly, RecursionError):
            return problem([], "checking it against its schema takes too many steps.")
        return problem(error.absolute_path, _message(error)) if error else None

    return find


def _message(error: ValidationError) -> str:
    message = error.message
    if len(message) > _LONGEST_MESSAGE:
        message = f"{message[: _LONGEST_MESSAGE // 3]} … {message[-_LONGEST_MESSAGE // 2 :]}"
    return re.sub(r"Decimal\('([^']*)'\)", r"\1", message)
