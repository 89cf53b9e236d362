"""The one function that decides: live runs, dry runs, replay, diff, verification and the command line."""

from collections.abc import Callable, Iterator
from decimal import Decimal
from functools import cache, lru_cache
from typing import Any

from decisis.core import codec
from decisis.core.compiler.logic import Logic
from decisis.core.engine.bound_episode import BoundEpisode, Memo
from decisis.core.engine.episode import Episode
from decisis.core.engine.evaluation import Evaluation
from decisis.core.engine.result import Result
from decisis.core.engine.rulings import BROKEN_CONTRACT, Assessment, Ruling, assess, rule, thresholds_missed
from decisis.core.engine.subjects import Groups
from decisis.core.language.fuzzy import Pair
from decisis.core.language.lanes import CERTAIN, Notes
from decisis.core.language.values import as_json
from decisis.core.shapes import invalid
from decisis.core.unknown import Unknown
from decisis.core.verdicts import INDETERMINATE, NOT_APPLICABLE

__all__ = ["Memo", "Result", "check_input", "decide"]


def check_input(logic: Logic, episode: Episode, memo: Memo | None = None) -> None:
    """Refuse input that this logic cannot read. Reads of other kinds are not looked at."""
    bound = BoundEpisode(logic, episode, memo)
    _check_contract(logic, episode)
    for read in logic.reads.values():
        if read.kind == "input":
            bound.settle(read)
    if (subjects := logic.content.logic.subjects) and logic.reads[subjects.read].kind == "input":
        bound.groups()


def decide(logic: Logic, episode: Episode, memo: Memo | None = None) -> Result:
    """A `memo` passed to several calls on one episode saves what their logics have in common."""
    bound = BoundEpisode(logic, episode, memo)
    warnings = [warning for read in logic.reads.values() for warning in bound.settle(read)]
    for name in logic.reads:
        bound.sheet(name).refuse_repeated_key()
    bound.refuse_ordering_as_text()
    groups = bound.groups()
    evaluation = Evaluation(bound, groups)
    rules = {card_id: outcomes.codes for card_id, outcomes in evaluation.cards.items()}
    values = {name: output.column.values for name, output in evaluation.outputs.items()}
    rulings = _RulingMaker(logic, groups, evaluation).rulings()
    warnings += _warnings(logic, groups, rulings)
    return Result(bound, groups, rulings, rules, values, True, warnings, _open_pairs(evaluation))


def _check_contract(logic: Logic, episode: Episode) -> None:
    if not (contract := logic.content.input_contract):
        return
    from decisis.core.content.json_schema import first_violation

    # Rows that came as a file are beside the input, and `fields` judges them.
    required = [name for name in contract.get("required", ()) if name not in episode.reads]
    if problem := first_violation({**contract, "required": required}, episode.input, "input"):
        raise invalid("input_contract", [problem])


class _RulingMaker:
    """Rules once for each pattern of card outcomes, then again for the subjects that stand out."""

    def __init__(self, logic: Logic, groups: Groups | None, evaluation: Evaluation) -> None:
        self._content = content = logic.content
        self._size = len(groups.keys) if groups else 1
        self._keyless = frozenset(groups.keyless if groups else ())
        self._single = groups is None
        self._codes = [outcomes.codes for outcomes in evaluation.cards.values()]
        self._outputs = {name: output.column.values for name, output in evaluation.outputs.items()}
        self._notes = Notes()
        for card in logic.cards:
            for subject, confidence in evaluation.cards[card.id].notes.confidence.items():
                if card.card.on_fail != "warn":
                    self._notes.lower(subject, confidence)
        cards = [card.card for card in logic.cards]
        self._assess = cache(lambda rules, keyless: assess(content, cards, rules, keyless=keyless))
        self._rule = cache(self._ruling)
        self._usual = _usual_rulings(logic)
        self._breaks = _contract_test(content.output_contract) if content.output_contract else None

    def rulings(self) -> list[Ruling]:
        if self._content.thresholds.ceilings or self._breaks:
            return list(map(self._individual, range(self._size)))
        usual = cache(self._usual)
        rulings = list(map(usual, *self._codes)) if self._codes else [usual()] * self._size
        for subject in self._keyless.union(self._notes.confidence):
            rulings[subject] = self._individual(subject)
        return rulings

    def _individual(self, subject: int) -> Ruling:
        keyless = subject in self._keyless
        assessment = self._assess(tuple([codes[subject] for codes in self._codes]), keyless)
        confidence = self._notes.confidence.get(subject, CERTAIN)
        outputs = {name: values[subject] for name, values in self._outputs.items()}
        blocked = (
            thresholds_missed(self._content, confidence, outputs) if assessment.outcome == "passed" else ()
        )
        if self._breaks and self._breaks(codec.encode({**as_json(outputs), "decision": assessment.decision})):
            blocked = (*blocked, BROKEN_CONTRACT)
        return self._rule(assessment, confidence, blocked, self._single or keyless)

    def _ruling(
        self, assessment: Assessment, confidence: Decimal, blocked: tuple[str, ...], loose: bool
    ) -> Ruling:
        return rule(self._content, assessment, Decimal(codec.plain(confidence)), blocked, loose=loose)


@lru_cache(maxsize=128)
def _usual_rulings(logic: Logic) -> Callable[..., Ruling]:
    """For a subject that is certain and has a key. Small runs meet the same patterns again and again."""
    content, cards = logic.content, [card.card for card in logic.cards]
    missed = thresholds_missed(content, CERTAIN, {})

    @lru_cache(maxsize=1024)
    def usual(*rules: int) -> Ruling:
        assessment = assess(content, cards, rules, keyless=False)
        blocked = missed if assessment.outcome == "passed" else ()
        return rule(content, assessment, CERTAIN, blocked, loose=not logic.batch)

    return usual


def _contract_test(contract: dict[str, Any]) -> Callable[[bytes], bool]:
    from decisis.core.content.json_schema import violation_finder

    violation = violation_finder(contract)
    return cache(lambda encoded: violation(codec.decode_stored(encoded)) is not None)


def _open_pairs(evaluation: Evaluation) -> list[Pair]:
    """The doubtful pairs behind results that are still unknown. No answer could change the others."""
    pairs: dict[Pair, Pair] = {}
    for doubts in _telling_doubts(evaluation):
        for pair, written in doubts.items():
            pairs.setdefault(pair, written)
    return list(pairs.values())


def _telling_doubts(evaluation: Evaluation) -> Iterator[dict[Pair, Pair]]:
    for card in evaluation.cards.values():
        yield from (doubts for at, doubts in card.notes.doubts.items() if card.codes[at] == INDETERMINATE)
    for output in evaluation.outputs.values():
        yield from (
            doubts for at, doubts in output.notes.doubts.items() if type(output.column.at(at)) is Unknown
        )


def _warnings(logic: Logic, groups: Groups | None, rulings: list[Ruling]) -> Iterator[str]:
    for card in logic.content.logic.cards:
        if card.state == "pending":
            yield f"Card '{card.id}' is pending and was not evaluated."
    if not rulings:
        yield "There are no rows, so nothing was decided."
    if groups and groups.keyless:
        count, first = len(groups.keyless), groups.keys[groups.keyless[0]]
        yield f"{count:,} of the rows have a blank subject key and are indeterminate, first {first}."
    untouched = (NOT_APPLICABLE,) * len(logic.cards)
    if count := [ruling.rules for ruling in rulings].count(untouched):
        yield f"No card applied to {count:,} of {len(rulings):,} subjects."
