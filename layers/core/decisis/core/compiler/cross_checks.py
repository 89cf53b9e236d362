"""Whether the parts of well-shaped content fit together. Expressions are `compiler`'s concern."""

from collections.abc import Iterator, Sequence
from datetime import UTC, datetime
from typing import Any

from decisis.core.compiler.table_shapes import misfits
from decisis.core.content.models import Content, Read, Schedule
from decisis.core.language.parser import KEYWORDS
from decisis.core.language.times import zone
from decisis.core.shapes import Problem, suggestion

Problems = Iterator[Problem]

SUBJECT_NAMES = ("rows", "row", "subject_key")
_RUN_NAMES = ("input", "params", "now", "in", *KEYWORDS)


def incoherences(content: Content) -> Problems:
    contract = content.contract
    yield from _repeats("contract.reads", "name", [read.name for read in contract.reads])
    yield from _repeats("contract.acts", "name", [act.name for act in contract.acts])
    yield from _repeats("logic.cards", "id", [card.id for card in content.logic.cards])
    yield from _repeats("requires", "slot", [slot.slot for slot in content.requires])
    for position, read in enumerate(contract.reads):
        yield from _read(read, f"contract.reads[{position}]")
    yield from _personal_paths(content)
    yield from _dropped_columns(content)
    yield from _names(content)
    for name, table in content.logic.tables.items():
        yield from misfits(table, f"logic.tables.{name}")
    yield from _subjects(content)
    yield from _acts(content)
    yield from _routings(content)
    yield from _outputs(content)
    yield from _contracts(content)
    if content.fallback == "rules" and content.mode != "external":
        yield Problem("fallback", "'rules' is for external mode only. Write hold or none.")
    if content.triggers.schedule:
        yield from _schedule(content.triggers.schedule)


def _repeats(path: str, key: str, names: Sequence[str]) -> Problems:
    firsts: dict[str, int] = {}
    for position, name in enumerate(names):
        if (first := firsts.setdefault(name, position)) != position:
            yield Problem(f"{path}[{position}].{key}", f"'{name}' is also the {key} of {path}[{first}].")


def _read(read: Read, path: str) -> Problems:
    if read.kind == "input" and read.ref:
        yield Problem(f"{path}.ref", "a read of kind input has no ref.")
    if read.kind != "input" and not read.ref:
        yield Problem(f"{path}.ref", f"a read of kind {read.kind} needs the id or name of its source.")
    if read.kind == "database" and not (read.query or "").strip():
        yield Problem(f"{path}.query", "a read of kind database needs a query.")
    if read.kind != "database" and (read.query or read.parameters):
        yield Problem(path, "only a read of kind database has a query and parameters.")
    if read.version and read.kind not in ("reference_table", "data_product"):
        yield Problem(f"{path}.version", "only a reference table or a data product has versions.")
    if read.keep == "declared" and not read.fields:
        yield Problem(f"{path}.keep", "'declared' keeps the columns in `fields`, and this read has none.")
    if read.key and read.index:
        yield Problem(path, "give key or index, not both.")
    yield from _declared(read, [read.key] if read.key else [], f"{path}.key")
    yield from _declared(read, read.index or [], f"{path}.index")


def _declared(read: Read, names: Sequence[str], path: str) -> Problems:
    for name in names:
        if read.fields is not None and name not in read.fields:
            yield Problem(
                path, f"'{name}' is not declared in {read.name}.{suggestion(name, list(read.fields))}"
            )


def _personal_paths(content: Content) -> Problems:
    """A path that can match nothing would leave its value unmarked in silence."""
    rows = {read.name for read in content.contract.reads if read.kind == "input"}
    for position, written in enumerate(content.contract.personal):
        path, steps = f"contract.personal[{position}]", written.split(".")
        if steps[0] == "input" and steps[1:]:
            yield Problem(path, f"a path starts inside the input. Write {written.removeprefix('input.')}.")
        elif any(not step or step != step.strip() for step in steps) or set(written) & set("[]*$"):
            yield Problem(path, "should be keys joined by dots, like customer.email. Lists need no step.")
        elif written in rows:
            yield Problem(path, f"'{written}' is a read. Mark its fields with `personal: true`.")


def _dropped_columns(content: Content) -> Problems:
    """Past runs are checked against a changed input contract, and would lack the column."""
    for position, read in enumerate(content.contract.reads):
        schema: Any = content.input_contract if read.kind == "input" and read.keep == "declared" else None
        for step in ("properties", read.name, "items", "required"):
            schema = schema.get(step) if isinstance(schema, dict) else None
        kept = [spec.column or name for name, spec in (read.fields or {}).items()]
        for column in schema if isinstance(schema, list) else ():
            if column not in kept:
                problem = f"would drop '{column}', which input_contract requires. Declare it in `fields`."
                yield Problem(f"contract.reads[{position}].keep", problem)


