"""Evaluates every card and output of a logic over all subjects, within the run's steps."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property
from typing import Any, TypeVar

from decisis.core.compiler.expressions import SKIPPED, SUBJECT_KEY, Expression
from decisis.core.compiler.logic import Logic
from decisis.core.engine.bound_episode import BoundEpisode, Memo
from decisis.core.engine.rulings import as_decision
from decisis.core.engine.subjects import Groups
from decisis.core.language import guard
from decisis.core.language.evaluator import Environment, Evaluated, Evaluator
from decisis.core.language.lanes import Exhausted, Notes
from decisis.core.language.overloads import bulk
from decisis.core.language.values import Row, full_weight
from decisis.core.refusals import Invalid
from decisis.core.verdicts import FAILED, INDETERMINATE, NOT_APPLICABLE, PASSED

RUN_STEPS = 100_000_000
STEPS_A_ROW = 1000
"""What each row of the subjects adds to the run's steps."""
_OUTPUT_STEPS = 20
"""For each item of an output, which is stored."""
_OUTPUT_BYTES = 5
"""The memory that an output needs when it is stored, for each step that edition 1 leaves out."""

CODES = {id(True): PASSED, id(False): FAILED, id(SKIPPED): NOT_APPLICABLE}

T = TypeVar("T")


@dataclass(frozen=True)
class CardOutcomes:
    codes: bytes
    notes: Notes


@dataclass
class Findings:
    """Each expression of a logic, evaluated."""

    lets: dict[str, Evaluated]
    cards: dict[str, CardOutcomes]
    outputs: dict[str, Evaluated]
    teams: dict[str, Evaluated]
    decision: Evaluated | None = None

    @cached_property
    def decisions(self) -> list[str | None]:
        """What `logic.decision` gives each subject, if the app has one."""
        return self.decision.column.converted(as_decision).values if self.decision else []


def output_steps(value: Any) -> tuple[int, int]:
    """What storing it costs in every edition, and what that leaves out."""
    return _OUTPUT_STEPS * bulk(value), 2 * full_weight(value, RUN_STEPS)


class Evaluation(Findings):
    def __init__(self, bound: BoundEpisode, groups: Groups | None) -> None:
        logic, environment = bound.logic, bound.environment(tracing=False)
        self._memo, self._tables = bound.memo, logic.content.logic.tables
        self._meter = environment.meter
        self._meter.limit = RUN_STEPS + STEPS_A_ROW * (groups.sheet.table.size if groups else 0)
        self._evaluator = _evaluator(environment, groups, bound.memo)
        if logic.edition.counts_all_work:
            self._evaluate(logic)
        else:
            with guard.watching(lambda: self.steps):
                self._evaluate(logic)

    @property
    def steps(self) -> int:
        return self._meter.spent

    def _evaluate(self, logic: Logic) -> None:
        self.lets = {name: self._define(name, let) for name, let in logic.lets.items()}
        self.cards = {
            card.id: self._kept(f"card '{card.id}'", card.whole, self._card) for card in logic.cards
        }
        self.outputs = {
            name: self._kept(f"output '{name}'", output, self._output)
            for name, output in logic.outputs.items()
        }
        self.teams = {
            card_id: self._kept(f"the team of card '{card_id}'", team, self._output)
            for card_id, team in logic.teams.items()
        }
        self.decision = self._kept("the decision", logic.decision, self._output) if logic.decision else None

    def _define(self, name: str, let: Expression) -> Evaluated:
        kind = "table" if name in self._tables else "let"
        value = self._kept(f"{kind} '{name}'", let, lambda _: self._evaluator.define(name, let.tree))
        return self._evaluator.define(name, let.tree, value)

    def _card(self, card: Expression) -> CardOutcomes:
        evaluated = self._evaluator.run(card.tree)
        codes = evaluated.column.as_bytes(CODES, INDETERMINATE)
        return CardOutcomes(codes, evaluated.notes)

    def _output(self, output: Expression) -> Evaluated:
        evaluated = self._evaluator.run(output.tree)
        column, needed = evaluated.column, 0
        for value in column.values if column.bulky or Row in column.kinds else ():
            steps, uncounted = output_steps(value)
            self._meter.spend(steps)
            self._meter.spend_uncounted(uncounted)
            guard.check(needed := needed + _OUTPUT_BYTES * uncounted)
        return evaluated

    def _kept(self, name: str, expression: Expression, evaluate: Callable[[Expression], T]) -> T:
        """Reused work is paid for again, so that a memo never changes whether a run fits."""
        meter, before = self._meter, self._meter.spent

        def measured() -> tuple[T, int]:
            return evaluate(expression), meter.spent - before

        try:
            value, steps = self._memo.get(expression.fingerprint, measured)
            meter.spend(before + steps - meter.spent)
        except Exhausted:
            problem = f"the run takes more than its limit of {meter.limit:,} steps"
            advice = "Give `key` or `index` to a read that is searched for each subject."
            raise Invalid("cost_exceeded", f"{name}: {problem}. {advice}") from None
        except guard.Overrun as overrun:
            advice = "Compare fields in place of whole rows, or give `key` or `index` to a read."
            raise Invalid("cost_exceeded", f"{name}: {overrun}. {advice}") from None
        return value


def _evaluator(environment: Environment, groups: Groups | None, memo: Memo) -> Evaluator:
    if groups is None:
        return Evaluator(environment, 1, {})
    if not groups.large:
        return Evaluator(environment, len(groups.keys), groups.columns)
    from decisis.core.engine.array_subjects import ArraySubjects
    from decisis.core.language.arrays.evaluator import ArrayEvaluator

    return ArrayEvaluator(
        environment, len(groups.keys), memo.get(groups, lambda: ArraySubjects(groups)).columns
    )


def decision_key(bound: BoundEpisode, evaluation: Findings | None = None) -> str | None:
    """The key of a single decision. None where the logic has none, or where it is blank or unknown."""
    if (key := bound.logic.key) is None:
        return None
    if evaluation:
        value = evaluation.lets[SUBJECT_KEY].column.at(0)
    else:
        alone = BoundEpisode(bound.logic.only({SUBJECT_KEY: key}), bound.episode)
        value = Evaluation(alone, None).outputs[SUBJECT_KEY].column.at(0)
    return value if type(value) is str else None
