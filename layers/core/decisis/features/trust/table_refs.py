"""One version of a table, as a backtest remembers it."""

from decisis.core.shapes import Shape


class TableRef(Shape):
    locator: str
    root: str
