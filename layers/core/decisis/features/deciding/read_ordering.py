"""A run that reads an app waits until that app's standing decisions are settled."""

from decisis.features.runs.lookup import open_runs, pending_fan_outs, require_run
from decisis.features.runs.models import Run
from decisis.store import keys
from decisis.store.reader import Reader
from decisis.store.records import Record


class NotYet(Exception):
    """What the run reads is still changing."""


class Turn(Record):
    """The live run that last read its own app. It commits with the episode, so two cannot both read."""

    app_id: str
    run_id: str

    def key(self) -> keys.Key:
        return keys.turn(self.app_id)


def take_turn(reader: Reader, run: Run) -> Turn:
    turn = reader.get(Turn, keys.turn(run.app_id)) or Turn(app_id=run.app_id, run_id=run.id)
    taken = turn.run_id != run.id and not require_run(reader, turn.run_id).ended
    if taken or next(open_runs(reader, run.app_id, {"kind": "live"}), run).id < run.id:
        raise NotYet
    turn.run_id = run.id
    return turn


def require_settled(reader: Reader, app_id: str) -> None:
    if next(pending_fan_outs(reader, app_id, page_size=1), None):
        raise NotYet
