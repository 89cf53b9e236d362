"""Whether the parts of a table fit together, before any cell is read."""

from collections.abc import Iterator

from decisis.core.content.tables import TableSpec
from decisis.core.language.parser import KEYWORDS
from decisis.core.shapes import Problem


def misfits(table: TableSpec, path: str) -> Iterator[Problem]:
    for key, columns in (("inputs", table.inputs), ("outputs", table.outputs)):
        names = [each.name for each in columns]
        for position, name in enumerate(names):
            if names.index(name) != position:
                yield Problem(f"{path}.{key}[{position}]", f"'{name}' is the name of two {key}.")
    if table.aggregate and table.hit != "collect":
        yield Problem(f"{path}.aggregate", "needs hit: collect.")
    elif table.aggregate in ("sum", "min", "max") and len(table.outputs) > 1:
        yield Problem(f"{path}.aggregate", f"{table.aggregate} needs a table with one output.")
    if table.hit in ("priority", "output_order") and not any(each.values for each in table.outputs):
        advice = "Write {name: …, values: [highest, …, lowest]}."
        yield Problem(f"{path}.outputs", f"{table.hit} ranks by an output's values. {advice}")
    if table.each and (not table.each.name.isidentifier() or table.each.name in (*KEYWORDS, "in", "params")):
        yield Problem(f"{path}.each.name", "should be a name of its own, of letters, digits and underscores.")
    width = len(table.names)
    for position, row in enumerate(table.rows):
        if len(row) != width:
            columns_text = ", ".join(table.names)
            message = f"row {position + 1} has {len(row)} cells, and the columns are {width}: {columns_text}."
            yield Problem(f"{path}.rows[{position}]", message)
            return
