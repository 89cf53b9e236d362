"""ZEN's functions on numbers, texts, lists and types."""

from collections.abc import Sequence
from dataclasses import replace
from decimal import Decimal

from decisis.core import regex
from decisis.importers import terms
from decisis.importers.faults import Untranslatable
from decisis.importers.jdm import digits
from decisis.importers.jdm.digits import UNTOLD, WHOLE
from decisis.importers.jdm.nulls import (
    chosen,
    is_of,
    is_one_of,
    is_present,
    kept,
    like,
    of_kind,
    soft,
    sure,
    with_needs,
)
from decisis.importers.terms import (
    ANY,
    BOOLEAN,
    FALSE,
    LIST,
    MOMENT,
    NOTHING,
    NUMBER,
    OBJECT,
    TEXT,
    TRUE,
    Term,
    binary,
    call,
    literal,
    method,
)

_TYPE_NAMES = {"text": "string", "boolean": "bool", "list": "array", "timestamp": "date"}
_ON_TEXT = {"upper": "upperCase", "lower": "lowerCase", "trim": "trim"}
_NUMERIC = r"^\s*[+-]?(\d+\.?\d*|\.\d+)([eE][+-]?\d+)?\s*$"
SINGLE = NUMBER | TEXT | BOOLEAN | NOTHING | MOMENT


def as_text(value: Term) -> Term:
    """ZEN's `string`, which also fills a template."""
    if value.kinds == TEXT:
        return value
    given = with_needs(value, is_of(value, SINGLE))
    if "timestamp" in value.kinds:
        given = call("startOf", MOMENT, of_kind(value, MOMENT), literal("second"))
    if "null" in value.kinds and ("number" not in value.kinds or digits.of_parts([value]) is None):
        word = call("coalesce", value.kinds - NOTHING | TEXT, soft(given), literal("null"))
        return word if word.kinds == TEXT else call("string", TEXT, word)
    text = chosen(sure(is_present(value)), digits.written(sure(given)), literal("null"))
    return with_needs(replace(text, kinds=TEXT), *given.needs)


def holds(container: Term, value: Term, kinds: terms.Kinds) -> Term:
    """ZEN's `contains` and `in`, of which each takes containers of some kinds."""
    if container.head == "[]":
        return is_one_of(value, list(container.parts))
    container = of_kind(container, kinds)
    if container.kinds == TEXT:
        return method(container, "contains", BOOLEAN, of_kind(value, TEXT))
    found = method(container, "holds", BOOLEAN, soft(value))
    return with_needs(found, terms.any_of(is_of(container, LIST), is_of(value, TEXT)))


def type_of(value: Term) -> Term:
    names = {kind: literal(_TYPE_NAMES.get(kind, kind)) for kind in sorted(value.kinds)}
    named = terms.select(terms.map_of(names), call("type", TEXT, soft(value)), TEXT)
    return replace(named, may_miss=False, head="type of", parts=(value,))


def has_type(value: Term, name: str) -> Term:
    """`type(value) == name`."""
    kinds = frozenset(kind for kind in ANY | MOMENT if _TYPE_NAMES.get(kind, kind) == name)
    return with_needs(is_of(value, kinds), *value.needs)


def function(name: str, arguments: Sequence[Term]) -> Term | None:
    """Nothing for a function that has no equal."""
    return _on_numbers(name, arguments) or _on_texts(name, arguments) or _on_any(name, arguments)


def _on_numbers(name: str, arguments: Sequence[Term]) -> Term | None:
    match name, arguments:
        case "floor" | "ceil" | "round" | "trunc", [number]:
            return replace(call(name.replace("trunc", "int"), NUMBER, of_kind(number, NUMBER)), digits=WHOLE)
        case "round" | "trunc", [number, places] if places.constant and places.value in range(29):
            number, scale = of_kind(number, NUMBER), literal(10 ** int(places.value))
            cut = binary(call("int", NUMBER, binary(number, "*", scale)), "/", scale, NUMBER)
            result = call("round", NUMBER, number, places) if name == "round" else cut
            own: digits.Digits = digits.of_rounded(sure(number), places) if name == "round" else places
            return replace(result, digits=own if places.value else WHOLE)
        case "round", [number, places]:
            places = of_kind(places, NUMBER)
            result = call("round", NUMBER, of_kind(number, NUMBER), places)
            return replace(
                with_needs(result, binary(places, ">=", WHOLE)), digits=UNTOLD, loose=True, fallible=True
            )
        case "abs", [number]:
            return replace(call("abs", NUMBER, of_kind(number, NUMBER)), digits=digits.of_parts([number]))
        case "min" | "max", [items] if items.head == "[]" and len(items.parts) > 1:
            kinds = MOMENT if all(each.kinds == MOMENT for each in items.parts) else NUMBER
            numbers = [of_kind(each, kinds) for each in items.parts]
            return replace(like(call(name, kinds, *numbers), numbers), loose=kinds == NUMBER)
        case "sum" | "avg" | "median" | "min" | "max", [items]:
            own = (
                digits.of_parts([items])
                if name in ("min", "max")
                else WHOLE
                if items.digits == WHOLE and name == "sum"
                else UNTOLD
            )
            # Adding 0 leaves a number as it is, and makes the least of some texts unknown.
            result = call(name, NUMBER, of_kind(items, LIST))
            result = binary(result, "+", WHOLE, NUMBER) if name in ("min", "max") else result
            return replace(result, digits=own, fallible=True)
    return None


