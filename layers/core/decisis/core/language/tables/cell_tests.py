"""What the test in an input cell says of one value. The index gives the same answers, faster."""

from collections.abc import Callable, Iterator, Mapping
from types import NoneType
from typing import Any, NamedTuple

from decisis.core.language.containers import Truth, equal, settle_truths
from decisis.core.language.overloads import Operation, refusal
from decisis.core.language.parser import ORDERINGS
from decisis.core.language.syntax import Node
from decisis.core.language.values import SCALARS, kind_of
from decisis.core.unknown import Unknown

CONDITION = "?"
"""In place of an operator: the end is an expression that names the input itself, and is true or false."""


class Comparison(NamedTuple):
    operator: str
    end: Node


class Test(NamedTuple):
    """It holds where all comparisons of one alternative do. A range is two comparisons."""

    alternatives: tuple[tuple[Comparison, ...], ...]
    negated: bool = False

    def comparisons(self) -> Iterator[Comparison]:
        return (each for alternative in self.alternatives for each in alternative)

    def is_fixed(self) -> bool:
        """Whether its ends are single values that are known before any data is, so that it can be indexed."""
        return all(_is_fixed(alternative) for alternative in self.alternatives)

    def ordered_texts(self) -> list[str]:
        ends = (end for how, end in self.comparisons() if how in ORDERINGS)
        return [end.value for end in ends if end.kind == "literal" and type(end.value) is str]

    def names_null(self) -> bool:
        return any(each.end.kind == "literal" and each.end.value is None for each in self.comparisons())


ANY = Test((), negated=True)
"""The cell `-`, the only test that an unknown value passes."""


class Leniency(NamedTuple):
    """Which values simply differ from an end of another type. Any other such value cannot be judged."""

    nulls: bool = False
    types: bool = False

    def covers(self, kind: type) -> bool:
        return self.types or (self.nulls and kind is NoneType)


class Judge(NamedTuple):
    leniency: Leniency
    operations: Mapping[str, Operation]

    def passes(self, test: Test, value: Any, end_of: Callable[[Node], Any]) -> Truth:
        truth = settle_truths(
            (
                settle_truths((self._compare(value, how, end_of(end)) for how, end in alternative), False)
                for alternative in test.alternatives
            ),
            True,
        )
        return truth if isinstance(truth, Unknown) else truth != test.negated

    def _compare(self, value: Any, how: str, end: Any) -> Truth:
        truth: Truth
        if how == CONDITION:
            truth = end if type(end) in (bool, Unknown) else not self.leniency.types and refusal(end)
            return truth
        for side in (value, end):
            if type(side) is Unknown:
                return side
        kind = kind_of(value)
        differs = kind is not kind_of(end) and self.leniency.covers(kind)
        if how in ORDERINGS:
            truth = not differs and self.operations[how](value, end)
            return truth
        if type(end) is list and kind is not list:
            truth = settle_truths((self._compare(value, "==", item) for item in end), True)
        elif end is None and self.leniency.covers(NoneType):
            truth = value is None
        else:
            truth = not differs and equal(value, end)
        return truth if isinstance(truth, Unknown) else truth == (how == "==")


def _is_fixed(alternative: tuple[Comparison, ...]) -> bool:
    if any(how == CONDITION or end.kind != "literal" for how, end in alternative):
        return False
    kind, *others = {kind_of(end.value) for _, end in alternative}
    return not others and (kind in SCALARS or (kind is NoneType and alternative[0].operator in ("==", "!=")))
