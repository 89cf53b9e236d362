"""A compiled table, and the node that stands for it in a syntax tree."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache
from typing import Any

from decisis.core.language.syntax import Node
from decisis.core.language.tables.hit_policies import Policy
from decisis.core.language.tables.index import ColumnIndex
from decisis.core.language.values import INVALID
from decisis.core.unknown import Unknown

_STEPS_AN_INPUT = 4
_KEPT_MATCHES = 2048


@dataclass(frozen=True, eq=False)
class Input:
    name: str
    tree: Node
    index: ColumnIndex
    domain: ColumnIndex | None
    """The one test that lists the input's `values`."""

    def admitted(self, value: Any) -> Any:
        """A value outside the input's `values` is unknown."""
        if self.domain is None or value is None or type(value) is Unknown or self.domain.split(value)[0]:
            return value
        return INVALID


class DecisionTable:
    """Rows go by their place in the order of rank. `numbers` has each one's number as written, from 1."""

    def __init__(self, name: str, inputs: Sequence[Input], policy: Policy, numbers: Sequence[int]) -> None:
        self.name = name
        self.inputs = inputs
        self.policy = policy
        self.numbers = numbers
        self.all_rows = (1 << len(numbers)) - 1
        self.indexed = not any(each.index.general_rows or each.index.text_orders for each in inputs)
        self.match = lru_cache(_KEPT_MATCHES)(policy.match)


class TableNode(Node):
    """Its value is the table. Its children are the expressions in it, for whatever walks a tree.

    With a `variable`, it is the body of a loop and is looked up for each item.
    """

    @cached_property
    def size(self) -> int:
        """What every lookup costs. Cells and outputs that are computed are paid for as they are reached."""
        return 1 + sum(each.tree.size + _STEPS_AN_INPUT for each in self.value.inputs)

    @cached_property
    def label(self) -> str:
        return str(self.value.name)

    @cached_property
    def names(self) -> frozenset[str]:
        return frozenset(filter(None, [self.variable])).union(*(child.names for child in self.children))
