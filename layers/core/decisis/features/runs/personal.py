"""A run's personal values lie in its side objects alone. What quotes them is made anew when it is shown."""

from collections.abc import Sequence

from decisis.core.ledger.stored_episode import side_objects_of
from decisis.core.verdicts import RuleVerdict
from decisis.features.runs.models import Run
from decisis.store.backend import backend
from decisis.store.leftovers import PrunedRun
from decisis.store.scope import Scope

_WITHHELD = "it rests on personal data"


def storable(run: Run, rules: Sequence[RuleVerdict]) -> list[RuleVerdict]:
    """Of a card that reads a personal value, only the outcome and the locators."""

    def withheld(rule: RuleVerdict) -> RuleVerdict:
        spells_values = run.personal_cards[rule.rule_id]
        evidence = (
            [] if spells_values else [each.model_copy(update={"value": None}) for each in rule.evidence]
        )
        return rule.model_copy(update={"explanation": _WITHHELD, "evidence": evidence})

    return [withheld(rule) if rule.rule_id in run.personal_cards else rule for rule in rules]


def forget(scope: Scope, run: PrunedRun) -> None:
    """Delete the side objects of a run's input and episode, but not those of the tables that it froze."""
    roots = filter(None, {run.input_root, run.episode_root})
    names = {name for root in roots for name in side_objects_of(root, scope.fetch, own=True)}
    if names:
        backend().side_objects.delete(scope.workspace_id, names)
