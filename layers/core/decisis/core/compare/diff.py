"""The verdict diff: two versions over the same episodes."""

from collections import Counter
from collections.abc import Iterable
from typing import TYPE_CHECKING, Literal

from pydantic import ConfigDict, Field
from pydantic.alias_generators import to_camel

from decisis.core.compare.flips import Change, Pairs, Side, changes, new_output_warnings
from decisis.core.engine.episode import Episode
from decisis.core.refusals import Refusal
from decisis.core.shapes import Shape
from decisis.core.verdicts import RULE_OUTCOMES, Outcome

if TYPE_CHECKING:
    from decisis.core.compiler.logic import Logic
    from decisis.core.engine.result import Result

MAX_FLIPS = 1000

_Footprint = Counter[tuple[str, str]]


class _Camel(Shape):
    model_config = ConfigDict(alias_generator=to_camel)


class Flip(_Camel):
    run_id: str
    subject_key: str | None
    from_outcome: Literal[Outcome, "absent"] = Field(validation_alias="from", serialization_alias="from")
    to_outcome: Literal[Outcome, "absent"] = Field(validation_alias="to", serialization_alias="to")
    from_decision: str | None
    to_decision: str | None
    changed: list[str]


class RuleDelta(_Camel):
    rule_id: str
    name: str
    passes_before: int
    passes_after: int
    fails_before: int
    fails_after: int


class DiffSummary(_Camel):
    total_subjects: int
    flipped_subjects: int
    erased_subjects: int = Field(default=0, exclude_if=lambda count: not count)
    """They read an erased cell, and are not in the total."""


class VerdictDiff(_Camel):
    runs_compared: int
    flips: list[Flip]
    rule_deltas: list[RuleDelta]
    summary: DiffSummary
    warnings: list[str]
    is_whole: bool = Field(default=True, exclude=True)
    """Whether every run was compared, and on the rows that each side names."""


def verdict_diff(
    baseline: "Logic", candidate: "Logic", episodes: Iterable[tuple[str, Episode]]
) -> VerdictDiff:
    """A run that either side cannot decide is left out of every count, and named in `warnings`."""
    # The evaluator is heavy, and routes that only show a stored diff import this module for its shapes.
    from decisis.core.compare.rerun import (
        Rerun,
        moved_reads,
        on_old_rows,
        refusal_warning,
        require_resident,
    )

    sides = {"The baseline": baseline, "The candidate": candidate}
    for who, logic in sides.items():
        require_resident(logic, who)
    summary = DiffSummary(total_subjects=0, flipped_subjects=0)
    diff = VerdictDiff(runs_compared=0, flips=[], rule_deltas=[], summary=summary, warnings=[])
    footprints: list[_Footprint] = [Counter(), Counter()]
    for run_id, episode in episodes:
        rerun, results = Rerun(episode).unadjudicated(), []
        for who, logic in sides.items():
            try:
                results.append(rerun.decide(logic))
            except Refusal as refusal:
                diff.warnings.append(refusal_warning(who, run_id, refusal))
        if len(results) == len(sides):
            _add_run(diff, run_id, *map(Side.of, sides.values(), results))
            for footprint, result in zip(footprints, results, strict=True):
                _add_counts(footprint, result)
    if diff.runs_compared:
        diff.warnings += [on_old_rows("The candidate", name) for name in moved_reads(baseline, candidate)]
    diff.is_whole = not diff.warnings
    diff.warnings += new_output_warnings(baseline, candidate)
    diff.rule_deltas = _rule_deltas(baseline, candidate, *footprints)
    return diff


def _add_run(diff: VerdictDiff, run_id: str, before: Side, after: Side) -> None:
    found = changes(before, after)
    diff.runs_compared += 1
    pairs = Pairs.of(before, after)
    erased = len(pairs.erased(before.erased, after.erased))
    diff.summary.total_subjects += len(pairs.before) - erased
    diff.summary.erased_subjects += erased
    diff.summary.flipped_subjects += len(found)
    diff.flips += [_flip(run_id, change, before, after) for change in found[: MAX_FLIPS - len(diff.flips)]]


def _flip(run_id: str, change: Change, before: Side, after: Side) -> Flip:
    fields: dict[str, object] = {
        "run_id": run_id,
        "changed": [*change.moved],
        "from": "absent",
        "to": "absent",
    }
    for end, side, at in (("from", before, change.before), ("to", after, change.after)):
        fields[f"{end}_decision"] = None if at is None else side.rulings[at].decision
        if at is not None:
            fields |= {
                end: side.rulings[at].outcome,
                "subject_key": fields.get("subject_key") or side.keys[at],
            }
    return Flip.model_validate(fields)


def _add_counts(footprint: _Footprint, result: "Result") -> None:
    for rule in result.summary.rules:
        for outcome in RULE_OUTCOMES:
            footprint[rule.rule_id, outcome] += getattr(rule, outcome)


def _rule_deltas(
    baseline: "Logic", candidate: "Logic", before: _Footprint, after: _Footprint
) -> list[RuleDelta]:
    cards = {card.id: card for logic in (baseline, candidate) for card in logic.content.logic.cards}
    return [
        RuleDelta(
            rule_id=rule,
            name=card.sentence or rule,
            passes_before=before[rule, "passed"],
            passes_after=after[rule, "passed"],
            fails_before=before[rule, "failed"],
            fails_after=after[rule, "failed"],
        )
        for rule, card in cards.items()
        if any(before[rule, outcome] != after[rule, outcome] for outcome in RULE_OUTCOMES)
    ]
