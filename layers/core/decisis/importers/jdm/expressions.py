"""Translates a ZEN expression, in the data that has reached its node."""

from collections.abc import Callable, Collection, Mapping
from dataclasses import dataclass, field, replace
from functools import reduce

from decisis.importers import terms
from decisis.importers.faults import Untranslatable
from decisis.importers.jdm import digits
from decisis.importers.jdm.data import (
    Data,
    Maybe,
    Merged,
    Record,
    field_of,
    keys_of,
    kinds_of,
    operand_of,
    term_of,
)
from decisis.importers.jdm.dates import as_moment, date_function, date_method
from decisis.importers.jdm.functions import SINGLE, as_text, function, has_type, holds
from decisis.importers.jdm.nulls import (
    chosen,
    first_present,
    is_of,
    is_one_of,
    is_present,
    kept,
    like,
    of_kind,
    soft,
    sure,
    with_needs,
)
from decisis.importers.jdm.syntax import COMPARISONS, Syntax
from decisis.importers.terms import (
    ANY,
    BOOLEAN,
    LIST,
    MOMENT,
    NOTHING,
    NUMBER,
    OBJECT,
    TEXT,
    TRUE,
    Term,
    all_of,
    any_of,
    binary,
    call,
    literal,
    negation,
)

_MACROS = {"all": "all", "some": "exists", "none": "exists", "one": "exists_one"}
_LONGEST_INTERVAL = 200


