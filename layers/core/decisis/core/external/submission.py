"""External mode: the package that an outside decider reads, and the checks on what it answers."""

from collections.abc import Sequence
from decimal import Decimal
from typing import Any

from decisis.core import codec
from decisis.core.compiler.logic import Logic
from decisis.core.content.models import MAX_CARDS, Card, Content, Name
from decisis.core.engine.bound_episode import BoundEpisode
from decisis.core.engine.episode import Episode
from decisis.core.engine.evaluation import decision_key
from decisis.core.engine.result import Lazy, Result
from decisis.core.engine.rulings import Assessment, Ruling, assess, rule, thresholds_missed
from decisis.core.engine.subjects import Groups
from decisis.core.external.records import Package
from decisis.core.language.lanes import CERTAIN
from decisis.core.language.vectors import Column
from decisis.core.refusals import Invalid
from decisis.core.shapes import Problem, StrictInput, invalid, validate
from decisis.core.tabular.table import ABSENT
from decisis.core.verdicts import NOT_APPLICABLE, OUTCOMES, RULE_OUTCOMES, Outcome, RuleOutcome

WITHHELD = "decider"
"""In `blocked_by`: the decider itself asked for a person."""


class _Answer(StrictInput):
    subject_key: str
    rule_outcomes: dict[Name, RuleOutcome]
    auto: bool | None = None
    detail: dict[str, Any] | None = None


class _Answers(StrictInput):
    subjects: list[_Answer]


class _Submission(StrictInput):
    outcome: _Answers


def subject_keys(logic: Logic, episode: Episode) -> list[str | None]:
    bound = BoundEpisode(logic, episode)
    groups = bound.groups()
    return list(groups.keys) if groups else [decision_key(bound)]


def package_records(logic: Logic, episode: Episode) -> Sequence[dict[str, Any]]:
    package = Package(BoundEpisode(logic, episode))
    return Lazy(package.size, lambda positions: list(map(package.record, positions)))


def undecided(logic: Logic, episode: Episode) -> Result:
    """Every subject indeterminate and held."""
    bound = BoundEpisode(logic, episode)
    groups, key, content = bound.groups(), decision_key(bound), logic.content
    assessment = Assessment((), "indeterminate", content.logic.decisions.indeterminate)
    kept, loose = (rule(content, assessment, CERTAIN, (), loose=each) for each in (False, True))
    rulings = [kept] * len(groups.keys) if groups else [kept if key else loose]
    for subject in groups.keyless if groups else ():
        rulings[subject] = loose
    return Result(bound, groups, Column(rulings), {}, {}, by_cards=False, key=key)


def accept_outside(
    logic: Logic, episode: Episode, outcome: dict[str, Any], evidence: list[str], confidence: Decimal | None
) -> Result:
    bound = BoundEpisode(logic, episode)
    if confidence is not None and not 0 <= confidence <= 1:
        raise _refused("confidence", "should be from 0 to 1.")
    groups, key = bound.groups(), decision_key(bound)
    intake = _Intake(logic.content, CERTAIN if confidence is None else Decimal(codec.plain(confidence)))
    if groups:
        rules = intake.batch(validate(_Submission, {"outcome": outcome}, "invalid_outcome").outcome, groups)
    else:
        rules = intake.single(outcome, key)
    _check_evidence(bound, evidence)
    names = dict.fromkeys(name for outputs in intake.outputs for name in outputs)
    if len(names) > MAX_CARDS:
        raise _refused("outcome", f"has more than the limit of {MAX_CARDS} outputs.")
    values = {name: [outputs.get(name, ABSENT) for outputs in intake.outputs] for name in names}
    return Result(bound, groups, Column(intake.rulings), rules, values, by_cards=False, key=key)


def _refused(path: str, message: str) -> Invalid:
    return invalid("invalid_outcome", [Problem(path, message)])


def _check_evidence(bound: BoundEpisode, evidence: list[str]) -> None:
    package = Package(bound)
    if not evidence and bound.logic.content.external.require_evidence and package.has_fields():
        raise invalid("invalid_evidence", [Problem("evidence", "this app requires at least one locator.")])
    for position, locator in enumerate(evidence):
        if not package.holds(locator):
            problem = Problem(f"evidence[{position}]", f"'{locator[:200]}' is not a locator of the package.")
            raise invalid("invalid_evidence", [problem])


def _outcome_of(content: Content, decision: Any) -> Outcome:
    """A decision that neither `logic.decisions` nor `logic.decision` names counts as failed."""
    otherwise: Outcome = "passed" if decision in content.logic.decided[0] else "failed"
    return next((each for each in OUTCOMES if content.logic.decisions.of(each) == decision), otherwise)


