"""Turns a single-decision app, as an import makes, into one that decides each subject of a file."""

from collections.abc import Iterator, Mapping
from functools import partial
from typing import Any

from decisis.core.compiler.logic import Logic, compile_content
from decisis.core.compiler.rewriting import Edit, Written, key_edit, rewritten
from decisis.core.language.conditions.models import is_plain_name
from decisis.core.language.syntax import SELECTIONS, Node
from decisis.core.refusals import Invalid

Fields = Mapping[tuple[str, ...], str]
"""For each path in the input, the field that takes its place."""


def batched(logic: Logic, read: dict[str, Any], group_by: str | list[str], fields: Fields) -> dict[str, Any]:
    """`read` gives the rows. What described the input goes, and a personal value must stay personal."""
    if logic.batch:
        raise Invalid("cannot_rewrite", "This app decides rows already.")
    if any(each.kind == "input" or each.parameters for each in logic.reads.values()):
        raise Invalid("cannot_rewrite", "This app's data depends on its input, which rows cannot replace.")
    if odd := [field for field in fields.values() if not is_plain_name(field)]:
        raise Invalid("cannot_rewrite", f"A rule cannot spell the name '{odd[0]}'. Choose another.")
    document = rewritten(logic, partial(_edits, fields))
    document.pop("input_contract", None)
    contract, spec = document.setdefault("contract", {}), document.setdefault("logic", {})
    contract["reads"] = [read, *contract.get("reads", [])]
    spec.pop("key", None)
    spec["subjects"] = {"from": read.get("name"), "group_by": group_by}
    marked = [f"{path}." for path in contract.pop("personal", [])]
    declared = compile_content(document).content.contract.reads[0].fields or {}
    for path, field in fields.items():
        written = ".".join(path)
        is_personal = any(f"{written}.".startswith(each) or each.startswith(f"{written}.") for each in marked)
        if is_personal and not (field in declared and declared[field].personal):
            raise Invalid("cannot_rewrite", f"{written} is personal. Mark its column as personal too.")
    return document


def _path(node: Node) -> tuple[str, ...] | None:
    if node.kind == "name":
        return () if node.value == "input" else None
    if node.kind not in SELECTIONS:
        return None
    above, key = _path(node.children[0]), node.children[1]
    return (*above, key.value) if above is not None and key.kind == "literal" else None


def _edits(fields: Fields, written: Written) -> Iterator[Edit]:
    if written.path == "logic.key":
        return
    replaced: set[Node] = set()
    for node, parent, variables in written.terms:
        if node in replaced or "input" in variables:
            continue
        if (path := _path(node)) and path in fields:
            if "row" in variables:
                raise written.refusal(node, "is used where row stands for something else.")
            container, key = node.children
            replaced.update(container.walk())
            yield from (Edit(container.start, container.end, "row"), key_edit(key, fields[path]))
        elif path == ():
            raise written.refusal(parent or node, "is used by a rule, and no column takes its place.")
