"""After a resolution: a rule candidate, if the resolver asked for one or enough precedents agree."""

from decisis import clock
from decisis.core import codec
from decisis.core.content.models import Card
from decisis.core.refusals import Invalid
from decisis.features.apps.models import App
from decisis.features.apps.versions import logic_of, working_version
from decisis.features.candidates.deriving import derive
from decisis.features.candidates.guesses import AGREEING
from decisis.features.candidates.models import Candidate, Needless
from decisis.features.candidates.trial import Trial
from decisis.features.reviews.models import Review
from decisis.features.reviews.precedents import ALIKE, alike
from decisis.store import keys
from decisis.store.reader import Reader


def learn(reader: Reader, app: App, review: Review) -> list[Candidate]:
    """The candidates to save. One likeness and answer have one candidate, which later precedents join."""
    asked = bool(review.feedback and review.feedback.generalize)
    if not (asked or review.causes) or not (app.draft or app.active):
        return []
    others = alike(reader, review) if review.causes else []
    agreeing = [review, *(each for each in others if each.answer == review.answer)]
    contrary = [each for each in others if each.answer != review.answer]
    changed = _contradicted(reader, app, review, contrary)
    candidate_id = _id_for(reader, app, review)
    known = reader.get(Candidate, keys.RULE_CANDIDATES.at(candidate_id))
    if known:
        growing = known.status == "open" and len(known.precedent_ids) < ALIKE
        wanted = growing or asked
    else:
        wanted = asked or (
            len({each.subject_key or each.id for each in agreeing}) >= AGREEING and not contrary
        )
    if not wanted:
        return changed
    trial = Trial(reader, app, [*agreeing, *contrary])
    if trial.agreement(trial.baseline).get(review.id):
        return [*changed, *_not_made(trial, review, "already_decided")]
    # A promoted card may have left the draft again, and is then offered anew.
    if known and known.status == "promoted" and trial.replaced_by(known.card) not in (None, known.replaces):
        return [*changed, *_not_made(trial, review, "already_added", known.card)]
    card = derive(trial, agreeing, candidate_id, 1 if asked or known else AGREEING)
    if known and known.card_state == "compiled" and card.state == "pending" and not asked:
        return changed
    try:
        fields = trial.findings(card, [each.id for each in agreeing])
    except Invalid:
        return [*changed, *_not_made(trial, review, "no_room", card)]
    fields |= {"status": "open", "closed_at": None, "contrary_ids": [each.id for each in contrary]}
    if known:
        return [*changed, known.model_copy(update=fields | {"promoted_to_version": None})]
    origin = "feedback" if asked else "precedents"
    new = {"id": candidate_id, "app_id": app.id, "origin": origin, "created_at": clock.now()}
    return [*changed, Candidate.model_validate(fields | new)]


def _not_made(trial: Trial, review: Review, why: Needless, card: Card | None = None) -> list[Candidate]:
    """What a resolver who asked finds in place of a rule. By default it names the card at fault."""
    if not (review.feedback and review.feedback.generalize):
        return []
    named = (Card(id=rule.rule_id, sentence=rule.sentence) for rule in review.cards_at_fault)
    card = card or next(named, Card(id="none", sentence=review.question))
    card = trial.replaced_by(card) or card
    candidate = Candidate(
        id=clock.derived_id(review.id, "not made"),
        app_id=review.app_id,
        origin="feedback",
        card=card,
        card_state=card.state,
        replaces=None,
        precedent_ids=[review.id],
        reproduced_ids=[review.id] if why == "already_decided" else [],
        content_hash=trial.baseline.content_hash,
        verdict_diff=None,
        warnings=[],
        not_made=why,
        created_at=clock.now(),
    )
    return [candidate.close("dismissed")]


def _contradicted(reader: Reader, app: App, review: Review, contrary: list[Review]) -> list[Candidate]:
    key = keys.RULE_CANDIDATES.at(_id_for(reader, app, contrary[0])) if contrary else None
    opposite = reader.get(Candidate, key) if key else None
    if opposite is None or opposite.closed_at or review.id in opposite.contrary_ids:
        return []
    opposite.contrary_ids = [review.id, *opposite.contrary_ids][:ALIKE]
    return [opposite]


def _id_for(reader: Reader, app: App, review: Review) -> str:
    """It rests on the cards at fault as they are now, so an edited card can get a new candidate."""
    if not review.causes:
        return clock.derived_id(review.id, "candidate")
    at_fault = {rule.rule_id for rule in review.cards_at_fault}
    cards = logic_of(reader, working_version(app)).content.logic.cards
    basis = [review.answer, [card.model_dump() for card in cards if card.id in at_fault]]
    return clock.derived_id(review.likeness, codec.digest(basis))
