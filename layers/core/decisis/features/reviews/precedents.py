"""Precedents: resolved reviews, and how near each is to the case at hand."""

from decimal import Decimal
from itertools import islice
from typing import Any

from rapidfuzz import fuzz

from decisis.core import codec
from decisis.core.shapes import Number, Shape
from decisis.core.verdicts import DecidedBy
from decisis.features.reviews.models import Review
from decisis.features.reviews.showing import with_values
from decisis.store import keys
from decisis.store.pages import fitting
from decisis.store.reader import Reader

SEARCHED = 500
"""A search looks at this many of an app's newest precedents."""
ALIKE = 20
_NEAR = Decimal("0.7")


class Precedent(Shape):
    review_id: str
    run_id: str | None
    subject_key: str | None
    kind: str
    question: str
    context: dict[str, Any]
    values: dict[str, Any]
    resolved_by: DecidedBy
    resolved_at: str
    similarity: Number | None


def resolved_reviews(reader: Reader, app_id: str, limit: int = SEARCHED) -> list[Review]:
    return list(islice(reader.listed(Review, keys.precedents(app_id)), limit))


def newest(reader: Reader, app_id: str, limit: int) -> list[Precedent]:
    reviews = with_values(reader, resolved_reviews(reader, app_id, limit))
    return _fitting([_precedent(review, None) for review in reviews])


def nearest(reader: Reader, app_id: str, to: Review | str, limit: int) -> list[Precedent]:
    """To a review, or to any text. Among equals the newer comes first."""
    others = [
        review for review in resolved_reviews(reader, app_id) if isinstance(to, str) or review.id != to.id
    ]
    ranked = _ranked(to, others)[:limit]
    reviews = with_values(reader, (review for _, review in ranked))
    return _fitting([_precedent(review, score) for (score, _), review in zip(ranked, reviews, strict=True)])


def alike(reader: Reader, review: Review) -> list[Review]:
    """The newest other precedents that have its likeness."""
    rows = reader.listings(keys.precedents(review.app_id), {"likeness": review.likeness})
    return [each for each in reader.follow(Review, islice(rows, ALIKE)) if each.id != review.id]


def closest(review: Review, others: list[Review]) -> list[Review]:
    """Those that are near enough to go by, nearest first."""
    return [other for score, other in _ranked(review, others) if score >= _NEAR]


def _ranked(to: Review | str, others: list[Review]) -> list[tuple[Decimal, Review]]:
    return sorted(((_similarity(to, other), other) for other in others), key=lambda pair: -pair[0])


def _similarity(to: Review | str, other: Review) -> Decimal:
    """From 0 to 1. Between reviews that runs raised, the same causes weigh more than similar values."""
    words = (
        Decimal(
            round(fuzz.token_set_ratio(to.casefold() if isinstance(to, str) else _text(to), _text(other)))
        )
        / 100
    )
    if isinstance(to, str) or not (either := to.causes | other.causes):
        return words
    shared = Decimal(len(to.causes & other.causes)) / len(either)
    return round(shared * Decimal("0.7") + words * Decimal("0.3"), 2)


def _text(review: Review) -> str:
    if review.case:
        told = [f"{rule.sentence} {rule.explanation}" for rule in review.case.rules]
    else:
        told = [codec.encode(review.context).decode()]
    return " ".join([review.question, *told])[:2000].casefold()


def _fitting(precedents: list[Precedent]) -> list[Precedent]:
    return fitting(precedents, Precedent.model_dump)


def _precedent(review: Review, similarity: Decimal | None) -> Precedent:
    return Precedent.model_validate(
        review.in_events | {"resolved_at": review.closed_at, "similarity": similarity}
    )
