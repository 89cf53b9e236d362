"""Mutation testing for an acceptance set: which small mistakes in the cards would it let through?"""

from collections.abc import Callable, Iterator
from itertools import zip_longest

from decisis.core.compare.acceptance import AcceptanceSet, Case, share
from decisis.core.compare.flips import Side, changes
from decisis.core.compare.gate import Answers
from decisis.core.compare.mutations import Break, BreakKind, breaks_of
from decisis.core.compare.rerun import Rerun, require_resident, side_of, variant
from decisis.core.compiler.logic import Logic
from decisis.core.content.models import Card
from decisis.core.engine.episode import Episode
from decisis.core.refusals import Conflict, Invalid
from decisis.core.shapes import Number, Shape

MAX_BREAKS = 400


class Survivor(Shape):
    """A break that passes the set. `when` and `require` are the broken card's, and null if it was dropped."""

    rule_id: str
    kind: BreakKind
    change: str
    when: str | None
    require: str | None
    subject_key: str | None
    suggested_case: Case


class Strength(Shape):
    """`unobservable` breaks change nothing that a case on this run could state; `score` omits them."""

    run_id: str
    breaks: int
    caught: int
    unobservable: int
    score: Number | None
    survivors: list[Survivor]
    warnings: list[str]


def strength(
    logic: Logic,
    expected: AcceptanceSet,
    run_id: str,
    episode: Episode,
    progress: Callable[[float], None] = lambda _: None,
) -> Strength:
    """`progress` is told what share of the work is done, and may refuse to go on."""
    require_resident(logic, "The version")
    rerun = Rerun(episode)
    sound = side_of(rerun.decide(logic))
    if not _passes(logic, expected, run_id, rerun):
        message = (
            f"The acceptance set does not pass on run {run_id}, so no break could be told from the logic."
        )
        raise Conflict("acceptance_failed", message)
    breaks = list(_breaks(logic))
    tried, caught, survivors = 0, 0, []
    labelled = {case.subject_key for case in expected.cases}
    for done, (card, mistake) in enumerate(breaks[:MAX_BREAKS]):
        # The sound logic evaluated every card, and a break evaluates one.
        progress((len(logic.cards) + done) / (len(logic.cards) + min(len(breaks), MAX_BREAKS)))
        cards = logic.document["logic"]["cards"]
        try:
            broken = variant(
                logic, cards=[each | mistake.edit if each["id"] == card.id else each for each in cards]
            )
        except Invalid:
            continue  # It would be refused at save, so no set needs to catch it.
        tried += 1
        branch = rerun.branch()
        if not _passes(broken, expected, run_id, branch):
            caught += 1
        elif case := _telling_case(sound, side_of(branch.decide(broken)), run_id, labelled):
            survivors.append(_survivor(card.model_copy(update=mistake.edit), mistake, case))
    observable = caught + len(survivors)
    return Strength(
        run_id=run_id,
        breaks=tried,
        caught=caught,
        unobservable=tried - observable,
        score=share(caught, observable) if observable else None,
        survivors=survivors,
        warnings=[f"Only {MAX_BREAKS} of {len(breaks)} breaks were tried."]
        if len(breaks) > MAX_BREAKS
        else [],
    )


def _breaks(logic: Logic) -> Iterator[tuple[Card, Break]]:
    """One break of each card in turn, so that the cap leaves no card out."""
    spec = logic.content.logic
    counting = [card for card in spec.cards if card.state == "compiled" and card.on_fail != "warn"]
    for turn in zip_longest(*(breaks_of(card, spec.params) for card in counting)):
        yield from ((card, each) for card, each in zip(counting, turn, strict=True) if each)


def _passes(logic: Logic, expected: AcceptanceSet, run_id: str, rerun: Rerun) -> bool:
    answers = Answers(logic, expected)
    answers.offer(run_id, rerun)
    return answers.scorecard().passes


def _telling_case(sound: Side, broken: Side, run_id: str, labelled: set[str | None]) -> Case | None:
    """A case that the sound logic meets and the broken one does not, on a new subject if there is one."""
    telling = {"decision"} if None in sound.keys else {"outcome", "auto"}
    found = [
        each.before for each in changes(sound, broken) if each.before is not None and telling & {*each.moved}
    ]
    if not found:
        return None
    at = min(found, key=lambda position: sound.keys[position] in labelled)
    if sound.keys[at] is None:
        return Case(expected_decision=sound.decisions[at], run_id=run_id)
    return Case.model_construct(
        subject_key=sound.keys[at], expected_outcome=sound.outcomes[at], expected_auto=sound.auto[at]
    )


def _survivor(card: Card, mistake: Break, case: Case) -> Survivor:
    return Survivor(
        rule_id=card.id,
        kind=mistake.kind,
        change=mistake.change,
        when=None if card.paused else card.when,
        require=None if card.paused else card.require,
        subject_key=case.subject_key,
        suggested_case=case,
    )
