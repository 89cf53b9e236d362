"""Where a value stands in cells that were not marked."""

from collections.abc import Iterator
from functools import lru_cache
from itertools import chain, islice

from decisis.core.ledger.side_objects import PREFIX
from decisis.core.ledger.stored_episode import StoredEpisode
from decisis.core.ledger.stored_table import StoredTable
from decisis.core.ledger.stored_verdicts import Matrix
from decisis.features.erasure.matching import Matcher
from decisis.features.shards.models import ShardRun
from decisis.features.standing.subjects import Past
from decisis.store import keys
from decisis.store.reader import Reader

IN_VERDICTS = "verdict:"
"""Leads the locator of a key or an output. Those are copied to the subject's standing decision."""
_IN_STANDING = "standing:subject_key", "standing:outputs"
_MOST_LOCATORS = 10
_PARTS_KEPT = 16


class Search:
    def __init__(self, reader: Reader, matcher: Matcher) -> None:
        self._reader, self._matcher = reader, matcher
        self.fetch = lru_cache(_PARTS_KEPT)(self._fetch)
        self._in_tables: dict[str, list[str]] = {}
        """By root, since many runs froze the same."""

    def in_table(self, root: str, locator: str) -> list[str]:
        if root not in self._in_tables:
            self._in_tables[root] = _first(self._cells(StoredTable(root, self.fetch)))
        return [locator + cell for cell in self._in_tables[root]]

    def in_run(self, run: ShardRun) -> list[str]:
        """An episode holds its input, unless the run never froze one."""
        in_episode = _first(self._in_episode(StoredEpisode(run.episode_root or run.input_root, self.fetch)))
        return in_episode + (
            _first(self._in_verdicts(Matrix(run.matrix_root, self.fetch))) if run.matrix_root else []
        )

    def _fetch(self, name: str) -> bytes:
        """Personal cells are none of its business, so they are left closed."""
        return b"" if name.startswith(PREFIX) else self._reader.fetch(name)

    def _in_episode(self, stored: StoredEpisode) -> Iterator[str]:
        yield from self._matcher.places(stored.head.input, "input")
        for name, head in stored.head.input_rows.items():
            yield from (f"input:{name}{cell}" for cell in self._cells(StoredTable(head, self.fetch)))
        for name, read in stored.head.reads.items():
            if isinstance(read.table, str):
                yield from self.in_table(read.table, read.locator)
            else:
                yield from (read.locator + cell for cell in self._cells(stored.table(name)))

    def _cells(self, stored: StoredTable) -> Iterator[str]:
        """The ends of their locators."""
        table = stored.whole
        in_header = set(self._matcher.rows(table.names))
        for number, name in enumerate(table.names):
            if number in in_header:
                yield ""
            elif name not in stored.head.personal:
                yield from (f":{row}:{name}" for row in self._matcher.rows(table.column(name)))

    def _in_verdicts(self, matrix: Matrix) -> Iterator[str]:
        in_keys = (f"{IN_VERDICTS}{at}:subject_key" for at in self._matcher.rows(matrix.keys))
        outputs = [list(matrix.subject(at).outputs.values()) for at in range(matrix.size)]
        return chain(in_keys, (f"{IN_VERDICTS}{at}:outputs" for at in self._matcher.rows(outputs)))


def in_standing_decisions(reader: Reader, matcher: Matcher, app_id: str) -> dict[str, list[str]]:
    """By the run that made them. A subject's history has each of its decisions, and outlives those runs."""
    found: dict[str, list[str]] = {}
    for shard in range(keys.SUBJECT_SHARDS):
        for past in reader.query(Past, keys.histories(app_id, shard), page_size=1000):
            decision = past.standing
            for at in matcher.rows([decision.subject_key, list(decision.outputs.values())]):
                locators, locator = found.setdefault(decision.run_id, []), _IN_STANDING[at]
                locators += [] if locator in locators else [locator]
    return found


def _first(locators: Iterator[str]) -> list[str]:
    return list(islice(locators, _MOST_LOCATORS))
