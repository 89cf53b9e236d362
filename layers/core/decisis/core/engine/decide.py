"""The one function that decides: live runs, dry runs, replay, diff, verification and the command line."""

from collections.abc import Collection, Iterator
from dataclasses import replace

from decisis.core.compiler.expressions import SUBJECT_KEY
from decisis.core.compiler.logic import Logic
from decisis.core.engine.bound_episode import BoundEpisode, Memo
from decisis.core.engine.episode import Episode
from decisis.core.engine.evaluation import Evaluation, Findings, decision_key
from decisis.core.engine.one_subject import Values, evaluate_one
from decisis.core.engine.result import Result
from decisis.core.engine.ruling_maker import Rulebook, make_rulings, rulebook_of
from decisis.core.engine.run_warnings import output_warnings, subject_warnings
from decisis.core.engine.stored_marks import refuse_personal_results, stored_marks
from decisis.core.engine.subjects import Groups
from decisis.core.engine.table_hits import TableHits
from decisis.core.engine.unsure_outputs import SUSPECT_KINDS, unsure_outputs
from decisis.core.language.fuzzy import Pair
from decisis.core.shapes import Problem, invalid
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
    refuse_personal_results(logic, stored_marks(episode))
    return decide_checked(bound, check_reads(bound, logic.reads) if logic.reads else [])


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
    book = rulebook_of(logic)
    warnings += book.warnings
    values = evaluate_one(bound, groups)
    if values and _is_usual(logic, book, groups, values):
        ruled, rules = book.alone(values.codes)
        outputs = {name: [value] for name, value in values.outputs.items()} if values.outputs else {}
        key = values.scope[SUBJECT_KEY] if book.keyed else None
        return Result(bound, groups, ruled, rules, outputs, True, warnings, [], key, {})
    return _result(
        bound, groups, values.as_findings(logic) if values else Evaluation(bound, groups), warnings
    )


def _is_usual(logic: Logic, book: Rulebook, groups: Groups | None, values: Values) -> bool:
    """Whether the one subject's ruling follows from its cards alone, with nothing to warn of."""
    return (
        book.by_cards_alone
        and not (groups and groups.keyless)
        and (not book.keyed or type(values.scope[SUBJECT_KEY]) is str)
        and (values.codes.count(NOT_APPLICABLE) < len(values.codes) or logic.decides_without_cards)
        and (not values.outputs or SUSPECT_KINDS.isdisjoint(map(type, values.outputs.values())))
    )


def _result(bound: BoundEpisode, groups: Groups | None, evaluation: Findings, warnings: list[str]) -> Result:
    logic = bound.logic
    if groups and logic.key:  # A stack of single decisions, each with its own key.
        keys = [key if type(key) is str else None for key in evaluation.lets[SUBJECT_KEY].column.values]
        groups = replace(groups, keys=keys, keyless=[lane for lane, key in enumerate(keys) if key is None])
    rules = {card_id: outcomes.codes for card_id, outcomes in evaluation.cards.items()}
    values = {name: output.column.values for name, output in evaluation.outputs.items()}
    key, unsure = decision_key(bound, evaluation), unsure_outputs(logic, evaluation.outputs)
    ruled = make_rulings(logic, groups, key, evaluation, unsure)
    result = Result(bound, groups, ruled, rules, values, True, warnings, _open_pairs(evaluation), key)
    result.teams, result.if_passed = _teams(logic, evaluation), evaluation.decisions
    result.hits = [
        TableHits(each.table, evaluation.lets[name], len(result.keys)) for name, each in logic.tables.items()
    ]
    result.warnings += [*subject_warnings(result), *output_warnings(result, unsure)]
    return result


def check_contract(logic: Logic, episode: Episode) -> None:
    if not (contract := logic.content.input_contract):
        return
    if episode.personal and episode.erased_cells():
        return  # No schema allows for an erased value.
    from decisis.core.content.json_schema import first_violation

    # Rows that came as a file are beside the input, and `fields` judges them.
    required = [name for name in contract.get("required", ()) if name not in episode.reads]
    if problem := first_violation({**contract, "required": required}, episode.input, "input"):
        if episode.personal:  # It is stored, and so will the refusal be.
            problem = Problem("input", "does not meet the input contract. Its values are personal.")
        raise invalid("input_contract", [problem])


def _teams(logic: Logic, evaluation: Findings) -> dict[int, dict[str, str | None]]:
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


def _open_pairs(evaluation: Findings) -> list[Pair]:
    """The doubtful pairs behind results that are still unknown. No answer could change the others."""
    pairs: dict[Pair, Pair] = {}
    for doubts in _telling_doubts(evaluation):
        for pair, written in doubts.items():
            pairs.setdefault(pair, written)
    return list(pairs.values())


def _telling_doubts(evaluation: Findings) -> Iterator[dict[Pair, Pair]]:
    for card in evaluation.cards.values():
        yield from (doubts for at, doubts in card.notes.doubts.items() if card.codes[at] == INDETERMINATE)
    for output in (*evaluation.outputs.values(), *filter(None, [evaluation.decision])):
        yield from (
            doubts for at, doubts in output.notes.doubts.items() if type(output.column.at(at)) is Unknown
        )