def _on_texts(name: str, arguments: Sequence[Term]) -> Term | None:
    texts = [of_kind(each, TEXT) for each in arguments]
    match name, texts:
        case _, [text] if name in _ON_TEXT:
            return method(text, _ON_TEXT[name], TEXT)
        case "startsWith" | "endsWith", [text, part]:
            return method(text, name, BOOLEAN, part)
        case "matches", [text, pattern] if pattern.constant and arguments[1].kinds == TEXT:
            return method(text, "matches", BOOLEAN, literal(_pattern(pattern.value)))
        case "split", [text, separator] if separator.constant and separator.value:
            return method(text, "split", LIST, separator)
    return None


def _pattern(pattern: str) -> str:
    """GoRules' `\\d`, `\\w` and `\\s` know all of Unicode, and RE2's only ASCII."""
    classes = {"d": r"\p{Nd}", "w": r"\pL\pM\p{Nd}\p{Nl}\p{Pc}", "s": r"\t-\r\x85\pZ"}
    pieces: list[str] = []
    inside = escaped = False
    for character in pattern:
        if escaped and (members := classes.get(character.lower())):
            if character.isupper() and inside:
                raise Untranslatable(f"\\{character} inside [ ] has no equal here")
            pieces[-1] = members if inside else f"[{'^' * character.isupper()}{members}]"
        else:
            pieces.append(character)
            inside = character == "[" or (inside and character != "]") if not escaped else inside
        escaped = character == "\\" and not escaped
    try:
        regex.compiled(translated := "".join(pieces))
    except ValueError as error:
        raise Untranslatable(f"its pattern is not RE2: {error}") from None
    return translated


def _on_any(name: str, arguments: Sequence[Term]) -> Term | None:
    match name, arguments:
        case "len", [value]:
            value = of_kind(value, LIST | TEXT)
            return replace(call("size" if value.kinds == LIST else "sizeUtf8", NUMBER, value), digits=WHOLE)
        case "contains", [container, value]:
            return replace(holds(container, value, LIST | TEXT), loose=True)
        case "flatten", [items]:
            return like(call("flatten", LIST, of_kind(kept(items), LIST)), [items])
        case "keys", [value] if "list" not in value.kinds or "object" in value.kinds:
            keys = terms.macro(of_kind(value, OBJECT), "map", "key", Term("key"), LIST)
            return _of_an_object(keys, value)
        case "values", [value]:
            value = of_kind(value, OBJECT)
            values = terms.macro(value, "map", "key", Term(f"{value.at(terms.ATOM)}[key]"), LIST)
            return replace(values, unordered=True, digits=digits.of_parts([value]))
        case "string", [value]:
            return as_text(value)
        case "number", [value]:
            return _number(value)
        case "bool", [value]:
            return _truth(value)
        case "isNumeric", [value]:
            return with_needs(_is_numeric(value), *value.needs)
        case "type", [value]:
            return type_of(value)
    return None


def _of_an_object(keys: Term, value: Term) -> Term:
    """The keys of a list are its positions, which is left unknown."""
    unknown_for_a_list = terms.choice(is_of(value, LIST), call("number", NUMBER, sure(value)), sure(keys))
    return with_needs(
        replace(unknown_for_a_list, kinds=LIST, unordered=True), *value.needs, is_of(value, OBJECT | LIST)
    )


def _number(value: Term) -> Term:
    if value.kinds <= NUMBER | NOTHING:
        return of_kind(value, NUMBER)
    if value.kinds <= BOOLEAN | NOTHING:
        return chosen(of_kind(value, BOOLEAN), literal(1), literal(0))
    number = with_needs(
        call("number", NUMBER, value), terms.any_of(_is_numeric(value), is_of(value, BOOLEAN))
    )
    return replace(number, digits=UNTOLD, fallible=True)


def _is_numeric(value: Term) -> Term:
    spelt = Term(f"{value.at(terms.ATOM)}.matches(r'{_NUMERIC}')", BOOLEAN)
    return terms.any_of(is_of(value, NUMBER), terms.all_of(is_of(value, TEXT), spelt))


def _truth(value: Term) -> Term:
    if value.kinds == BOOLEAN:
        return value
    falsy = is_one_of(sure(value), [terms.NULL, FALSE, literal(Decimal(0))])
    text = is_one_of(method(sure(value), "trim", TEXT), [literal("true"), literal("")])
    truth = terms.choice(is_of(value, TEXT), text, terms.negation(falsy)) if value != TRUE else TRUE
    return with_needs(truth, *value.needs)
