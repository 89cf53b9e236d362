"""Which subjects two decisions of one episode disagree on."""

from collections.abc import Mapping, Sequence
from decimal import Decimal
from typing import Any, NamedTuple

from decisis.core import codec
from decisis.core.language.values import as_json
from decisis.core.verdicts import Outcome, Subject

_SCALARS = (str, int, bool, Decimal)


class Side(NamedTuple):
    """What was decided, a column at a time: all that a flip can be a change of."""

    keys: Sequence[str | None]
    outcomes: Sequence[Outcome]
    decisions: Sequence[str]
    auto: Sequence[bool]
    outputs: Mapping[str, Sequence[Any]]

    @classmethod
    def of(cls, subjects: Sequence[Subject]) -> "Side":
        names = dict.fromkeys(name for subject in subjects for name in subject.outputs)
        return cls(
            [subject.key for subject in subjects],
            [subject.outcome for subject in subjects],
            [subject.decision for subject in subjects],
            [subject.auto for subject in subjects],
            {name: [subject.outputs.get(name) for subject in subjects] for name in names},
        )


class Change(NamedTuple):
    """A subject's position on each side, if it has one, and what moved."""

    before: int | None
    after: int | None
    moved: list[str]


def changes(before: Side, after: Side) -> list[Change]:
    """In the order of `before`, then the subjects that only `after` has."""
    if before.keys == after.keys:
        return [Change(at, at, moved) for at, moved in sorted(_moved(before, after).items())]
    partners = {key: at for at, key in enumerate(after.keys)}
    shared = [(at, partners.pop(key)) for at, key in enumerate(before.keys) if key in partners]
    moved = _moved(_only(before, [at for at, _ in shared]), _only(after, [at for _, at in shared]))
    found = [Change(*shared[place], what) for place, what in moved.items()]
    found += [Change(at, None, ["outcome"]) for at in set(range(len(before.keys))) - dict(shared).keys()]
    found.sort(key=lambda change: change.before or 0)
    return found + [Change(None, at, ["outcome"]) for at in partners.values()]


def _only(side: Side, positions: list[int]) -> Side:
    def pick(column: Sequence[Any]) -> list[Any]:
        return [column[at] for at in positions]

    outputs = {name: pick(column) for name, column in side.outputs.items()}
    return Side(pick(side.keys), pick(side.outcomes), pick(side.decisions), pick(side.auto), outputs)


def _moved(before: Side, after: Side) -> dict[int, list[str]]:
    moved: dict[int, list[str]] = {}
    verdicts: list[tuple[str, Sequence[Any], Sequence[Any]]] = [
        ("outcome", before.outcomes, after.outcomes),
        ("decision", before.decisions, after.decisions),
        ("auto", before.auto, after.auto),
    ]
    for label, old, new in verdicts:
        for at in [at for at, was in enumerate(old) if was != new[at]] if old != new else ():
            moved.setdefault(at, []).append(label)
    for name, old in before.outputs.items():
        new = after.outputs.get(name, old)
        for at in [at for at, was in enumerate(old) if not _alike(was, new[at])] if old is not new else ():
            moved.setdefault(at, []).append(f"outputs.{name}")
    return moved


def _alike(old: Any, new: Any) -> bool:
    """As JSON: 1.0 is 1 but not true, and a stored time, which is text, equals a fresh one."""
    if type(old) is type(new) and isinstance(old, _SCALARS):
        return bool(old == new)
    return codec.canonical(as_json(old)) == codec.canonical(as_json(new))
