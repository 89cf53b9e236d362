"""The expressions of `sum` and `by`, compiled against one side's content.

They are the outputs of logics that have no cards, so deciding gives their values and reuses the side's lets.
"""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import Any

from decisis.core.compiler.expressions import Compiler, Expression
from decisis.core.compiler.logic import Logic
from decisis.core.compiler.personal_checks import given_away
from decisis.core.compiler.personal_flow import Flows
from decisis.core.content.models import Content, Read, Thresholds
from decisis.core.language.checker import keys_taken

_RESERVED = frozenset(["input", "params", "now", "row", "rows", "subject_key"])


@dataclass
class Measures:
    """Each is known by its place in the request, such as `sum.amount`."""

    logics: list[Logic] = field(default_factory=list)
    errors: dict[str, dict[str, Any]] = field(default_factory=dict)
    """The mistake in each one that does not compile on this side."""

    @property
    def fingerprints(self) -> dict[str, str]:
        return {name: each.fingerprint for logic in self.logics for name, each in logic.outputs.items()}


def compile_measures(logic: Logic, sources: Mapping[str, str]) -> Measures:
    measures = Measures()
    if not sources:
        return measures
    content = _with_outputs_as_lets(logic.content)
    lenient = Compiler(
        _with_reads(content, [_with_fields(read, None) for read in logic.reads.values()]), logic.edition
    )
    by_columns: dict[frozenset[tuple[str, str]], dict[str, Expression]] = {}
    flows = Flows(content, lenient.lets, logic.marks) if logic.marks else None
    for name, source in sources.items():
        if (expression := lenient.output(name, source)) is None:
            measures.errors[name] = lenient.errors[-1] | {"path": name}
        elif flows and (personal := flows.of(expression).gives):
            measures.errors[name] = {"path": name, "message": given_away(personal)}
        else:
            by_columns.setdefault(_undeclared(logic, expression), {})[name] = expression
    for columns, expressions in by_columns.items():
        widened = _widened(content, columns, list(expressions.values())) if columns else content
        compiler = Compiler(widened, logic.edition)
        outputs = {name: found for name in expressions if (found := compiler.output(name, sources[name]))}
        measures.logics.append(replace(logic, content=_bare(widened), lets=compiler.lets).only(outputs))
    return measures


def _with_outputs_as_lets(content: Content) -> Content:
    """So that a measure can name an output, where no other name is in its way."""
    spec = content.logic
    taken = {
        *_RESERVED,
        *(read.name for read in content.contract.reads),
        *spec.tables,
    }
    outputs = {name: source for name, source in spec.outputs.items() if name not in taken}
    return content.model_copy(update={"logic": spec.model_copy(update={"let": outputs | spec.let})})


def _undeclared(logic: Logic, expression: Expression) -> frozenset[tuple[str, str]]:
    declared = {name: read.fields for name, read in logic.reads.items() if read.fields is not None}
    return frozenset(each for each in expression.fields if each[1] not in declared.get(each[0], each))


def _widened(content: Content, columns: frozenset[tuple[str, str]], expressions: list[Expression]) -> Content:
    """The reads get the columns with no type, so that each is read like one of an undeclared read."""
    subjects, reads = content.logic.subjects, []
    for read in content.contract.reads:
        if added := dict.fromkeys(column for binding, column in sorted(columns) if binding == read.name):
            kept = read.fields or {}
            if subjects and subjects.read == read.name and (named := _only_cells(expressions)) is not None:
                # The read is typed anew for these expressions, so it is spared the other fields.
                needed = {*named, *subjects.columns, read.key, *(read.index or ())}
                kept = {name: spec for name, spec in kept.items() if name in needed}
            read = _with_fields(read, {**kept, **added})
        reads.append(read)
    return _with_reads(content, reads)


def _only_cells(expressions: list[Expression]) -> set[str] | None:
    """The fields of `row` that they name, if they use nothing else."""
    taken = [keys_taken(each.tree, "row") if each.tree.names == {"row"} else None for each in expressions]
    return None if None in taken else {name for names in taken for name in names or ()}


def _with_fields(read: Read, fields: Mapping[str, Any] | None) -> Read:
    return read.model_copy(update={"fields": fields})


def _with_reads(content: Content, reads: list[Read]) -> Content:
    return content.model_copy(update={"contract": content.contract.model_copy(update={"reads": reads})})


def _bare(content: Content) -> Content:
    """Without what would judge the outputs, or ask for a key."""
    spec = content.logic.model_copy(update={"key": None})
    return content.model_copy(update={"logic": spec, "thresholds": Thresholds(), "output_contract": None})