@dataclass(frozen=True)
class Scope:
    context: Data | None
    node_result: Callable[[str], Data | None]
    """What `$nodes` holds under a name."""
    let: Callable[[str, Term], Term]
    dates: Collection[str] = ()
    """The texts of the input that its schema says are dates. GoRules compares them as such."""
    names: Mapping[str, Data | None] = field(default_factory=dict)
    """`$`, and the items of the closures around."""
    recovers: bool = False
    """An error does not end the graph here, but only fails a row or a branch."""
    loops: int = 0

    def data(self, tree: Syntax) -> Data | None:
        """Objects stay in their layers for as long as fields are read of them."""
        if tree.kind == "name":
            return self._named(tree.value)
        if (
            tree.kind == "member"
            and isinstance(name := tree.parts[1].value, str)
            and tree.parts[1].kind == "literal"
        ):
            if tree.parts[0] == Syntax("name", "$nodes"):
                return self.node_result(name)
            return field_of(self.data(tree.parts[0]), name)
        keys, values = tree.parts[::2], tree.parts[1::2]
        if tree.kind == "map" and all(key.kind == "literal" and isinstance(key.value, str) for key in keys):
            return Record({key.value: self.stored(value) for key, value in zip(keys, values, strict=True)})
        translate: Callable[[Syntax], Term] = getattr(self, f"_{tree.kind}")
        return translate(tree)

    def stored(self, tree: Syntax) -> Data:
        """For a key that is set, and so is there even if its value is null."""
        data = self.data(tree)
        is_object = isinstance(data, Merged) and "null" not in term_of(data).kinds and kinds_of(data) & OBJECT
        return data if data is not None and (is_object or isinstance(data, Record)) else term_of(data)

    def value(self, tree: Syntax) -> Data | None:
        """As `data`, but a single value that several nodes may have set gets a name."""
        data = self.data(tree)
        return data if keys_of(data) else self.term(tree)

    def term(self, tree: Syntax) -> Term:
        return self._shortened(tree, term_of(self.data(tree)))

    def operand(self, tree: Syntax) -> Term:
        return self._shortened(tree, operand_of(self.data(tree)))

    def compared(self, tree: Syntax) -> Term:
        term = self.operand(tree)
        if term.text not in self.dates:
            return term
        return chosen(is_present(term), call("timestamp", MOMENT, term), terms.NULL)

    def _shortened(self, tree: Syntax, term: Term) -> Term:
        """Where a field comes from one node or another, that is said once, in a let."""
        label = tree.parts[1].value if tree.kind == "member" else tree.value
        is_read = tree.kind in ("name", "member") and isinstance(label, str) and label not in self.names
        if (
            not is_read
            or " " not in term.text
            or term.may_miss
            or term.constant
            or term.needs
            or term.fallible
            or self.loops
        ):
            return term
        return self.let(label, kept(term))

    def condition(self, tree: Syntax) -> Term:
        """True where the expression is true. False where it is anything else, or raises an error."""
        if tree.kind == "binary" and tree.value == "and":
            return all_of(*map(self.condition, tree.parts))
        if tree.kind == "binary" and tree.value == "or":
            left, right = of_kind(self.operand(tree.parts[0]), BOOLEAN), self.condition(tree.parts[1])
            either = terms.choice(sure(left), TRUE, right) if left.fallible else any_of(sure(left), right)
            return all_of(*left.needs, either)
        if tree.kind == "binary" and tree.value == "in":
            test = self._within(self.compared(tree.parts[0]), tree.parts[1])  # A list is in no list anyway.
        else:
            test = is_one_of(self.operand(tree), [TRUE])
        return all_of(*test.needs, sure(test))

    def _named(self, name: str) -> Data | None:
        if name in self.names:
            return self.names[name]
        if name in ("$", "#", "$nodes"):
            raise Untranslatable(f"`{name}` has no fixed meaning here")
        return self.context if name == "$root" else field_of(self.context, name)

    def _literal(self, tree: Syntax) -> Term:
        return literal(tree.value)

    def _member(self, tree: Syntax) -> Term:
        container, key = self.term(tree.parts[0]), self.operand(tree.parts[1])
        if container.unordered:
            raise Untranslatable("it depends on the order of an object's keys, which is not kept here")
        if container.kinds == TEXT:
            return self._cut(container, key, key)
        item = replace(terms.select(soft(container), key), digits=digits.of_parts([container]))
        if "number" in key.kinds and "list" in container.kinds and not (key.constant and key.value >= 0):
            # A negative position is an error there, and would be null here.
            is_position = all_of(is_of(key, NUMBER), is_of(container, LIST))
            item = with_needs(item, negation(all_of(is_position, binary(sure(key), "<", literal(0)))))
        return chosen(with_needs(is_of(key, NUMBER | TEXT), *key.needs), item, terms.NULL)

    def _slice(self, tree: Syntax) -> Term:
        return self._cut(self.term(tree.parts[0]), *map(self.operand, tree.parts[1:]))

    def _cut(self, whole: Term, first: Term, last: Term | None = None) -> Term:
        if whole.unordered:
            raise Untranslatable("it depends on the order of an object's keys, which is not kept here")
        whole, ends = of_kind(whole, LIST | TEXT), [of_kind(first, NUMBER)]
        if last is not None:
            after = literal(last.value + 1) if last.constant and last.kinds == NUMBER else None
            ends.append(after or binary(of_kind(last, NUMBER), "+", literal(1), NUMBER))
        text, items = terms.method(whole, "substring", TEXT, *ends), terms.method(whole, "slice", LIST, *ends)
        # GoRules cuts a text between bytes, so one that is not ASCII is left unknown.
        is_ascii = binary(call("sizeUtf8", NUMBER, whole), "==", call("size", NUMBER, whole))
        return replace(
            terms.choice(all_of(is_of(whole, TEXT), is_ascii), text, items),
            fallible=True,
            digits=whole.digits,
        )

    def _list(self, tree: Syntax) -> Term:
        items = list(map(self.term, tree.parts))
        listed = replace(
            terms.list_of(items),
            digits=digits.of_parts(items),
            unordered=any(each.unordered for each in items),
        )
        tolerant = terms.list_of(map(kept, items))
        return (
            replace(listed, tolerant=replace(listed, text=tolerant.text))
            if tolerant.text != listed.text
            else listed
        )

    def _map(self, tree: Syntax) -> Term:
        keys = [as_text(self.operand(key)) for key in tree.parts[::2]]
        values = [kept(self.term(value)) for value in tree.parts[1::2]]
        text = ", ".join(f"{key.at(terms.OR)}: {value.text}" for key, value in zip(keys, values, strict=True))
        return replace(
            terms.made(f"{{{text}}}", OBJECT, terms.ATOM, [*keys, *values]), digits=digits.of_parts(values)
        )

    def _interval(self, tree: Syntax) -> Term:
        low, high = map(self.operand, tree.parts)
        whole = all(
            each.constant and each.kinds == NUMBER and each.value == int(each.value) for each in (low, high)
        )
        if not whole or not 0 <= high.value - low.value <= _LONGEST_INTERVAL:
            raise Untranslatable(
                f"an interval can follow `in`, or list up to {_LONGEST_INTERVAL} whole numbers"
            )
        return terms.list_of(
            map(literal, range(int(low.value) + (not tree.value[0]), int(high.value) + tree.value[1]))
        )

    def _template(self, tree: Syntax) -> Term:
        parts = [as_text(self.operand(part)) for part in tree.parts]
        return reduce(lambda left, right: binary(left, "+", right, TEXT), parts or [literal("")])

    def _prefix(self, tree: Syntax) -> Term:
        if tree.value == "not":
            return negation(of_kind(self.operand(tree.parts[0]), BOOLEAN))
        given = self.operand(tree.parts[0])
        number = of_kind(given, NUMBER)
        if tree.value == "+":
            return given
        if given.constant and given.kinds == NUMBER:
            return terms.negative(given)
        return replace(
            terms.negative(replace(number, value=Term("").value)), digits=digits.places_of(sure(number))
        )

    def _choice(self, tree: Syntax) -> Term:
        test, then, otherwise = tree.parts
        return chosen(of_kind(self.operand(test), BOOLEAN), self.term(then), self.term(otherwise))

    def _binary(self, tree: Syntax) -> Term:
        operator, (first, second) = tree.value, tree.parts
        if operator == "??":
            return first_present(self.term(first), self.term(second))
        read = self.compared if operator in COMPARISONS else self.operand
        left = read(first)
        if operator in ("in", "not in"):
            found = with_needs(self._within(left, second), is_of(left, SINGLE))
            return found if operator == "in" else negation(found)
        if operator in ("and", "or"):
            return self._logical(of_kind(left, BOOLEAN), operator == "or", self.term(second))
        right = read(second)
        if operator in ("==", "!="):
            same = _equal(left, right)
            return same if operator == "==" else negation(same)
        return ordered(left, operator, right) if operator[0] in "<>" else _arithmetic(left, operator, right)

    def _logical(self, left: Term, decisive: bool, right: Term) -> Term:
        """ZEN stops at an error on the left, where `&&` and `||` would let the right side settle it."""
        if right.kinds != BOOLEAN or (self.recovers and left.fallible):
            return chosen(left, TRUE, right) if decisive else chosen(left, right, terms.FALSE)
        skipped = sure(left) if decisive else negation(sure(left))
        both = replace(
            (any_of if decisive else all_of)(sure(left), sure(right)), loose=bool(left.needs or right.loose)
        )
        return with_needs(both, *left.needs, any_of(skipped, all_of(*right.needs)))

    def _within(self, value: Term, container: Syntax) -> Term:
        if container.kind != "interval":
            items = self.term(container)
            if items.head == "[]" and any("timestamp" in each.kinds for each in (value, *items.parts)):
                return any_of(*(_equal(value, each) for each in items.parts))
            return replace(holds(items, value, LIST | OBJECT), loose=items.head != "[]")
        low, high = map(self.operand, container.parts)
        tests = (
            ordered(value, ">=" if container.value[0] else ">", low),
            ordered(value, "<=" if container.value[1] else "<", high),
        )
        return replace(
            with_needs(all_of(*tests), *(need for each in tests for need in each.needs)), loose=True
        )

    def _call(self, tree: Syntax) -> Term:
        name = tree.value
        if name in ("keys", "values") and len(tree.parts) == 1:
            record = self.data(tree.parts[0])
            if isinstance(record, Record) and not any(
                isinstance(each, Maybe) for each in record.fields.values()
            ):
                values = [kept(term_of(each)) for each in record.fields.values()]
                items = terms.list_of(values if name == "values" else map(literal, record.fields))
                return replace(items, digits=digits.of_parts(values), unordered=len(values) > 1)
        arguments = list(
            map(self.term if name in ("keys", "values", "contains") else self.operand, tree.parts)
        )
        arguments = list(map(self.compared, tree.parts)) if name in ("type", "time") else arguments
        if result := function(name, arguments) or date_function(name, arguments):
            return result
        raise Untranslatable(f"the function `{name}` has no equal here, at least with these arguments")

    def _method(self, tree: Syntax) -> Term:
        receiver, *arguments = map(self.operand, tree.parts)
        if result := date_method(tree.value, receiver, arguments):
            return result
        raise Untranslatable(f"the method `{tree.value}` has no equal here, at least with these arguments")

    def item(self, items: Term) -> Term:
        """The variable for the items of a list. Lets and tables never have such a name."""
        return Term(f"item{self.loops + 1 if self.loops else ''}", ANY, digits=digits.of_parts([items]))

    def _closure(self, tree: Syntax) -> Term:
        name, items = tree.value, of_kind(kept(self.term(tree.parts[0])), LIST)
        item = self.item(items)
        inner = replace(self, names={**self.names, "#": item, tree.alias: item}, loops=self.loops + 1)
        mapping = name in ("map", "flatMap")
        body = inner.term(tree.parts[1]) if mapping else of_kind(inner.operand(tree.parts[1]), BOOLEAN)
        if self.recovers and body.loose:
            # Where a need is not met, the item's value must be unknown.
            body = terms.choice(all_of(*body.needs), body, Term("number('')", body.kinds))

        def over(macro: str, own: Term, kinds: terms.Kinds) -> Term:
            term = terms.macro(items, macro, item.text, own, kinds)
            return replace(term, fallible=term.fallible or bool(body.needs), loose=True)

        if mapping:
            strict, tolerant = (
                replace(
                    call("flatten", LIST, each) if name == "flatMap" else each,
                    unordered=items.unordered or body.unordered,
                    digits=digits.WHOLE if digits.places_of(body).text == "0" else digits.of_parts([body]),
                )
                for each in (
                    over("map", kept(body) if name == "flatMap" else body, LIST),
                    over("map", kept(body), LIST),
                )
            )
            return replace(strict, tolerant=tolerant) if strict.text != tolerant.text else strict
        if name == "filter":
            return like(over("filter", body, LIST), [items])
        count = replace(call("size", NUMBER, over("filter", body, LIST)), digits=digits.WHOLE)
        if name == "count":
            return count
        if self.recovers and (body.needs or body.fallible) and name != "one":
            # `all` and `exists` would pass over an item that ZEN stops at.
            wanted = call("size", NUMBER, items) if name == "all" else literal(0)
            return binary(count, ">" if name == "some" else "==", wanted)
        found = over(_MACROS[name], body, BOOLEAN)
        return negation(found) if name == "none" else found


