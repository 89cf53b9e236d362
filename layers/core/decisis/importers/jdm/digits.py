"""How ZEN writes a number into a text: `1.5 * 2` is `3.0` there, because a product keeps its places."""

from collections.abc import Sequence
from decimal import Decimal

from decisis.core import codec
from decisis.importers import terms
from decisis.importers.faults import Untranslatable
from decisis.importers.terms import LIST, NOTHING, NUMBER, OBJECT, TEXT, Term, binary, call, choice, literal

Digits = frozenset[str] | Term | None

WHOLE = literal(0)
UNTOLD = Term("the places that the engine's arithmetic happens to leave")
_LONGEST_FORMULA = 400


def _is_plain(digits: Digits) -> bool:
    if isinstance(digits, frozenset):
        return all(each == codec.plain(Decimal(each)) for each in digits)
    return digits in (None, WHOLE)


def of_any(sources: Sequence[Term]) -> Digits:
    """Of a value that is one of these."""
    found = [each.digits for each in sources if each.kinds & (NUMBER | LIST | OBJECT)]
    spellings = [each for each in found if isinstance(each, frozenset)]
    if len(spellings) == len(found):
        return frozenset().union(*spellings)
    if all(each == found[0] for each in found):
        return found[0]
    return None if all(map(_is_plain, found)) else UNTOLD


def of_parts(container: Sequence[Term]) -> Digits:
    """Of a list or a map of these, and so of whatever is taken out of it."""
    return None if all(_is_plain(each.digits) for each in container) else UNTOLD


def places_of(number: Term) -> Term:
    digits, counted = number.digits, call("places", NUMBER, Term(number.text))
    if not isinstance(digits, frozenset):
        return digits or counted
    places = {Decimal(each): len(each.partition(".")[2]) for each in sorted(digits)}
    if len(set(places.values())) == 1 and len(places) == len(digits):
        return literal(max(places.values()))
    if len(places) < len(digits) or len(digits) > 20:
        return counted if _is_plain(digits) else UNTOLD
    for value, count in places.items():
        if not _is_plain(frozenset([f"{value:f}"])):
            counted = choice(binary(number, "==", literal(value)), literal(count), counted)
    return counted


def of_result(left: Term, operator: str, right: Term, result: Term) -> Term:
    """A sum has the places of its longer term and a product those of both, but a zero has none."""
    a, b = places_of(left), places_of(right)
    if a.text == b.text == "0" and operator in "+-*%":
        return WHOLE
    if operator not in "+-*" or UNTOLD in (a, b) or len(a.text + b.text + result.text) > _LONGEST_FORMULA:
        return UNTOLD
    if operator == "*":
        both = a if b.text == "0" else b if a.text == "0" else binary(a, "+", b, NUMBER)
        return choice(binary(result, "==", WHOLE), WHOLE, both)
    longer = call("max", NUMBER, a, b)
    return choice(binary(left, "==", WHOLE), b, choice(binary(right, "==", WHOLE), a, longer))


def of_rounded(number: Term, places: Term) -> Term:
    own = places_of(number)
    return UNTOLD if own == UNTOLD or len(own.text) > _LONGEST_FORMULA else call("min", NUMBER, own, places)


def written(value: Term) -> Term:
    """ZEN's `string` of a value that is not null."""
    if value.kinds - NOTHING == TEXT:
        return value
    if "number" not in value.kinds or _is_plain(value.digits):
        return call("string", TEXT, value)
    if value.constant:
        return literal(value.text)
    if (places := places_of(value)) == UNTOLD or value.kinds - NOTHING != NUMBER:
        raise Untranslatable(
            "it writes a computed number into a text, where GoRules keeps trailing zeros of its own. "
            "Round the number to a whole one there"
        )
    return call("fixed", TEXT, value, terms.Term(places.text, NUMBER, places.level))
