"""Gives a parameter, a let, a table or a field another name, in every place that uses it."""

import re
from collections.abc import Collection, Iterator
from functools import partial
from typing import Any, Literal

from decisis.core.compiler.logic import Logic, compile_content
from decisis.core.compiler.rewriting import Edit, Term, Written, key_edit, rewritten
from decisis.core.content.models import Read
from decisis.core.language.conditions.models import is_plain_name
from decisis.core.language.syntax import SELECTIONS
from decisis.core.refusals import Invalid
from decisis.core.shapes import suggestion

Kind = Literal["param", "let", "table", "field"]

_BLIND_TO_KEYS = ("size", "== null", "!= null")


def renamed(logic: Logic, kind: Kind, name: str, to: str, read: str | None = None) -> dict[str, Any]:
    """Content that decides as `logic` does. A field is one of `read`, and goes on reading its column."""
    spec = logic.content.logic
    if kind == "field":
        if read not in logic.reads:
            raise Invalid("cannot_rewrite", f"There is no read '{read}'.")
        _check(name, to, logic.reads[read].fields or {})
        document = rewritten(logic, partial(_key_edits, read, name, to))
        _rename_field(document, logic.reads[read], name, to)
    elif kind == "param":
        _check(name, to, spec.params)
        document = rewritten(logic, partial(_key_edits, "params", name, to))
        document["logic"]["params"] = _with_key(document["logic"]["params"], name, to)
    else:
        part = "let" if kind == "let" else "tables"
        _check(name, to, getattr(spec, part), [*spec.let, *spec.tables, *logic.reads])
        document = rewritten(logic, partial(_name_edits, name, to))
        document["logic"][part] = _with_key(document["logic"][part], name, to)
    compile_content(document)
    return document


def _check(name: str, to: str, names: Collection[str], taken: Collection[str] = ()) -> None:
    if name not in names:
        raise Invalid("cannot_rewrite", f"There is no '{name}' to rename.{suggestion(name, list(names))}")
    if not is_plain_name(to):
        raise Invalid("cannot_rewrite", f"A rule cannot spell the name '{to}'. Choose another.")
    if to in names or to in taken:
        raise Invalid("cannot_rewrite", f"The name {to} is in use. Choose another.")


def _with_key(items: dict[str, Any], name: str, to: str) -> dict[str, Any]:
    return {to if key == name else key: value for key, value in items.items()}


def _rename_field(document: dict[str, Any], read: Read, name: str, to: str) -> None:
    def replaced(names: str | list[str]) -> Any:
        return list(map(replaced, names)) if isinstance(names, list) else to if names == name else names

    own = next(each for each in document["contract"]["reads"] if each["name"] == read.name)
    spec = own["fields"][name]
    spec = {"type": spec} if isinstance(spec, str) else spec
    own["fields"] = _with_key(own["fields"] | {name: spec | {"column": spec.get("column") or name}}, name, to)
    own |= {key: replaced(own[key]) for key in ("key", "index") if own.get(key)}
    subjects = document.get("logic", {}).get("subjects")
    if subjects and subjects["from"] == read.name:
        subjects["group_by"] = replaced(subjects["group_by"])


def _name_edits(name: str, to: str, written: Written) -> Iterator[Edit]:
    for node, _, variables in written.terms:
        if node.kind == "name" and node.value == name and name not in variables:
            if to in variables:
                raise written.refusal(node, f"is used where {to} stands for one line. Choose another name.")
            # Its text includes any brackets around it.
            yield Edit(node.start, node.end, re.sub(rf"\b{re.escape(name)}\b", to, node.text))


def _key_edits(binding: str, name: str, to: str, written: Written) -> Iterator[Edit]:
    for term in written.terms:
        if written.named.get(term.node) == (binding, name):
            yield key_edit(term.node.children[1], to)
        form = written.forms[term.node]
        if form and form.binding == binding and not _is_followed(term, written):
            problem = f"is used as a whole, so renaming {name} might change what the app decides or gives."
            raise written.refusal(term.node, problem)


def _is_followed(term: Term, written: Written) -> bool:
    """Whether the checker sees every key that is taken from this record, or from these records."""
    node, parent, _ = term
    form = written.forms[node]
    if parent is None or form is None:
        return written.path.startswith("logic.let.") or written.path.endswith(".each.value")
    if parent.kind in SELECTIONS and node is parent.children[0]:
        return bool(form.levels) or form.holds == "list" or parent in written.named
    if parent.kind == "loop" and node is parent.children[0]:
        return form.holds == "list" and not form.levels
    if parent.kind == "call" and (parent.value in _BLIND_TO_KEYS or (parent.value == "in" and form.levels)):
        return True
    outer = written.forms[parent]
    return outer is not None and outer.binding == form.binding
