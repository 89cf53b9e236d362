"""What the evaluator does only when it traces: it notes the value of each term and names each unknown."""

from collections.abc import Sequence
from itertools import repeat
from operator import is_

from decisis.core.language.functions import is_function
from decisis.core.language.lanes import Lanes
from decisis.core.language.syntax import SELECTIONS, Node
from decisis.core.language.trail import Trail, shown
from decisis.core.language.values import NULL
from decisis.core.language.vectors import Column, Constant, Rows, scatter, where
from decisis.core.unknown import Unknown


def named_null(node: Node, results: Column, arguments: Sequence[Column], lanes: Lanes) -> Column:
    """When tracing, say which operand was the null."""
    if not lanes.trails or Unknown not in results.kinds:
        return results
    values = results.values.copy()
    for lane in where(map(is_, values, repeat(NULL))):
        for child, argument in zip(node.children, arguments, strict=False):
            if argument.at(lane) is None:
                values[lane] = Unknown("null_value", child.label)
                break
    return Column(values)


def _is_term(node: Node) -> bool:
    if node.kind == "call":
        return is_function(node.value) and bool(node.names)
    return node.kind in ("name", *SELECTIONS)


def _is_said(node: Node, state: str, trail: Trail) -> bool:
    """Whether a part of the term is in that state already, which is then why the term is."""
    return any(trail.holds(part.label, state) for part in node.walk())


def traced(node: Node, column: Column, trails: list[Trail]) -> Column:
    """Note the node's value in each lane, and name it as the field of the unknowns that began here."""
    label = node.label
    if _is_term(node) and not isinstance(column, Rows):
        for trail, value in zip(trails, column.values, strict=True):
            if (text := shown(value)) and not (type(value) is Unknown and _is_said(node, text, trail)):
                trail.note(label, text)
    if Unknown not in column.kinds or isinstance(column, Constant):
        return column
    fresh = [lane for lane in column.gaps if column.at(lane) is not None and column.at(lane).field is None]
    values = column.values.copy()
    scatter(values, fresh, (Unknown(column.at(lane).reason, label) for lane in fresh))
    return Column(values)
