"""Tables and expression nodes, with what they share: an input field, a loop, an output path, pass-through."""

from dataclasses import replace

from decisis.importers import terms
from decisis.importers.draft import Draft
from decisis.importers.faults import Untranslatable, translating
from decisis.importers.jdm import digits
from decisis.importers.jdm.data import Data, Record, maybe, merged, nested, term_of
from decisis.importers.jdm.expressions import Scope
from decisis.importers.jdm.layout import Result
from decisis.importers.jdm.nulls import kept, of_kind, sure
from decisis.importers.jdm.shapes import ExpressionContent, Node, TableContent
from decisis.importers.jdm.syntax import parse_expression
from decisis.importers.jdm.tables import TableTranslator
from decisis.importers.terms import LIST, NULL, NUMBER, Term, negation

_LONGEST_ALIAS = 60


def transformed(
    node: Node, content: TableContent | ExpressionContent, scope: Scope, draft: Draft
) -> Data | None:
    """The data that leaves a node. The scope holds the data that reached it."""
    incoming = own = scope.context
    if source := (content.input_field or "").strip():
        with translating(node.label, f"{node.place}, input field", source):
            own = scope.data(parse_expression(source))
    if content.execution_mode == "loop":
        result = Result(_looped(node, content, scope, of_kind(kept(term_of(own)), LIST), draft))
    elif isinstance(content, TableContent):
        result = TableTranslator(node, content, replace(scope, context=own), draft).single()
    else:
        result = Result(_assigned(node, content, replace(scope, context=own), draft))
    data = _named(node.label, result.data, draft) if isinstance(result.data, Term) else result.data
    under = incoming if content.pass_through else None
    if path := (content.output_path or "").strip():
        under = merged(under, maybe(negation(result.matched), nested(path, NULL)))
        data = data and maybe(result.matched, nested(path, data))
    return merged(under, data)


def _looped(
    node: Node, content: TableContent | ExpressionContent, scope: Scope, items: Term, draft: Draft
) -> Term:
    item = scope.item(items)
    inner = replace(scope, context=item, loops=scope.loops + 1)

    def finished(given: Term, result: Result) -> Term:
        data = maybe(result.matched, result.data)
        return kept(term_of(merged(given, data) if content.pass_through else data))

    if isinstance(content, TableContent):
        return TableTranslator(node, content, inner, draft).looped(sure(items), item, finished)
    body = finished(item, Result(_assigned(node, content, inner, None)))
    mapped = terms.macro(items, "map", item.text, body, LIST)
    return replace(mapped, digits=digits.of_parts([body]), unordered=items.unordered or body.unordered)


def _assigned(node: Node, content: ExpressionContent, scope: Scope, draft: Draft | None) -> Record:
    """Each key becomes a let. In a loop there is no draft, since a let cannot depend on an item."""
    result = Record()
    own = {id(result)}
    for each in content.expressions:
        if not each.key or not each.value.strip():
            continue
        with translating(node.label, f"{node.place}, key '{each.key[:80]}'", each.value):
            tree = parse_expression(each.value)
            data = replace(scope, names={**scope.names, "$": _copied(result)}).stored(tree)
            *outer, last = each.key.split(".")
            data = _named(last, data, draft) if draft else data
            own |= {id(data)} if tree.kind == "map" else set()
            holder = result
            for key in outer:
                if key not in holder.fields:
                    own.add(id(holder.fields.setdefault(key, Record())))
                inner = holder.fields[key]
                if not isinstance(inner, Record) or id(inner) not in own:
                    raise Untranslatable(
                        f"it sets a key inside '{key}', and so changes what that was copied from"
                    )
                holder = inner
            holder.fields[last] = data
    return result


def _copied(record: Record) -> Record:
    fields = {key: _copied(each) if isinstance(each, Record) else each for key, each in record.fields.items()}
    return Record(fields, record.vanishes)


def _named(label: str, data: Data, draft: Draft) -> Data:
    """Whatever is worked out gets a name. An error there ends the graph, so a name has no needs."""
    if isinstance(data, Record):
        return Record({key: _named(key, each, draft) for key, each in data.fields.items()}, data.vanishes)
    if not isinstance(data, Term):
        return data
    term = replace(data, needs=(), fallible=False, loose=False)
    is_alias = "(" not in term.text and " " not in term.text and len(term.text) <= _LONGEST_ALIAS
    if term.constant and term.kinds == NUMBER:
        return draft.param(label, term)
    if term.constant or is_alias:
        return term
    return draft.let(label, kept(term))
