"""A question, compiled for its two sides."""

from dataclasses import dataclass, field
from decimal import Decimal

from decisis.core.backtest.measures import Measures, compile_measures
from decisis.core.backtest.question import Question
from decisis.core.compare.flips import new_output_warnings
from decisis.core.compare.rerun import require_resident
from decisis.core.compare.sweep import at_value, present_value
from decisis.core.compiler.logic import Logic
from decisis.core.refusals import Invalid


@dataclass(frozen=True)
class Measured:
    """A logic, and the measures that are taken beside it."""

    logic: Logic
    measures: Measures


@dataclass
class Plan:
    question: Question
    baseline: Measured
    candidate: Measured
    values: list[Decimal] = field(default_factory=list)
    points: list[Measured] = field(default_factory=list)
    """The candidate at each swept value, with only the sums that the value can move."""
    swept_cards: list[int] = field(default_factory=list)
    """The positions of the candidate's cards that the value can move."""
    swept_sums: list[str] = field(default_factory=list)

    @property
    def sums(self) -> list[str]:
        return [f"sum.{name}" for name in self.question.sum]

    @property
    def segments(self) -> list[str]:
        return [f"by.{name}" for name in self.question.by]

    @property
    def warnings(self) -> list[str]:
        return new_output_warnings(self.baseline.logic, self.candidate.logic) + [
            f"{name} is unknown for the {who}: {side.measures.errors[name]['message']}"
            for who, side in (("baseline", self.baseline), ("candidate", self.candidate))
            for name in self.sums
            if name in side.measures.errors
        ]


def compile_plan(baseline: Logic, candidate: Logic, question: Question) -> Plan:
    """A sum must compile on one side at least, and a segment on the baseline."""
    require_resident(baseline, "The baseline")
    require_resident(candidate, "The candidate")
    sums = {f"sum.{name}": source for name, source in question.sum.items()}
    segments = {f"by.{name}": source for name, source in question.by.items()}
    before = compile_measures(baseline, sums | segments)
    # A subject that only the candidate has takes its segment from there.
    after = compile_measures(candidate, sums | segments)
    if errors := [error for name, error in before.errors.items() if name in segments or name in after.errors]:
        raise Invalid("invalid_expression", "{path}: {message}".format(**errors[0]), errors=errors)
    plan = Plan(question, Measured(baseline, before), Measured(candidate, after))
    if question.sweep:
        present_value(candidate, question.sweep.param)
        plan.values = question.sweep.swept()
        _add_points(plan, [at_value(candidate, question.sweep.param, value) for value in plan.values], sums)
    return plan


def _add_points(plan: Plan, logics: list[Logic], sums: dict[str, str]) -> None:
    candidate = plan.candidate
    plan.swept_cards = [
        at
        for at, card in enumerate(candidate.logic.cards)
        if any(logic.cards[at].whole.fingerprint != card.whole.fingerprint for logic in logics)
    ]
    prints = [compile_measures(logic, sums).fingerprints for logic in logics]
    present = candidate.measures.fingerprints
    plan.swept_sums = [name for name in sums if any(each.get(name) != present.get(name) for each in prints)]
    swept = {name: sums[name] for name in plan.swept_sums}
    plan.points = [Measured(logic, compile_measures(logic, swept)) for logic in logics]
