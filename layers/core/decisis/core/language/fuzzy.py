"""`similar`: an exact score for two texts, and what an adjudicator said of the doubtful ones."""

import unicodedata
from collections.abc import Mapping
from decimal import Decimal
from typing import Any, NamedTuple

from decisis.core.language.numbers import EXACT, Numeric, quotient
from decisis.core.language.overloads import Operation
from decisis.core.unknown import Unknown

DOUBTFUL = Unknown("fuzzy_below_threshold")
_DOUBT_WIDTH = Decimal("0.25")
_PAIR_STEPS = 10
_CHARACTERS_A_STEP = 8
_COMPARISONS_A_STEP = 1024

Pair = tuple[str, str]
Answers = Mapping[Pair, tuple[bool, Decimal]]


class Likeness(NamedTuple):
    same: bool | None
    """None between the two thresholds."""
    score: Decimal
    pair: Pair


def folded(text: str) -> str:
    """Letters, their marks and digits, without case."""
    text = unicodedata.normalize("NFKC", text).casefold()
    if text.isascii():
        return "".join(filter(str.isalnum, text))
    return "".join(each for each in text if unicodedata.category(each)[0] in "LMN")


def pair_of(a: str, b: str) -> Pair:
    """The same for either order and for every spelling that `similar` cannot tell apart."""
    first, second = sorted((folded(a), folded(b)))
    return first, second


def _likeness(a: str, b: str, threshold: Numeric, reject_below: Numeric | None = None) -> Likeness:
    from rapidfuzz.distance import Indel  # Compiling needs none of it, and most apps never do.

    pair = pair_of(a, b)
    floor = EXACT.subtract(threshold, _DOUBT_WIDTH) if reject_below is None else reject_below
    if not pair[0] or not 0 <= threshold <= 1 or floor > threshold:
        raise ValueError("nothing to compare, or thresholds out of order")
    length = len(pair[0]) + len(pair[1])
    shared = length - Indel.distance(*pair)
    if shared >= EXACT.multiply(threshold, length):
        return Likeness(True, quotient(shared, length), pair)
    return Likeness(False if shared < EXACT.multiply(floor, length) else None, quotient(shared, length), pair)


def _cost(a: Any, b: Any, *_thresholds: Any) -> int:
    if type(a) is not str or type(b) is not str:
        return 0
    return _PAIR_STEPS + (len(a) + len(b)) // _CHARACTERS_A_STEP + len(a) * len(b) // _COMPARISONS_A_STEP


SIMILAR = Operation(
    {(str, str, Decimal): _likeness, (str, str, Decimal, Decimal): _likeness}, cost=_cost, grows=True
)
