"""A run's sealed record, as it is shown."""

from decisis.core import codec
from decisis.core.proof.record import DecisionRecord
from decisis.core.refusals import Conflict
from decisis.core.shapes import Shape
from decisis.features.runs.models import Run
from decisis.ports.ledger import Corrupt
from decisis.store.reader import Reader


class Sealed(Shape):
    record: DecisionRecord
    seal: str


def sealed_record(reader: Reader, run: Run) -> Sealed:
    """Never from memory, since an audit asks whether it is still stored."""
    record_hash, seal = run.sealed()
    try:
        return Sealed(record=codec.decode_stored(reader.fetch(record_hash)), seal=seal)
    except Corrupt:
        raise Conflict("record_damaged", "This run's stored record does not have its hash.") from None
