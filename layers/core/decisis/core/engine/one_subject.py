"""Evaluates a logic for one subject, with all that the logic alone settles done beforehand."""

from functools import lru_cache
from typing import Any, NamedTuple

from decisis.core.compiler.logic import Logic
from decisis.core.engine.bound_episode import BoundEpisode
from decisis.core.engine.evaluation import CODES, CardOutcomes, Findings, output_steps
from decisis.core.engine.subjects import Groups
from decisis.core.language.closures import MOST_STEPS, STEPS, ClosureCompiler, Unsuited, spend
from decisis.core.language.evaluator import Evaluated
from decisis.core.language.lanes import Notes
from decisis.core.language.overloads import SUBJECT_STEPS
from decisis.core.language.values import Row
from decisis.core.language.vectors import Column
from decisis.core.verdicts import INDETERMINATE


class Values(NamedTuple):
    """What the logic gives for a subject that is certain."""

    scope: dict[str, Any]
    """The lets among other names."""
    codes: list[int]
    outputs: dict[str, Any]
    teams: dict[str, Any]

    def as_findings(self, logic: Logic) -> Findings:
        notes = Notes()
        cards = {
            card.id: CardOutcomes(bytes([code]), notes)
            for card, code in zip(logic.cards, self.codes, strict=True)
        }
        lets, outputs, teams = (
            {name: Evaluated(Column([value]), notes, None) for name, value in values.items()}
            for values in ({name: self.scope[name] for name in logic.lets}, self.outputs, self.teams)
        )
        return Findings(lets, cards, outputs, teams)


class Program:
    def __init__(self, logic: Logic) -> None:
        if logic.decision:
            raise Unsuited
        self._params = logic.content.logic.params
        compiler = ClosureCompiler(logic.edition, {"params": self._params})
        self._lets = [(name, compiler.compile(let.tree)) for name, let in logic.lets.items()]
        self._cards = [compiler.compile(card.whole.tree) for card in logic.cards]
        self._outputs = [(name, compiler.compile(each.tree)) for name, each in logic.outputs.items()]
        self._teams = [(name, compiler.compile(each.tree)) for name, each in logic.teams.items()]
        self.fixed_steps = compiler.fixed_steps
        if self.fixed_steps + MOST_STEPS > SUBJECT_STEPS:
            raise Unsuited
        used = frozenset().union(*(each.tree.names for each in logic.expressions))
        self._names = sorted(used - {"input", "params", *logic.lets})
        self._reads = list(logic.reads)

    def evaluate(self, bound: BoundEpisode, groups: Groups | None) -> Values:
        """All its steps together are within one expression's budget, so no limit can have been met."""
        scope = {"input": bound.episode.input, "params": self._params, STEPS: 0}
        for name in self._reads:
            if bound.sheet(name).rated:
                raise Unsuited
        for name in self._names:
            own = groups and groups.columns.get(name)
            scope[name] = own().at(0) if own else bound.value_of(name)
        for name, let in self._lets:
            scope[name] = let(scope)
        codes = [CODES.get(id(card(scope)), INDETERMINATE) for card in self._cards]
        outputs: dict[str, Any] = {}
        teams: dict[str, Any] = {}
        for found, closures in ((outputs, self._outputs), (teams, self._teams)):
            for name, closure in closures:
                value = found[name] = closure(scope)
                if type(value) in (str, list, dict, Row):
                    spend(scope, sum(output_steps(value)))
        return Values(scope, codes, outputs, teams)


@lru_cache(maxsize=256)
def program_of(logic: Logic) -> Program | None:
    try:
        return Program(logic)
    except Unsuited:
        return None


def evaluate_one(bound: BoundEpisode, groups: Groups | None) -> Values | None:
    """Nothing where the run needs the evaluator, or has a memo of its work to draw on."""
    alone = not bound.shares_work and (groups is None or len(groups.keys) == 1)
    if not (alone and (program := program_of(bound.logic))):
        return None
    try:
        return program.evaluate(bound, groups)
    except Unsuited:
        return None
