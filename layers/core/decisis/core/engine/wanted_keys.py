"""The keys to fetch for each read of another app, found by making the lookups before there are rows."""

from dataclasses import replace

from decisis.core.compiler.expressions import Expression
from decisis.core.compiler.logic import Logic
from decisis.core.compiler.lookups import lookups_of
from decisis.core.engine.bound_episode import BoundEpisode
from decisis.core.engine.episode import Episode, Source
from decisis.core.engine.evaluation import Evaluation
from decisis.core.language.values import TOO_COSTLY
from decisis.core.refusals import Invalid
from decisis.core.tabular.table import Table


class _Asked(set[str]):
    """Stands for the keys that were fetched, and takes in each key that it is asked for."""

    def __contains__(self, key: object) -> bool:
        self.add(str(key))
        return True


def wanted_keys(logic: Logic, episode: Episode) -> dict[str, set[str]]:
    """The episode holds all reads but those of apps. A read that is left out needs all of its app."""
    apps = [read for read in logic.reads.values() if read.kind == "app"]
    lookups = {read.name: found for read in apps if (found := lookups_of(logic, read)) is not None}
    if not lookups:
        return {}
    asked = {name: _Asked() for name in lookups}
    empty = {read.name: Source(Table.of_rows([]), "app", keys=asked.get(read.name)) for read in apps}
    probes = {
        f"{name} {number}": Expression.bare(tree, f"{name} {number}", logic.lets)
        for name, trees in lookups.items()
        for number, tree in enumerate(trees)
    }
    bound = BoundEpisode(logic.only(probes), replace(episode, reads={**episode.reads, **empty}))
    try:
        outputs = Evaluation(bound, bound.groups()).outputs.values()
    except Invalid:
        return {}  # The rules may avoid what was too much here. If not, the run fails as it is decided.
    if any(value is TOO_COSTLY for output in outputs for value in output.column.values):
        return {}
    return {name: set(keys) for name, keys in asked.items()}
