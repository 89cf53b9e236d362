"""A run's sealed record, as it is shown."""

from decisis.core.proof.record import DecisionRecord
from decisis.core.shapes import Shape
from decisis.features.runs.models import Run
from decisis.store.reader import Reader


class Sealed(Shape):
    record: DecisionRecord
    seal: str


def sealed_record(reader: Reader, run: Run) -> Sealed:
    record_hash, seal = run.sealed()
    return Sealed(record=reader.document(record_hash), seal=seal)
