"""The app that an import puts together."""

import re
import unicodedata
from dataclasses import dataclass, field, replace
from typing import Any

from decisis.core import codec
from decisis.core.compiler.logic import compile_content
from decisis.core.compiler.table_checks.models import TableFinding
from decisis.core.content.models import MAX_CARDS
from decisis.core.content.tables import MAX_TABLES
from decisis.core.language.parser import KEYWORDS
from decisis.core.refusals import Invalid
from decisis.core.shapes import Shape
from decisis.importers.faults import Untranslatable
from decisis.importers.terms import Term, is_plain_name

_RESERVED = (
    "input",
    "params",
    "now",
    "in",
    "row",
    "rows",
    "subject_key",
    "item",
    "item2",
    "item3",
    "key",
    "match",
    "matches",
    *KEYWORDS,
)
_WORD = re.compile(r"'(?:\\.|[^\\'])*'|(?<![.\w])((?:params\.)?[A-Za-z_]\w*)")
_MOST_NAMES = 10 * (MAX_CARDS + MAX_TABLES)
_LONGEST_NAME = 60


class Imported(Shape):
    manifest: dict[str, Any]
    warnings: list[str]
    table_findings: list[TableFinding]


def identifier(label: str, otherwise: str) -> str:
    """`Approval Status` becomes `approval_status`. A name that the language can use stays as it is."""
    if is_plain_name(label) and len(label) <= _LONGEST_NAME:
        return label
    letters = unicodedata.normalize("NFKD", label).encode("ascii", "ignore").decode()
    name = "_".join(re.findall(r"[a-z0-9]+", letters.lower()))[:_LONGEST_NAME] or otherwise
    return name if is_plain_name(name) else f"{otherwise}_{name}"


def unused(name: str, taken: Any, joint: str = "_") -> str:
    """The name, or the first of `name_2`, `name_3` and so on that is not among those taken."""
    number, free = 1, name
    while free in taken:
        free = f"{name}{joint}{(number := number + 1)}"
    return free


@dataclass
class Draft:
    title: str
    params: dict[str, Any] = field(default_factory=dict)
    lets: dict[str, str] = field(default_factory=dict)
    tables: dict[str, dict[str, Any]] = field(default_factory=dict)
    cards: list[dict[str, str]] = field(default_factory=list)
    outputs: dict[str, str] = field(default_factory=dict)
    decision: str | None = None
    input_contract: dict[str, Any] | None = None
    notes: list[str] = field(default_factory=list)
    _let_names: dict[str, str] = field(default_factory=dict)
    _names: set[str] = field(default_factory=lambda: set(_RESERVED))

    def name(self, label: str, otherwise: str) -> str:
        if len(self._names) > _MOST_NAMES:
            raise Untranslatable(f"the app would be far past its {MAX_CARDS} lets and {MAX_TABLES} tables")
        self._names.add(name := unused(identifier(label, otherwise), self._names))
        return name

    def let(self, label: str, term: Term) -> Term:
        """Name a term. What is known of its value is known of the name."""
        if (name := self._let_names.get(term.text)) is None:
            name = self._let_names[term.text] = self.name(label, "value")
            self.lets[name] = term.text
        return replace(Term(name, term.kinds), digits=term.digits, unordered=term.unordered)

    def param(self, label: str, number: Term) -> Term:
        self.params[name := unused(identifier(label, "value"), self.params)] = codec.decode_stored(
            number.text
        )
        return Term(f"params.{name}", number.kinds, digits=number.digits)

    def table(self, label: str, table: dict[str, Any]) -> str:
        self.tables[name := self.name(label, "table")] = table
        return name

    def output(self, name: str, term: Term, decides: Term | None = None) -> None:
        """An output called `decision` needs the app's own decision beside it, which is `decides`."""
        self.outputs[name] = term.text
        if name == "decision":
            self.decision = "'approve'" if decides is None else decides.text

    def finished(self) -> Imported:
        """The manifest, once it is known to compile."""
        used = self._used()
        logic = {
            "params": {
                name: each for name, each in self.params.items() if {"params", f"params.{name}"} & used
            },
            "let": {name: source for name, source in self.lets.items() if name in used},
            "tables": {name: table for name, table in self.tables.items() if name in used},
            "cards": self.cards,
            "decision": self.decision,
            "outputs": self.outputs,
        }
        content: dict[str, Any] = {"input_contract": self.input_contract} if self.input_contract else {}
        content["logic"] = {key: part for key, part in logic.items() if part}
        try:
            compiled = compile_content(content)
        except Invalid as refusal:
            message = f"The translation is not a valid app: {refusal.message}"
            raise Invalid(Untranslatable.reason, message, **refusal.details) from None
        slug = identifier(f"_ {self.title}", "app").removeprefix("app_").replace("_", "-")[:50].rstrip("-")
        names = {"slug": slug, "display_name": " ".join(self.title.split())[:100] or slug}
        return Imported(
            manifest=names | content,
            warnings=[*self.notes, *compiled.warnings],
            table_findings=compiled.table_findings,
        )

    def _used(self) -> set[str]:
        used: set[str] = set()
        waiting: list[Any] = [self.outputs, self.decision]
        while waiting:
            part = waiting.pop()
            if isinstance(part, dict | list):
                waiting += part.values() if isinstance(part, dict) else part
            elif isinstance(part, str):
                found = set(_WORD.findall(part)) - used
                used |= found
                waiting += [self.lets.get(name) or self.tables.get(name) for name in found]
        return used
