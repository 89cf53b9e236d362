"""Evaluates a logic for one subject, with all that the logic alone settles done beforehand."""

from dataclasses import dataclass
from functools import lru_cache
from typing import Any

from decisis.core.compiler.logic import Logic
from decisis.core.engine.bound_episode import BoundEpisode
from decisis.core.engine.evaluation import CODES, CardOutcomes, Findings, output_steps
from decisis.core.engine.subjects import Groups
from decisis.core.language.closures.calls import is_long
from decisis.core.language.closures.compiler import ClosureCompiler
from decisis.core.language.closures.scope import HITS, MOST_STEPS, STEPS, Closure, Scope, Unsuited, spend
from decisis.core.language.evaluator import Evaluated
from decisis.core.language.lanes import Notes
from decisis.core.language.overloads import SUBJECT_STEPS
from decisis.core.language.values import Row
from decisis.core.language.vectors import Column
from decisis.core.verdicts import INDETERMINATE


@dataclass(slots=True)
class Values:
    """What the logic gives for a subject that is certain."""

    scope: Scope
    """The lets among other names."""
    hits: dict[str, list[tuple[int, ...]]]
    """By decision table, the tally of each lookup."""
    codes: tuple[int, ...]
    outputs: dict[str, Any]
    teams: dict[str, Any]
    decision: Any

    def as_findings(self, logic: Logic) -> Findings:
        none = Notes()

        def evaluated(values: dict[str, Any]) -> dict[str, Evaluated]:
            return {name: Evaluated(Column([value]), none, None) for name, value in values.items()}

        lets = evaluated({name: self.scope[name] for name in logic.lets})
        for name, tallies in self.hits.items():
            lets[name].notes = Notes(hits=[([0] * len(tallies), tallies)])
        cards = {
            card.id: CardOutcomes(bytes([code]), none)
            for card, code in zip(logic.cards, self.codes, strict=True)
        }
        decision = Evaluated(Column([self.decision]), none, None) if logic.decision else None
        return Findings(lets, cards, evaluated(self.outputs), evaluated(self.teams), decision)


class Program:
    def __init__(self, logic: Logic) -> None:
        self._params = logic.content.logic.params
        compiler = ClosureCompiler(logic.edition, {"params": self._params})
        self._lets = [(name, compiler.compile(let.tree)) for name, let in logic.lets.items()]
        self._cards = [compiler.compile(card.whole.tree) for card in logic.cards]
        self._outputs = [(name, _stored(compiler.compile(each.tree))) for name, each in logic.outputs.items()]
        self._teams = [(name, _stored(compiler.compile(each.tree))) for name, each in logic.teams.items()]
        self._decision = _stored(compiler.compile(logic.decision.tree)) if logic.decision else None
        self.fixed_steps = compiler.fixed_steps
        if self.fixed_steps + MOST_STEPS > SUBJECT_STEPS:
            raise Unsuited
        used = frozenset().union(*(each.tree.names for each in logic.expressions))
        self._names = sorted(used - {"input", "params", *logic.lets})
        self._reads, self._tables = list(logic.reads), frozenset(logic.tables)

    def evaluate(self, bound: BoundEpisode, groups: Groups | None) -> Values:
        """All its steps together are within one expression's budget, so no limit can have been met."""
        scope = {"input": bound.episode.input, "params": self._params, STEPS: 0}
        for name in self._reads:
            if bound.sheet(name).rated:
                raise Unsuited
        own = groups.columns if groups else {}
        for name in self._names:
            scope[name] = own[name]().at(0) if name in own else bound.value_of(name)
        hits: dict[str, list[tuple[int, ...]]] = {}
        for name, let in self._lets:
            if name in self._tables:
                scope[HITS] = hits[name] = []
            scope[name] = let(scope)
        return Values(
            scope,
            hits,
            tuple([CODES.get(id(card(scope)), INDETERMINATE) for card in self._cards]),
            {name: output(scope) for name, output in self._outputs} if self._outputs else {},
            {name: team(scope) for name, team in self._teams} if self._teams else {},
            self._decision and self._decision(scope),
        )


def _stored(closure: Closure) -> Closure:
    def output(scope: Scope) -> Any:
        value = closure(scope)
        if type(value) in (list, dict, Row) or is_long(value):
            spend(scope, sum(output_steps(value)))
        return value

    return output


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
