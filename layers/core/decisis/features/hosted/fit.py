"""Whether the tables that are bound to an app's slots have what its rules read."""

from collections.abc import Iterator

from decisis.core.refusals import Conflict, Invalid
from decisis.core.shapes import Shape
from decisis.features.apps.versions import logic_of
from decisis.features.hosted.proposal import InstallDiff, InstallPlan
from decisis.features.reads.lookup import find_resource
from decisis.features.reads.rows import source_of
from decisis.features.reads.table_checks import read_warnings
from decisis.store.reader import Reader


class Misfit(Shape):
    slot: str
    message: str
    fails_runs: bool
    """Otherwise each run would warn of it, as of a column that a rule names and no row has."""


class CheckedDiff(InstallDiff):
    misfits: list[Misfit]


def misfits(reader: Reader, plan: InstallPlan) -> Iterator[Misfit]:
    logic = logic_of(reader, plan.version)
    for read in logic.reads.values():
        slot = read.ref or ""
        binding = plan.bindings.get(slot) if read.kind in ("reference_table", "data_product") else None
        if resource := binding and find_resource(reader, binding.kind, binding.id):
            try:
                source = source_of(reader, read, resource, {}, None)
                warnings = read_warnings(logic, read, source)
                yield from (Misfit(slot=slot, message=each, fails_runs=False) for each in warnings)
            except Invalid as refusal:
                yield Misfit(slot=slot, message=refusal.message, fails_runs=True)


def require_fit(reader: Reader, plan: InstallPlan) -> list[str]:
    """Returns warnings of what does not fail a run."""
    found = list(misfits(reader, plan))
    if failing := [each for each in found if each.fails_runs]:
        message = f"Every run would fail on the table bound to '{failing[0].slot}': {failing[0].message}"
        raise Conflict("slot_misfit", message, slots=sorted({each.slot for each in failing}))
    return [each.message for each in found]
