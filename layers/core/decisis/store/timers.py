"""Work waits as a record with a timer. A job is a pointer to one revision of such a record.

The table's stream makes a job when a record is saved with `Wake`, and the sweeper makes one for each
timer that is due. A job for an older revision is dropped, so a job that comes twice or late does no harm,
and a job that is lost is made again by the sweeper.
"""

from typing import TypeVar

from decisis.core.shapes import Shape
from decisis.ports.table import Address
from decisis.store.reader import workspace_of
from decisis.store.records import Record
from decisis.store.scope import Scope

R = TypeVar("R", bound=Record)

LONGEST_RECOVERY_SECONDS = 960
"""Longer than a Lambda function can run, so no recovery timer needs more."""


class Job(Shape):
    timer: str
    pk: str
    sk: str
    rev: str
    lane: str | None = None

    @property
    def address(self) -> Address:
        return Address(self.pk, self.sk)

    @property
    def scope(self) -> Scope:
        return Scope(workspace_of(self.address))

    def record(self, model: type[R]) -> R | None:
        """The record, unless it has changed or gone since this job was made."""
        found = self.scope.get_at(model, self.address)
        return found if found and found.revision == self.rev else None
