"""The runs of one file, decided and shown as one matrix."""

from collections import Counter
from collections.abc import Iterator, Sequence
from functools import reduce
from itertools import islice

from msgspec.structs import replace

from decisis.core.compare.rerun import Rerun, require_resident
from decisis.core.compiler.logic import Logic
from decisis.core.engine.result import Result
from decisis.core.refusals import about
from decisis.core.verdicts import OUTCOMES, RULE_OUTCOMES, RuleCounts, Subject, Summary, TableCounts, Verdict
from decisis_local.cli.episodes import Run


class FileVerdicts:
    """Where each row is a run of its own, the run's id stands as its subject's key."""

    def __init__(self, logic: Logic, runs: Sequence[Run]) -> None:
        require_resident(logic, "The app")
        self._logic = logic
        self._results: list[tuple[str | None, Result]] = []
        for run_id, episode in runs:
            with about(run_id):
                by_row = not logic.batch and run_id.startswith("row:")
                self._results.append((run_id if by_row else None, Rerun(episode).decide(logic)))

    def warnings(self) -> list[str]:
        found = dict.fromkeys(warning for _, result in self._results for warning in result.warnings)
        return list(found) if self._results else ["There are no rows, so nothing was decided."]

    def summary(self) -> Summary:
        totals: Counter[str] = Counter(dict.fromkeys(("subjects", "auto", *OUTCOMES), 0))
        rules: dict[str, Counter[str]] = {
            card.id: Counter(dict.fromkeys(RULE_OUTCOMES, 0)) for card in self._logic.cards
        }
        for _, result in self._results:
            totals.update(result.summary.model_dump(include=set(totals)))
            for rule in result.summary.rules:
                rules[rule.rule_id].update(rule.model_dump(exclude={"rule_id"}))
        counts = [RuleCounts.model_validate({**each, "rule_id": rule}) for rule, each in rules.items()]
        whole = Summary.model_validate({**totals, "rules": counts})
        if self._logic.counts_decisions:
            summaries = [result.summary for _, result in self._results]
            whole.decisions = dict(sum((Counter(each.decisions) for each in summaries), Counter[str]()))
            by_table = zip(*(each.tables for each in summaries), strict=True)
            whole.tables = [reduce(TableCounts.added, each) for each in by_table]
        return whole

    def subjects(self) -> Iterator[Subject]:
        for key, result in self._results:
            yield from (replace(each, key=key) if key else each for each in result.subjects)

    def verdicts(self) -> Iterator[Verdict]:
        for key, result in self._results:
            yield from (_keyed(each, key) for each in result.verdicts)

    def notable(self, most: int) -> list[Verdict]:
        """The first verdicts, with those that are not automatic ahead of those that are."""
        places = (
            (key, result, position)
            for auto in (False, True)
            for key, result in self._results
            for position, ruling in enumerate(result.rulings)
            if ruling.auto == auto
        )
        return [_keyed(result.verdict(position), key) for key, result, position in islice(places, most)]


def _keyed(verdict: Verdict, key: str | None) -> Verdict:
    return verdict.model_copy(update={"subject_key": key}) if key else verdict
