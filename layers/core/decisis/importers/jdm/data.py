"""The data that flows along a graph's edges, as far as it can be known before there is an input.

A node merges its result over what came in. Here the layers are kept apart, so that reading a field gives the
one table or let that sets it, and only a whole object is merged when the app runs.
"""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from functools import reduce

from decisis.importers import terms
from decisis.importers.jdm.digits import of_parts
from decisis.importers.jdm.nulls import chosen, first_present, is_of, is_present, kept, soft, sure
from decisis.importers.terms import (
    ANY,
    FALSE,
    LIST,
    NOTHING,
    NULL,
    OBJECT,
    TRUE,
    Term,
    all_of,
    any_of,
    negation,
)


@dataclass(eq=False)
class Record:
    """An object whose keys are known. One that `vanishes` is null when none of them is there."""

    fields: dict[str, "Data"] = field(default_factory=dict)
    vanishes: bool = False


@dataclass(eq=False)
class Maybe:
    """Data that is there only under a condition. Without one, it is there unless it is null."""

    when: Term | None
    data: "Data"
    source: tuple[Term, str] | None = None
    """The object and key that it was read from, where a null may be written out."""


@dataclass(eq=False)
class Merged:
    """Objects are merged key by key. Anything else replaces what is under it, and null removes that."""

    under: "Data"
    over: "Data"
    fields: dict[str, "Data | None"] = field(default_factory=dict)
    whole: Term | None = None


Data = Term | Record | Maybe | Merged


def maybe(when: Term, data: Data | None) -> Data | None:
    if data is None or when.constant:
        return data if when.value else None
    if isinstance(data, Maybe) and data.when is not None:
        return Maybe(all_of(when, data.when), data.data)
    return Maybe(when, data)


def _same(one: Data, other: Data) -> bool:
    if isinstance(one, Maybe) and isinstance(other, Maybe):
        return one.when == other.when and _same(one.data, other.data)
    return one is other or (isinstance(one, Term) and one == other)


def merged(under: Data | None, over: Data | None) -> Data | None:
    if under is None or over is None or _same(under, over):
        is_spent = isinstance(over, Term) and "null" in over.kinds
        return Maybe(None, over) if over is not None and is_spent else over or under
    if isinstance(over, Maybe) and over.when is not None:
        if _same(under, over.data):
            return under
        if isinstance(under, Maybe) and under.when is not None and _same(under.data, over.data):
            return maybe(
                TRUE if under.when == negation(over.when) else any_of(under.when, over.when), over.data
            )
    return Merged(under, over)


def field_of(data: Data | None, name: str) -> Data | None:
    if data is None or isinstance(data, Record):
        return data and data.fields.get(name)
    if isinstance(data, Term):
        if "object" not in data.kinds:
            return None
        return Maybe(
            None, replace(terms.select(soft(data), name, ANY), digits=of_parts([data])), (data, name)
        )
    if isinstance(data, Maybe):
        inner = field_of(data.data, name)
        return inner if data.when is None else maybe(data.when, inner)
    if name not in data.fields:
        below = maybe(negation(_replaces(data.over)), field_of(data.under, name))
        above = field_of(data.over, name)
        if below and above and not _is_moot(below, above):
            below = maybe(negation(_is_written_null(above)), below)
        data.fields[name] = merged(below, above)
    return data.fields[name]


def _is_moot(below: Data, above: Data) -> bool:
    """Whether the two are the same, or belong to branches that exclude each other."""
    when = above.when if isinstance(above, Maybe) else None
    bare = [each.data if isinstance(each, Maybe) and each.when else each for each in (below, above)]
    return _same(*bare) or (when is not None and excludes(when, below))


def _is_written_null(data: Data) -> Term:
    """Where the input itself says null, which removes what another branch has set."""
    if isinstance(data, Merged):
        below = _is_written_null(data.under)
        return FALSE if below == FALSE else all_of(below, negation(sure(is_present(operand_of(data)))))
    if isinstance(data, Maybe) and data.when is not None:
        return all_of(data.when, _is_written_null(data.data))
    if not (isinstance(data, Maybe) and data.source):
        return FALSE
    container, name = sure(data.source[0]), terms.literal(data.source[1])
    is_key = all_of(is_of(container, OBJECT), terms.binary(name, "in", container))
    return all_of(is_key, negation(sure(is_present(term_of(data)))))


def keys_of(data: Data | None) -> list[str]:
    """Those that nodes set, in order. An object of the input may have others."""
    if isinstance(data, Merged):
        return list(dict.fromkeys(key for each in _layers(data) for key in keys_of(each)))
    return (
        keys_of(data.data)
        if isinstance(data, Maybe)
        else list(data.fields)
        if isinstance(data, Record)
        else []
    )


def _layers(data: Data) -> list[Data]:
    found: dict[int, Data] = {}
    waiting = [data]
    while waiting:
        if id(each := waiting.pop()) not in found:
            found[id(each)] = each
            waiting += [each.over, each.under] if isinstance(each, Merged) else []
            waiting += [each.data] if isinstance(each, Maybe) else []
    return [each for each in found.values() if isinstance(each, Term | Record)]


def sets_objects(data: Data, *, copied: bool) -> bool:
    """Whether a node has set some key to an object: one that it has put together, or one that it `copied`."""
    fields = [field for each in _layers(data) if isinstance(each, Record) for field in each.fields.values()]
    if not copied:
        return any("object" in kinds_of(each) for each in fields)
    layers = (layer for each in fields for layer in _layers(each))
    return any(
        sets_objects(each, copied=True) if isinstance(each, Record) else "object" in kinds_of(each)
        for each in layers
    )