def _equal(left: Term, right: Term) -> Term:
    if left.constant and not right.constant:
        left, right = right, left
    if left.head == "type of" and right.constant and right.kinds == TEXT:
        return has_type(left.parts[0], right.value)
    if "timestamp" in left.kinds | right.kinds and NOTHING not in (left.kinds, right.kinds):
        return binary(as_moment(left), "==", as_moment(right))
    return is_one_of(left, [right])


def ordered(left: Term, operator: str, right: Term) -> Term:
    """ZEN orders numbers and dates, and no texts."""
    if "timestamp" in left.kinds | right.kinds:
        return binary(
            *(as_moment(of_kind(left, MOMENT | TEXT)), operator, as_moment(of_kind(right, MOMENT | TEXT)))
        )
    test = binary(of_kind(left, NUMBER), operator, of_kind(right, NUMBER))
    return replace(test, loose=test.loose or NUMBER not in (left.kinds, right.kinds))


def _arithmetic(left: Term, operator: str, right: Term) -> Term:
    kinds = (left.kinds & right.kinds & (NUMBER | TEXT) if operator == "+" else NUMBER) or NUMBER
    a, b = of_kind(left, kinds), of_kind(right, kinds)
    if operator == "^":
        return replace(call("pow", NUMBER, a, b), digits=digits.UNTOLD, fallible=True)
    result = binary(a, operator, b, kinds)
    if len(kinds) > 1:
        result = with_needs(
            result, binary(call("type", TEXT, soft(left)), "==", call("type", TEXT, soft(right)))
        )
    is_loose = operator in "+-" and not {left.kinds, right.kinds} & {NUMBER, TEXT}
    own = digits.of_result(sure(a), operator, sure(b), sure(result)) if kinds != TEXT else None
    return replace(result, digits=own, loose=result.loose or is_loose)