class _Intake:
    """Collects a ruling and the outputs for each subject, in the subjects' order."""

    def __init__(self, content: Content, confidence: Decimal) -> None:
        from decisis.core.content.json_schema import (
            violation_finder,  # It is heavy, and reading a package needs none.
        )

        self._content = content
        self._confidence = confidence
        self._violation = violation_finder(content.effective_output_contract(), "outcome")
        self.rulings: list[Ruling] = []
        self.outputs: list[dict[str, Any]] = []

    def single(self, outcome: Any, key: str | None) -> dict[str, bytes]:
        self._check(outcome, "outcome")
        decision = outcome["decision"]
        assessment = Assessment((), _outcome_of(self._content, decision), decision)
        if key is None and self._content.logic.key is not None:
            assessment = assess(self._content, [], (), keyless=True)
        self._take(assessment, outcome, loose=key is None)
        return {}

    def batch(self, given: _Answers, groups: Groups) -> dict[str, bytes]:
        known = {card.id: card for card in self._content.logic.cards}
        ids = dict.fromkeys(rule_id for answer in given.subjects for rule_id in answer.rule_outcomes)
        if len(ids) > MAX_CARDS:
            raise _refused("outcome.subjects", f"names more than the limit of {MAX_CARDS} rules.")
        cards = [known.get(rule_id) or Card(id=rule_id) for rule_id in ids]
        keyless = frozenset(groups.keyless)
        for subject, position in enumerate(_positions(given.subjects, groups.keys)):
            answer, path = given.subjects[position], f"outcome.subjects[{position}]"
            assessment = self._assessment(answer, cards, path, keyless=subject in keyless)
            self._take(
                assessment, answer.detail or {}, loose=subject in keyless, withheld=answer.auto is False
            )
        return {each: bytes(ruling.rules[at] for ruling in self.rulings) for at, each in enumerate(ids)}

    def _assessment(self, answer: _Answer, cards: list[Card], path: str, *, keyless: bool) -> Assessment:
        codes = tuple(
            RULE_OUTCOMES.index(answer.rule_outcomes.get(card.id, "not_applicable")) for card in cards
        )
        found = assess(self._content, cards, codes, keyless=False)
        detail = {"decision": found.decision, **(answer.detail or {})}
        chooses = found.outcome == "passed" and self._content.logic.decision is not None
        if chooses and "decision" not in (answer.detail or {}):
            raise _refused(path, "needs detail.decision, since this app has several for subjects that pass.")
        if not answer.rule_outcomes and "decision" not in (answer.detail or {}):
            raise _refused(path, "needs a rule outcome or detail.decision.")
        self._check(detail, f"{path}.detail")
        if keyless:
            return assess(self._content, cards, codes, keyless=True)
        decision, decisions = detail["decision"], self._content.logic.decisions
        outcome = _outcome_of(self._content, decision) if set(codes) <= {NOT_APPLICABLE} else found.outcome
        approves, holds = (
            _outcome_of(self._content, decision) == "passed",
            decision in (decisions.failed, decisions.indeterminate),
        )
        if decision != found.decision and (holds if outcome == "passed" else approves):
            raise _refused(
                f"{path}.detail.decision", f"'{decision}' contradicts rule outcomes that are {outcome}."
            )
        return Assessment(codes, outcome, decision, found.reason_codes, found.review_card)

    def _check(self, detail: Any, path: str) -> None:
        if problem := self._violation(detail):
            raise _refused(path + problem.path.removeprefix("outcome"), problem.message)
        if not isinstance(detail, dict) or not isinstance(detail.get("decision"), str):
            raise _refused(f"{path}.decision", "should be a text.")

    def _take(
        self, assessment: Assessment, detail: dict[str, Any], *, loose: bool, withheld: bool = False
    ) -> None:
        """No card vouches for an outside decision, so thresholds hold whatever could fire an act."""
        outputs = {name: value for name, value in detail.items() if name != "decision"}
        passed = assessment.outcome == "passed"
        blocked: tuple[str, ...] = ()
        if passed or self._content.acts_for(assessment.outcome, assessment.decision):
            blocked = thresholds_missed(self._content, self._confidence, outputs)
        if passed and withheld:
            blocked = (*blocked, WITHHELD)
        self.rulings.append(rule(self._content, assessment, self._confidence, blocked, loose=loose))
        self.outputs.append(outputs)


def _positions(answers: Sequence[_Answer], keys: Sequence[str | None]) -> list[int]:
    """For each subject, where its one answer stands."""
    wanted = set(keys)
    positions: dict[str | None, int] = {}
    for position, answer in enumerate(answers):
        path, key = f"outcome.subjects[{position}].subject_key", answer.subject_key
        if key not in wanted:
            raise _refused(path, f"'{key[:200]}' is not a subject of this run.")
        if (first := positions.setdefault(key, position)) != position:
            raise _refused(path, f"'{key[:200]}' is also in outcome.subjects[{first}].")
    if missing := [each for each in keys if each not in positions]:
        raise _refused(
            "outcome.subjects", f"lacks {len(missing):,} of the run's subjects, first '{missing[0]}'."
        )
    return [positions[each] for each in keys]
