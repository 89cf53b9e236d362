"""An operator or function, defined once on single values and applied to whole columns."""

from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from itertools import chain, repeat
from typing import Any

from decisis.core.language.values import INVALID, MISMATCH, NULL, kind_of, weight
from decisis.core.language.vectors import GAPS, Column, scatter
from decisis.core.unknown import Unknown

SUBJECT_STEPS = 2_000_000
"""What one card, `let` or output may spend on one subject."""

OUT_OF_RANGE = Unknown("number_out_of_range")

Function = Callable[..., Any]
Overloads = Mapping[tuple[type, ...], Function]


def bulk(*arguments: Any) -> int:
    return sum(weight(argument, SUBJECT_STEPS) for argument in arguments)


@dataclass(frozen=True)
class Operation:
    """`overloads` go by the kinds of the arguments; `otherwise` takes any others, nulls too.

    `cost` is asked only where an argument is bulky, unless the operation `grows` short ones.
    `prices.py` has the costs that only later editions count.
    """

    overloads: Overloads
    otherwise: Function | None = None
    arities: Sequence[int] = ()
    cost: Callable[..., int] | None = bulk
    grows: bool = False

    def takes(self, count: int) -> bool:
        return count in self.arities or any(len(kinds) == count for kinds in self.overloads)

    def __call__(self, *arguments: Any) -> Any:
        for argument in arguments:
            if type(argument) is Unknown:
                return argument
        function = self.overloads.get(tuple(map(kind_of, arguments)), self.otherwise)
        if function is None:
            return refusal(*arguments)
        try:
            return function(*arguments)
        except ArithmeticError:
            return OUT_OF_RANGE
        except ValueError:
            return INVALID

    def over(self, columns: Sequence[Column], *, priced: bool = False) -> Column:
        """Columns of one kind each go through their overload directly, in one C loop."""
        kinds = [column.kinds - GAPS for column in columns]
        if all(len(each) == 1 for each in kinds):
            function = self.overloads.get(tuple(kind for each in kinds for kind in each))
            # A stand-in for a gap was not paid for, so it must be cheap.
            if function and not (priced and any(column.gaps for column in columns)):
                with suppress(ArithmeticError, ValueError):
                    return self._direct(function, columns)
        return Column(list(map(self, *(column.values for column in columns))))

    def in_turns(self, columns: Sequence[Column]) -> Column:
        """Lanes with the same last argument go one after another, so that it is prepared only once."""
        turns: dict[str | None, list[int]] = {}
        for lane, last in enumerate(columns[-1].values):
            turns.setdefault(last if type(last) is str else None, []).append(lane)
        order = list(chain.from_iterable(turns.values()))
        results: list[Any] = [None] * len(order)
        scatter(results, order, self.over([column.take(order) for column in columns], priced=True).values)
        return Column(results)

    def _direct(self, function: Function, columns: Sequence[Column]) -> Column:
        results = list(map(function, *(column.filled for column in columns)))
        for column in columns:
            scatter(results, column.gaps, repeat(NULL))
        # As in a single call, an unknown goes before a null, and the first unknown before the others.
        for column in reversed(columns):
            values = column.values
            for lane in column.gaps:
                if values[lane] is not None:
                    results[lane] = values[lane]
        return Column(results)


def refusal(*arguments: Any) -> Unknown:
    """Why values do not fit an operation."""
    return NULL if any(argument is None for argument in arguments) else MISMATCH
