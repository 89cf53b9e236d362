"""Trying a card on history: on the frozen episodes of precedents, and in a verdict diff."""

from collections.abc import Sequence
from typing import Any

from decisis.core.compare.rerun import Rerun
from decisis.core.compiler.logic import Logic, compile_content
from decisis.core.content.models import Card
from decisis.core.engine.rulings import Ruling
from decisis.core.ledger.stored_episode import unpack_episode
from decisis.core.refusals import Refusal
from decisis.features.apps.models import App
from decisis.features.apps.versions import logic_of, working_version
from decisis.features.lifecycle.cards import with_card
from decisis.features.reviews.models import Review
from decisis.features.runs.models import Run
from decisis.features.trust.diff import diff_over_history
from decisis.features.trust.history import DEFAULT_RUNS, fitting_runs, sealed_runs
from decisis.store import keys
from decisis.store.reader import Reader

MOST_GUESSES = 40
_TIME_SHARE = 3
"""Card evaluations count this many times, since the precedents and the diff share one request's time."""


class Trial:
    """The baseline is what a promotion would edit: the draft, or else the active version."""

    def __init__(self, reader: Reader, app: App, precedents: Sequence[Review]) -> None:
        self._reader, self._app = reader, app
        self.baseline = logic_of(reader, working_version(app))
        run_ids = dict.fromkeys(each.run_id for each in precedents if each.settles and each.run_id)
        runs = [run for run in reader.get_many(Run, map(keys.run, run_ids)) if not run.pruned_at]
        fitting = max(1, fitting_runs(runs, _TIME_SHARE * (len(self.baseline.cards) + MOST_GUESSES)))
        self._reruns: dict[str | None, Rerun] = {
            run.id: Rerun(unpack_episode(run.episode_root or "", reader.fetch)) for run in runs[:fitting]
        }
        self._cases = [each for each in precedents if each.settles and each.run_id in self._reruns]

    def logic_with(self, card: Card) -> Logic:
        return compile_content(with_card(self.baseline.document, card))

    def replaced_by(self, card: Card) -> Card | None:
        return next((each for each in self.baseline.content.logic.cards if each.id == card.id), None)

    def agreement(self, logic: Logic) -> dict[str, bool]:
        """For each precedent that the logic settles with no person, whether it does so as the person did."""
        rulings = {run_id: self._rulings(run_id, logic) for run_id in self._reruns}
        return {
            case.id: ruling.outcome == case.answer["outcome"]
            for case in self._cases
            if (ruling := rulings[case.run_id].get(case.subject_key)) and not ruling.held
        }

    def disturbs(self, logic: Logic) -> bool:
        """Whether it holds or turns a subject that the baseline settles, in the precedents' runs."""
        for run_id in self._reruns:
            after = self._rulings(run_id, logic)
            for key, before in self._rulings(run_id, self.baseline).items():
                now = after.get(key)
                if not before.held and (now is None or now.held or now.outcome != before.outcome):
                    return True
        return False

    def findings(self, card: Card, precedent_ids: list[str]) -> dict[str, Any]:
        """The fields of a candidate that say what its card does."""
        logic = self.logic_with(card)
        agreement = self.agreement(logic) if card.state == "compiled" else {}
        external = logic.content.mode == "external"
        runs = [] if external else sealed_runs(self._reader, self._app, DEFAULT_RUNS)
        fitting = fitting_runs(runs, _TIME_SHARE * (len(self.baseline.cards) + len(logic.cards)))
        notes = {
            "The card is pending: it decides nothing until it has a `require`.": card.state == "pending",
            "The card would only warn: it would hold no subject, however far off.": card.on_fail == "warn",
            "An app in External mode has no verdict diff.": external,
            f"The diff covers the newest {fitting} of {len(runs)} runs.": fitting < len(runs),
            "It settles some of its precedents against the person's answer.": not all(
                agreement.get(each, True) for each in precedent_ids
            ),
        }
        return {
            "card": card,
            "card_state": card.state,
            "replaces": self.replaced_by(card),
            "precedent_ids": precedent_ids,
            "reproduced_ids": [each for each in precedent_ids if agreement.get(each)],
            "content_hash": self.baseline.content_hash,
            "verdict_diff": None
            if external
            else diff_over_history(self._reader, self._app, self.baseline, logic, fitting),
            "warnings": [note for note, holds in notes.items() if holds],
        }

    def _rulings(self, run_id: str | None, logic: Logic) -> dict[str | None, Ruling]:
        rerun = self._reruns[run_id]
        try:
            result = (rerun if logic is self.baseline else rerun.branch()).decide(logic)
        except Refusal:
            return {}
        return dict(zip(result.keys, result.rulings, strict=True))
