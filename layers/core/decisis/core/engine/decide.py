"""The one function that decides: live runs, dry runs, replay, diff, verification and the command line."""

from collections.abc import Callable, Collection, Iterator
from dataclasses import replace
from decimal import Decimal
from functools import cache, lru_cache
from typing import Any

from decisis.core import codec
from decisis.core.compiler.expressions import SUBJECT_KEY
from decisis.core.compiler.logic import Logic
from decisis.core.engine.bound_episode import BoundEpisode, Memo
from decisis.core.engine.episode import Episode
from decisis.core.engine.evaluation import Evaluation, decision_key
from decisis.core.engine.result import Result
from decisis.core.engine.rulings import BROKEN_CONTRACT, Assessment, Ruling, assess, rule, thresholds_missed
from decisis.core.engine.subjects import Groups
from decisis.core.engine.unsure_outputs import unsure_outputs
from decisis.core.language.fuzzy import Pair
from decisis.core.language.lanes import CERTAIN, Notes
from decisis.core.language.values import as_json
from decisis.core.shapes import invalid
from decisis.core.unknown import Unknown
from decisis.core.verdicts import FAILED, INDETERMINATE, NOT_APPLICABLE

__all__ = ["Memo", "Result", "check_contract", "check_input", "check_reads", "decide", "decide_checked"]


def check_input(logic: Logic, episode: Episode, memo: Memo | None = None) -> None:
    """Refuse input that this logic cannot read. Reads of other kinds are not looked at."""
    bound = BoundEpisode(logic, episode, memo)
    check_contract(logic, episode)
    for read in logic.reads.values():
        if read.kind == "input":
            bound.settle(read)
    if (subjects := logic.content.logic.subjects) and logic.reads[subjects.read].kind == "input":
        bound.groups()


def decide(logic: Logic, episode: Episode, memo: Memo | None = None) -> Result:
    """A `memo` passed to several calls on one episode saves what their logics have in common."""
    bound = BoundEpisode(logic, episode, memo)
    return decide_checked(bound, check_reads(bound, logic.reads))


def check_reads(bound: BoundEpisode, names: Collection[str]) -> list[str]:
    """Refuse rows that the logic cannot read rightly. The answer is their warnings."""
    warnings = [warning for name in names for warning in bound.settle(bound.logic.reads[name])]
    for name in names:
        bound.sheet(name).refuse_repeated_key()
    bound.refuse_ordering_as_text()
    return warnings


def decide_checked(bound: BoundEpisode, warnings: list[str]) -> Result:
    """All of `decide` after its checks, for one episode or for a stack of them."""
    logic, groups = bound.logic, bound.groups()
    evaluation = Evaluation(bound, groups)
    if groups and logic.key:  # A stack of single decisions, each with its own key.
        keys = [key if type(key) is str else None for key in evaluation.lets[SUBJECT_KEY].column.values]
        groups = replace(groups, keys=keys, keyless=[lane for lane, key in enumerate(keys) if key is None])
    rules = {card_id: outcomes.codes for card_id, outcomes in evaluation.cards.items()}
    values = {name: output.column.values for name, output in evaluation.outputs.items()}
    key, unsure = decision_key(bound, evaluation), unsure_outputs(logic, evaluation.outputs)
    rulings = _RulingMaker(logic, groups, key, evaluation, unsure).rulings()
    warnings += _warnings(logic, groups, key, rulings)
    result = Result(bound, groups, rulings, rules, values, True, warnings, _open_pairs(evaluation), key)
    result.teams = _teams(logic, evaluation)
    result.warnings += _output_warnings(result, unsure)
    return result


def check_contract(logic: Logic, episode: Episode) -> None:
    if not (contract := logic.content.input_contract):
        return
    from decisis.core.content.json_schema import first_violation

    # Rows that came as a file are beside the input, and `fields` judges them.
    required = [name for name in contract.get("required", ()) if name not in episode.reads]
    if problem := first_violation({**contract, "required": required}, episode.input, "input"):
        raise invalid("input_contract", [problem])


class _RulingMaker:
    """Rules once for each pattern of card outcomes, then again for the subjects that stand out."""

    def __init__(
        self,
        logic: Logic,
        groups: Groups | None,
        key: str | None,
        evaluation: Evaluation,
        unsure: dict[int, list[str]],
    ) -> None:
        self._content = content = logic.content
        self._size = len(groups.keys) if groups else 1
        self._keyless = frozenset(groups.keyless if groups else [0] if logic.key and key is None else [])
        self._loose = not (logic.batch or logic.key)
        self._unsure = unsure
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
        for subject in self._keyless.union(self._notes.confidence, self._unsure):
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
        ruling = self._rule(assessment, confidence, blocked, self._loose or keyless)
        if ruling.acts and subject in self._unsure:
            blocked = tuple(f"outputs.{name}" for name in self._unsure[subject])
            ruling = self._rule(assessment, confidence, blocked, ruling.loose)
        return ruling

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
        return rule(content, assessment, CERTAIN, blocked, loose=not (logic.batch or logic.key))

    return usual


def _teams(logic: Logic, evaluation: Evaluation) -> dict[int, dict[str, str | None]]:
    """By subject, the team of each card that did not pass. A name from an unsure cell is no name."""
    threshold = logic.content.thresholds.auto_execute_above_confidence
    teams: dict[int, dict[str, str | None]] = {}
    for card_id, team in evaluation.teams.items():
        for subject, code in enumerate(evaluation.cards[card_id].codes):
            if code in (FAILED, INDETERMINATE):
                name, confidence = team.column.at(subject), team.notes.confidence.get(subject)
                known = type(name) is str and (confidence is None or confidence > threshold)
                teams.setdefault(subject, {})[card_id] = (name.strip()[:200] or None) if known else None
    return teams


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


def _warnings(logic: Logic, groups: Groups | None, key: str | None, rulings: list[Ruling]) -> Iterator[str]:
    for card in logic.content.logic.cards:
        if card.state == "pending":
            yield f"Card '{card.id}' is pending and was not evaluated."
    if not rulings:
        yield "There are no rows, so nothing was decided."
    if groups and groups.keyless:
        count, first = len(groups.keyless), groups.keys[groups.keyless[0]]
        yield f"{count:,} of the rows have a blank subject key and are indeterminate, first {first}."
    if logic.key and key is None:
        yield "logic.key is blank or unknown, so the decision is indeterminate."
    untouched = (NOT_APPLICABLE,) * len(logic.cards)
    if count := [ruling.rules for ruling in rulings].count(untouched):
        yield f"No card applied to {count:,} of {len(rulings):,} subjects."


def _output_warnings(result: Result, unsure: dict[int, list[str]]) -> Iterator[str]:
    """A held subject shows its outputs to a person, so only the others need a warning."""
    by_output: dict[str, list[int]] = {}
    for subject in sorted(unsure):
        for name in () if result.rulings[subject].held else unsure[subject]:
            by_output.setdefault(name, []).append(subject)
    for name, subjects in by_output.items():
        among = f" for {len(subjects):,} subjects, first {result.keys[subjects[0]]}" if result.groups else ""
        yield f"The output '{name}' is unknown or unsure{among}."