def _names(content: Content) -> Problems:
    subjects = content.logic.subjects
    keyed = ("subject_key",) if content.logic.key is not None else ()
    reserved = (*_RUN_NAMES, *(SUBJECT_NAMES if subjects else keyed))
    reads = [read.name for read in content.contract.reads]
    for position, name in enumerate(reads):
        # Subjects may come from a read called `rows`: rules then see each subject's share of it.
        if name in reserved and not (subjects and name == subjects.read == "rows"):
            yield Problem(f"contract.reads[{position}].name", f"'{name}' is a name of the language.")
    lets = content.logic.let
    for key, name in [
        *(("let", name) for name in lets),
        *(("tables", name) for name in content.logic.tables),
    ]:
        path = f"logic.{key}.{name}"
        if name in reserved or name in reads:
            yield Problem(path, f"'{name}' is already the name of a read or of the language.")
        elif key == "tables" and name in lets:
            yield Problem(path, f"'{name}' is already the name of a let.")
        elif not name.isidentifier():
            yield Problem(path, "a name has only letters, digits and underscores.")


def _subjects(content: Content) -> Problems:
    if not (subjects := content.logic.subjects):
        return
    if content.logic.key is not None:
        yield Problem("logic.key", "is for single decisions. The key of a batch app is subjects.group_by.")
    reads = {read.name: read for read in content.contract.reads}
    if subjects.read not in reads:
        hint = suggestion(subjects.read, list(reads))
        yield Problem("logic.subjects.from", f"'{subjects.read}' is not in contract.reads.{hint}")
    elif not subjects.columns:
        yield Problem("logic.subjects.group_by", "should name at least one column.")
    else:
        yield from _declared(reads[subjects.read], subjects.columns, "logic.subjects.group_by")


def _acts(content: Content) -> Problems:
    for position, act in enumerate(content.contract.acts):
        if (act.outcome is None) == (act.decision is None):
            yield Problem(f"contract.acts[{position}]", "give either outcome or decision.")


def _routings(content: Content) -> Problems:
    outputs = list(content.logic.outputs)
    for position, card in enumerate(content.logic.cards):
        if not (routing := card.review):
            continue
        path = f"logic.cards[{position}].review"
        if routing.team and routing.team_from is not None:
            yield Problem(path, "give team or team_from, not both.")
        for name in routing.may_set or ():
            if name == "decision" or (name not in outputs and content.mode != "external"):
                hint = suggestion(name, outputs)
                yield Problem(f"{path}.may_set", f"'{name}' is not in logic.outputs.{hint}")


def _outputs(content: Content) -> Problems:
    outputs = list(content.logic.outputs)
    if "decision" in outputs and content.logic.decision is None:
        yield Problem("logic.outputs.decision", "'decision' is set by logic.decisions and the cards.")
    for name in content.thresholds.ceilings if content.mode != "external" else ():
        if name not in outputs:
            hint = suggestion(name, outputs)
            yield Problem(f"thresholds.ceilings.{name}", f"'{name}' is not in logic.outputs.{hint}")


def _contracts(content: Content) -> Problems:
    if content.input_contract is None and content.output_contract is None:
        return
    from decisis.core.content.json_schema import schema_problems, violation_finder

    yield from schema_problems(content.input_contract or {}, "input_contract")
    if problems := schema_problems(content.output_contract or {}, "output_contract"):
        yield from problems
    elif content.output_contract and (content.mode != "external" or content.fallback == "rules"):
        forbids = violation_finder(content.output_contract, only="decision")
        places = {
            f"logic.decisions.{name}": each for name, each in content.logic.decisions.model_dump().items()
        }
        places |= {
            f"logic.cards[{at}].decision": card.decision for at, card in enumerate(content.logic.cards)
        }
        written = [("logic.decision", each) for each in content.logic.decided[0]]
        if written:
            del places["logic.decisions.passed"]
        for path, decision in [*places.items(), *written]:
            if decision and (problem := forbids({"decision": decision})):
                yield Problem(path, f"output_contract forbids this decision: {problem.message}")


def _schedule(schedule: Schedule) -> Problems:
    from cronsim import CronSim, CronSimError

    try:
        zone(schedule.timezone)
        named = schedule.timezone[0] not in "+-"
    except ValueError:
        named = False
    if not named:
        yield Problem("triggers.schedule.timezone", "should be an IANA time zone, like Europe/Berlin.")
    try:
        next(CronSim(schedule.cron, datetime(2001, 1, 1, tzinfo=UTC)))
        fits = len(schedule.cron.split()) == 5
    except (CronSimError, StopIteration, ValueError):
        fits = False
    if not fits:
        yield Problem(
            "triggers.schedule.cron", "should be five cron fields that name a time, like '0 6 * * 1'."
        )