def kinds_of(data: Data) -> terms.Kinds:
    return frozenset().union(*(each.kinds if isinstance(each, Term) else OBJECT for each in _layers(data)))


def _replaces(over: Data) -> Term:
    """Where it takes the place of an object. A field of a value of the wrong type is unknown anyway."""
    if isinstance(over, Term):
        return negation(sure(is_present(over))) if "object" in over.kinds else TRUE
    if isinstance(over, Maybe) and over.when is not None:
        return all_of(over.when, _replaces(over.data))
    return FALSE if "object" in kinds_of(over) else sure(is_present(term_of(over)))


def term_of(data: Data | None) -> Term:
    """Its whole value, or null where it is not there."""
    if data is None or isinstance(data, Term):
        return data or NULL
    if isinstance(data, Record):
        return _written_out(data)
    if isinstance(data, Maybe):
        return term_of(data.data) if data.when is None else chosen(data.when, term_of(data.data), NULL)
    if isinstance(over := data.over, Maybe) and over.when is not None and excludes(over.when, data.under):
        return chosen(over.when, term_of(over.data), _otherwise(over.when, data.under))
    if data.whole is None:
        both = "object" in kinds_of(data.under) and "object" in kinds_of(data.over)
        data.whole = _merge(data) if both else _overwritten(data.under, data.over, whole=True)
    return data.whole


def _conjuncts(condition: Term) -> Sequence[Term]:
    return condition.parts if condition.head == "&&" else [condition]


def excludes(when: Term, data: Data) -> bool:
    """Whether the data belongs to other branches of a switch, and so is never there under that condition."""
    if isinstance(data, Merged):
        return excludes(when, data.over) and excludes(when, data.under)
    if not isinstance(data, Maybe) or data.when is None:
        return False
    opposites = {negation(each).text for each in _conjuncts(when)}
    return any(each.text in opposites for each in _conjuncts(data.when))


def _otherwise(when: Term, data: Data) -> Term:
    """Its value where that condition is known to be false."""
    if isinstance(data, Maybe) and data.when is not None:
        left = [each for each in _conjuncts(data.when) if each.text != negation(when).text]
        return chosen(all_of(*left), term_of(data.data), NULL)
    return term_of(data)


def operand_of(data: Data | None) -> Term:
    """Its value for a place where an object is an error, so that no objects need merging."""
    if isinstance(data, Maybe):
        return operand_of(data.data) if data.when is None else chosen(data.when, operand_of(data.data), NULL)
    return _overwritten(data.under, data.over, whole=False) if isinstance(data, Merged) else term_of(data)


def _overwritten(under: Data, over: Data, whole: bool) -> Term:
    value = term_of if whole else operand_of
    if isinstance(over, Term | Record):
        return value(over)
    if isinstance(over, Maybe) and over.when is not None:
        if isinstance(under, Maybe) and under.when == negation(over.when):
            return chosen(over.when, value(over.data), value(under.data))
        return chosen(over.when, _overwritten(under, over.data, whole), value(under))
    top = value(over)
    return first_present(top, value(under)) if "null" in top.kinds else top


def _merge(data: Merged) -> Term:
    under, over = term_of(data.under), term_of(data.over)
    if under.text == over.text:
        return under
    layers = [*(under.parts if under.head == "merge" else [soft(under)]), soft(over)]
    kinds = over.kinds if "null" not in over.kinds else over.kinds - NOTHING | under.kinds
    both = replace(terms.call("merge", kinds, *layers), digits=of_parts(layers))
    return chosen(_removes(data.over), NULL, both)


def _removes(over: Data) -> Term:
    """Where it is there and null, which `merge` would pass over."""
    if isinstance(over, Maybe) and over.when is not None:
        return all_of(over.when, _removes(over.data))
    return negation(sure(is_present(over))) if isinstance(over, Term) else FALSE


def _written_out(record: Record) -> Term:
    """A record's field is null wherever it is not there, so its condition only says whether a null stays."""
    fields = record.fields
    values = {
        name: kept(term_of(each.data if isinstance(each, Maybe) else each)) for name, each in fields.items()
    }
    whens = {name: each.when if isinstance(each, Maybe) else TRUE for name, each in fields.items()}
    whole = terms.map_of(values)
    if any(when != TRUE for when in whens.values()):
        stays = {name: when for name, when in whens.items() if when and "null" in values[name].kinds}
        never_empty = TRUE in whens.values()
        arguments = [whole, terms.map_of(stays)] if stays else [whole]
        whole = terms.call("compact", OBJECT if never_empty else OBJECT | NOTHING, *arguments)
        whole = whole if record.vanishes else first_present(whole, terms.map_of({}))
    parts = list(values.values())
    return replace(whole, digits=of_parts(parts), unordered=any(each.unordered for each in parts))


def nested(path: str, data: Data) -> Record:
    """The object that holds the data at a path such as `fees.total`."""
    *outer, last = path.split(".")
    return reduce(lambda inner, key: Record({key: inner}), reversed(outer), Record({last: data}))


def list_in(data: Data) -> Data:
    """The result of a graph where that is a list. Where it is an object, this is null."""
    if isinstance(data, Maybe):
        return Maybe(data.when, list_in(data.data))
    if isinstance(data, Merged) and "list" in kinds_of(data):
        return Merged(list_in(data.under), list_in(data.over))
    return data if isinstance(data, Term) and data.kinds == LIST else NULL
