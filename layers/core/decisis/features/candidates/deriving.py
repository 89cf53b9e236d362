"""From precedents to a card, with no model: the first guess that a trial bears out, else a pending card."""

from collections.abc import Sequence
from itertools import islice

from decisis.core import codec
from decisis.core.content.models import Card
from decisis.core.refusals import Invalid
from decisis.features.candidates.guesses import guesses
from decisis.features.candidates.trial import MOST_GUESSES, Trial
from decisis.features.reviews.models import Review


def derive(trial: Trial, agreeing: Sequence[Review], candidate_id: str, needed: int) -> Card:
    """It must settle the first precedent, and `needed` in all, as people did, and contradict none."""
    review, new_id = agreeing[0], f"precedent-{candidate_id[-8:]}"
    derivable = review.cards_at_fault and trial.baseline.content.mode != "external"
    for card in islice(guesses(trial.baseline, review, agreeing, new_id), MOST_GUESSES) if derivable else ():
        try:
            logic = trial.logic_with(card)
        except Invalid:
            continue
        agreement = trial.agreement(logic)
        borne_out = review.id in agreement and len(agreement) >= needed and all(agreement.values())
        if borne_out and not trial.disturbs(logic):
            return card
    return Card(id=new_id, sentence=_sentence(review))


def _sentence(review: Review) -> str:
    if review.feedback and review.feedback.correction:
        return review.feedback.correction
    causes = [rule.explanation for rule in review.cards_at_fault[:3]]
    case = "; ".join(causes) or review.question
    answer = review.answer["outcome"] if review.settles else codec.encode(review.answer).decode()
    note = review.settles and review.values and review.values.get("note")
    return f"A case like this one ({case[:1000]}) is resolved as {answer[:500]}. {note or ''}".strip()
