"""A backtest's two sides, compiled, and stored runs made ready for them."""

from collections.abc import Iterator, Sequence
from functools import cache
from itertools import chain

from decisis.core import codec
from decisis.core.backtest.comparison import Comparison, PastRun
from decisis.core.backtest.facts import Facts
from decisis.core.backtest.plan import compile_plan
from decisis.core.compiler.logic import Logic, compile_content
from decisis.core.engine.episode import Episode
from decisis.core.ledger.stored_episode import StoredEpisode
from decisis.features.backtests.models import CONTENT_FILE, Backtest, PinnedSide
from decisis.features.shards.models import ShardRun
from decisis.features.trust.tables import Tables, table_loader
from decisis.parallel import in_parallel
from decisis.store.reader import Reader

_FETCHED_TOGETHER = 512
_FETCHERS = 16


class Decider:
    def __init__(self, reader: Reader, backtest: Backtest) -> None:
        self._reader, self._backtest = reader, backtest
        self._load_table = table_loader(reader)
        self._compiled = cache(lambda name, semantics: compile_content(reader.document(name), semantics))
        baseline, candidate = self._logic(backtest.baseline), self._logic(backtest.candidate)
        self.plan = compile_plan(baseline, candidate, backtest.question)
        before = Tables(baseline, backtest.baseline.tables, self._load_table)
        after = Tables(candidate, backtest.candidate.tables, self._load_table)
        self.comparison = Comparison(self.plan, (before.source, after.source))

    def facts(self, runs: Sequence[ShardRun], first_age: int = 0) -> Iterator[Facts]:
        """`runs` come newest first."""
        return self.comparison.facts(self.past_runs(runs, first_age))

    def past_runs(self, runs: Sequence[ShardRun], first_age: int = 0) -> Iterator[PastRun]:
        frozen = [(age, run, run.episode_root) for age, run in enumerate(runs, first_age) if run.episode_root]
        self.comparison.notes.pruned += (pruned := sum(run.pruned for run in runs))
        self.comparison.notes.without_episode += len(runs) - len(frozen) - pruned
        for start in range(0, len(frozen), _FETCHED_TOGETHER):
            batch = frozen[start : start + _FETCHED_TOGETHER]
            heads = self._fetched([root for _, _, root in batch])
            for age, run, root in batch:
                logic = self._compiled(run.content_hash, run.semantics)
                yield PastRun(run.id, age, self._episode(root, heads), logic)

    def _logic(self, side: PinnedSide) -> Logic:
        if side.version is None:
            return compile_content(
                codec.decode_stored(self._backtest.file(self._reader, CONTENT_FILE)), side.semantics
            )
        logic: Logic = self._compiled(side.content_hash, side.semantics)
        return logic

    def _fetched(self, roots: list[str]) -> dict[str, bytes]:
        """Each thread takes many, since starting a task costs more than reading a local file."""
        shares = [share for first in range(_FETCHERS) if (share := roots[first::_FETCHERS])]
        found = in_parallel(lambda share: list(map(self._reader.fetch, share)), shares, _FETCHERS)
        return dict(zip(chain.from_iterable(shares), chain.from_iterable(found), strict=True))

    def _episode(self, root: str, heads: dict[str, bytes]) -> Episode:
        stored = StoredEpisode(root, lambda name: heads.get(name) or self._reader.fetch(name))
        reads = {
            name: self._load_table(read.locator, read.table) if isinstance(read.table, str) else stored[name]
            for name, read in stored.head.reads.items()
        }
        return stored.episode(None, reads)
