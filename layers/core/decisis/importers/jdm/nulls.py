"""ZEN takes a missing field for null, and raises an error on a value of the wrong type.

These helpers say the same in the rule language, and leave out whatever the kinds of a term make needless.
"""

from collections.abc import Iterable
from dataclasses import replace

from decisis.importers import terms
from decisis.importers.jdm.digits import of_any
from decisis.importers.terms import BOOLEAN, FALSE, LIST, NOTHING, NULL, OBJECT, TEXT, TRUE, Kinds, Term


def kept(term: Term) -> Term:
    """For a place that passes the value on, where a missing field must be null and not unknown."""
    if term.may_miss:
        return like(terms.call("coalesce", term.kinds, term, NULL), [term])
    return replace(term.tolerant, needs=term.needs, kinds=term.kinds) if term.tolerant else term


def soft(term: Term) -> Term:
    """For an argument of a function that itself takes a missing field for null."""
    if term.head == "coalesce" and term.parts[1:] == (NULL,):
        return replace(term.parts[0], needs=term.needs)
    return term if term.may_miss else kept(term)


def like(term: Term, sources: Iterable[Term]) -> Term:
    """A term whose value is one of these."""
    sources = list(sources)
    return replace(term, digits=of_any(sources), unordered=any(each.unordered for each in sources))


def with_needs(term: Term, *needs: Term) -> Term:
    distinct = {each.text: each for each in (*term.needs, *map(sure, needs)) if each.text != TRUE.text}
    return replace(term, needs=tuple(distinct.values()))


def sure(term: Term) -> Term:
    """For a place where the term's needs are known to be met."""
    return replace(term, needs=()) if term.needs else term


def is_present(term: Term) -> Term:
    if "null" not in term.kinds or term.kinds == NOTHING:
        return with_needs(terms.literal(term.kinds != NOTHING), *term.needs)
    term = soft(term)
    if term.may_miss and term.parts[0].text == "input" and len(term.parts) == 1:
        return terms.call("has", BOOLEAN, term)
    return terms.binary(kept(term), "!=", NULL)


def is_of(term: Term, kinds: Kinds) -> Term:
    term = sure(term)
    if term.kinds <= kinds or term.kinds.isdisjoint(kinds):
        return TRUE if term.kinds <= kinds else FALSE
    if term.kinds - kinds == NOTHING:
        return is_present(term)
    names = [terms.literal(name) for name in sorted(term.kinds & kinds)]
    kind = terms.call("type", TEXT, soft(term))
    return (
        terms.binary(kind, "==", names[0])
        if len(names) == 1
        else terms.binary(kind, "in", terms.list_of(names))
    )


def of_kind(term: Term, kinds: Kinds) -> Term:
    """The term as an operand that must be of one of these kinds."""
    plain = soft(term) if term.head == "coalesce" else term
    return replace(with_needs(plain, is_of(term, kinds)), kinds=term.kinds & kinds or kinds)


def first_present(*candidates: Term) -> Term:
    """ZEN's `??`. A later candidate's needs count only where the earlier ones are null."""
    wanted: list[Term] = []
    for each in candidates:
        parts = each.parts if each.head == "coalesce" and not each.needs else [each]
        wanted += [soft(part) for part in parts if part != NULL and soft(part) not in wanted]
        if "null" not in each.kinds:
            break
    if len(wanted) < 2:
        return wanted[0] if wanted else NULL
    kinds = frozenset().union(*(each.kinds - NOTHING for each in wanted), wanted[-1].kinds)
    result = like(sure(terms.call("coalesce", kinds, *wanted)), wanted)
    for at, each in enumerate(wanted):
        earlier = (sure(is_present(before)) for before in wanted[:at])
        result = with_needs(result, terms.any_of(*earlier, terms.all_of(*each.needs)))
    return replace(result, loose=result.loose or bool(result.needs))


def chosen(test: Term, then: Term, otherwise: Term) -> Term:
    """`test ? then : otherwise`, where only the branch that is taken can fail."""
    if not test.needs and (test.constant or then == otherwise):
        return then if test.value else otherwise
    if otherwise == NULL and then.kinds <= otherwise.kinds and not (test.needs or then.needs):
        return NULL
    bare = sure(test)
    needs = [
        *test.needs,
        terms.any_of(terms.negation(bare), terms.all_of(*then.needs)),
        terms.any_of(bare, terms.all_of(*otherwise.needs)),
    ]
    strict, tolerant = (
        with_needs(like(sure(terms.choice(test, *branches)), branches), *needs)
        for branches in ((then, otherwise), (kept(then), kept(otherwise)))
    )
    return replace(strict, tolerant=tolerant) if tolerant.text != strict.text else strict


def is_one_of(value: Term, others: list[Term]) -> Term:
    """ZEN's `==` and `in`: values of different types differ, and a list or an object equals nothing."""
    needs = [need for each in (value, *others) for need in each.needs]
    others = [each for each in others if each.kinds & value.kinds - LIST - OBJECT]
    if not others:
        return with_needs(FALSE, *needs)
    if [each.kinds for each in others] == [NOTHING]:
        return with_needs(terms.negation(is_present(value)), *needs)
    if len(value.kinds.union(*(each.kinds for each in others))) > 1:
        return with_needs(terms.method(soft(value), "is", BOOLEAN, *map(soft, others)), *needs)
    if len(others) > 1:
        return with_needs(terms.binary(value, "in", terms.list_of(others)), *needs)
    return with_needs(value if others[0] == TRUE else terms.binary(value, "==", others[0]), *needs)
