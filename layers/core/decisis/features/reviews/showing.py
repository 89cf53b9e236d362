"""A review is stored without personal values. Its run gives them when it is shown."""

from collections.abc import Iterable

from decisis.core.verdicts import RuleVerdict
from decisis.features.reviews.models import Review, ReviewView
from decisis.features.runs.models import Run
from decisis.store import keys
from decisis.store.reader import Reader


def with_values(reader: Reader, stored: Iterable[Review]) -> list[Review]:
    """Copies to show, which must never be saved."""
    reviews, positions = list(stored), dict[str, set[int]]()
    for review in reviews:
        if review.run_id and review.position is not None:
            positions.setdefault(review.run_id, set()).add(review.position)
    if not positions:
        return reviews
    from decisis.features.runs.verdicts import rules_with_values  # It loads the compiler.

    rules: dict[tuple[str | None, int | None], list[RuleVerdict]] = {
        (run.id, position): found
        for run in reader.get_many(Run, map(keys.run, positions))
        for position, found in rules_with_values(reader, run, sorted(positions[run.id])).items()
    }
    return [_with_rules(review, rules.get((review.run_id, review.position), [])) for review in reviews]


def shown(reader: Reader, review: Review) -> ReviewView:
    return with_values(reader, [review])[0].view


def _with_rules(review: Review, rules: list[RuleVerdict]) -> Review:
    if not (rules and "rules" in review.context):
        return review
    by_id = {rule.rule_id: rule.model_dump(include={"explanation", "evidence"}) for rule in rules}
    cards = [card | by_id.get(card["rule_id"], {}) for card in review.context["rules"]]
    return review.model_copy(update={"context": review.context | {"rules": cards}})
