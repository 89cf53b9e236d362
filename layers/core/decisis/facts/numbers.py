"""Exact arithmetic on numbers that are kept as plain decimal text.

The language has numbers that DuckDB's decimals cannot hold. Those are worked on as integers of any length.
"""

from collections.abc import Iterable
from dataclasses import dataclass
from decimal import MAX_PREC, Context, Decimal
from functools import reduce

from decisis.core import codec
from decisis.facts.database import Database

_DECIMAL_DIGITS = 38
_EXACT = Context(prec=MAX_PREC)


@dataclass(frozen=True)
class Numbers:
    """How the numbers of some columns are made into values that can be added and ordered."""

    scale: int
    fits_decimal: bool

    @classmethod
    def in_columns(cls, db: Database, table: str, columns: list[str]) -> "Numbers":
        def most(digits: str) -> str:
            return "coalesce(greatest({}), 0)".format(", ".join(f"max({digits.format(c)})" for c in columns))

        whole, fraction = most("strlen(split_part({}, '.', 1))"), most("strlen(split_part({}, '.', 2))")
        [(digits, scale, count)] = db.rows(f"SELECT {whole}, {fraction}, count(*) FROM {table}")
        return cls(scale, digits + scale + len(str(count)) <= _DECIMAL_DIGITS)

    def value(self, column: str) -> str:
        if self.fits_decimal:
            return f"({column})::DECIMAL({_DECIMAL_DIGITS}, {self.scale})"
        padding = f"repeat('0', {self.scale} - strlen(split_part({column}, '.', 2)))"
        return f"(replace({column}, '.', '') || {padding})::BIGNUM"

    def sum(self, column: str) -> str:
        return f"coalesce(sum({self.value(column)})::VARCHAR, '0')"

    def read(self, total: str) -> Decimal:
        """What `sum` gave."""
        return Decimal(codec.plain(Decimal(total if self.fits_decimal else f"{total}E-{self.scale}")))


def added(numbers: Iterable[Decimal]) -> Decimal:
    return Decimal(codec.plain(reduce(_EXACT.add, numbers, Decimal(0))))
