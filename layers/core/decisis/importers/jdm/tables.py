"""A decision table node as a table of ours, and the data that it gives."""

from collections.abc import Callable
from dataclasses import replace

from decisis.importers import terms
from decisis.importers.draft import Draft
from decisis.importers.faults import Untranslatable
from decisis.importers.jdm import digits
from decisis.importers.jdm.data import maybe, merged, term_of
from decisis.importers.jdm.expressions import Scope
from decisis.importers.jdm.layout import Result, TableLayout, record_of
from decisis.importers.jdm.nulls import kept
from decisis.importers.jdm.rows import RowReader
from decisis.importers.jdm.shapes import Node, TableContent
from decisis.importers.terms import FALSE, LIST, Term


class TableTranslator:
    def __init__(self, node: Node, content: TableContent, scope: Scope, draft: Draft) -> None:
        self._node = node
        self._content = content
        self._draft = draft
        reader = RowReader(node, content, scope)
        self._rows = list(reader.rows())
        draft.notes += reader.notes
        self._paths = list(dict.fromkeys(path for row in self._rows for path in row.outputs))

    def single(self) -> Result:
        """A path that ends in `[]` collects its column over all rows that match."""
        collected = [path for path in self._paths if path.endswith("[]")]
        if self._content.hit_policy == "collect":
            if collected:
                raise Untranslatable("a column that collects has no equal in a table that collects")
            return Result(self._listed())
        paths = [path for path in self._paths if path not in collected]
        table = TableLayout(self._rows, paths, collects=False)
        result = table.result(table.added(self._draft, self._node.label))
        for path in collected:
            rows = [row for row in self._rows if path in row.outputs]
            own = TableLayout(rows, [path], collects=True)
            values = replace(
                own.added(self._draft, path[:-2]), digits=digits.of_parts([row.outputs[path] for row in rows])
            )
            result = result._replace(
                data=merged(result.data, maybe(result.matched, record_of({path[:-2]: values})))
            )
        return result

    def looped(self, items: Term, item: Term, finish: Callable[[Term, Result], Term]) -> Term:
        """The list of what `finish` makes of each item and its result."""
        collects = self._content.hit_policy == "collect"
        if any(path.endswith("[]") for path in self._paths):
            raise Untranslatable("a column that collects has no equal in a loop")
        table = TableLayout(
            self._rows, self._paths, collects, item if self._content.pass_through and not collects else None
        )
        if not self._rows:
            return _mapped(
                items, item, finish(item, Result(terms.list_of([])) if collects else Result(None, FALSE))
            )
        found = table.added(self._draft, self._node.label, {"name": item.text, "value": items.text})
        match = Term("match" if not collects else "matches")
        if collects:
            return _mapped(found, match, _mapped(match, inner := Term("match"), _item(table.result(inner))))
        return _mapped(found, match, finish(table.item_of(match), table.result(match)))

    def _listed(
        self,
    ) -> Term:
        table, match = TableLayout(self._rows, self._paths, collects=True), Term("match")
        if not self._rows:
            return terms.list_of([])
        found = table.added(self._draft, self._node.label)
        return found if table.is_flat else _mapped(found, match, _item(table.result(match)))


def _item(result: Result) -> Term:
    return kept(term_of(result.data))


def _mapped(items: Term, item: Term, body: Term) -> Term:
    if body.text == item.text:
        return items
    return replace(
        terms.macro(items, "map", item.text, body, LIST),
        digits=digits.of_parts([body]),
        unordered=body.unordered,
    )
