"""Content, compiled: ready to decide any number of episodes."""

from dataclasses import dataclass, replace
from functools import cached_property, lru_cache
from typing import Any

from decisis.core import codec
from decisis.core.compiler.cross_checks import incoherences
from decisis.core.compiler.expressions import (
    SUBJECT_KEY,
    CompiledCard,
    Compiler,
    Expression,
    read_fingerprint,
)
from decisis.core.compiler.marks import UNMARKED, Marks, marks_of
from decisis.core.compiler.personal_checks import PersonalUse, personal_use
from decisis.core.compiler.sums import Sums
from decisis.core.compiler.table_checks.findings import TableReport, check_tables
from decisis.core.compiler.table_checks.models import TableFinding
from decisis.core.compiler.tables import CompiledTable
from decisis.core.compiler.type_checks import TypeMistake, type_mistakes
from decisis.core.content.models import MAX_CONTENT_BYTES, Content, Read, encode_content, parse_content
from decisis.core.editions import LATEST, Edition, edition
from decisis.core.language.checker import keys_taken
from decisis.core.refusals import Invalid
from decisis.core.shapes import Shape, invalid, suggestion
from decisis.core.tabular.columns import Usage

_MOST_ERRORS = 50


class FieldUse(Shape):
    read: str
    field: str
    type: str | None
    cards: list[str]


@dataclass(frozen=True, eq=False)
class Logic:
    """Shared between callers and threads, so nothing in it may be changed."""

    content: Content
    document: dict[str, Any]
    content_hash: str
    edition: Edition
    cards: tuple[CompiledCard, ...]
    """Those that are evaluated: neither pending nor paused."""
    lets: dict[str, Expression]
    """Those that a card or an output needs, each after the ones that it uses."""
    outputs: dict[str, Expression]
    teams: dict[str, Expression]
    """Each `team_from`, by its card's id."""
    decision: Expression | None
    tables: dict[str, CompiledTable]
    """Each is also among the lets, whether or not anything needs it."""

    @property
    def semantics(self) -> int:
        return self.edition.number

    @property
    def batch(self) -> bool:
        return self.content.logic.subjects is not None

    @property
    def key(self) -> Expression | None:
        """The key of a single decision, if it has one."""
        return None if self.content.logic.key is None else self.lets[SUBJECT_KEY]

    @property
    def decides_without_cards(self) -> bool:
        """Whether it has none, and needs none."""
        spec = self.content.logic
        return not spec.cards and bool(spec.tables or spec.outputs or self.decision)

    @property
    def counts_decisions(self) -> bool:
        """Summaries are sealed, so those of other content stay as they have always been."""
        return bool(self.tables or self.decision)

    def only(self, outputs: dict[str, Expression]) -> "Logic":
        """The logic that evaluates nothing but these, on the same subjects."""
        needed = {name for output in outputs.values() for name in output.lets}
        lets = {name: let for name, let in self.lets.items() if name in needed}
        return replace(self, cards=(), lets=lets, outputs=outputs, teams={}, decision=None, tables={})

    @cached_property
    def reads(self) -> dict[str, Read]:
        return {read.name: read for read in self.content.contract.reads}

    @cached_property
    def read_fingerprints(self) -> dict[str, str]:
        """Equal for two reads, in any content, that give the same typed rows."""
        prints = {}
        for name, read in self.reads.items():
            keys, summed = self._keys_and_sums[name]
            prints[name] = codec.digest([read_fingerprint(read, self.edition), sorted(keys), sorted(summed)])
        return prints

    def usage(self, read: Read, now: str) -> Usage:
        return Usage(self.edition, now, *self._keys_and_sums[read.name])

    @cached_property
    def _keys_and_sums(self) -> dict[str, tuple[frozenset[str], frozenset[str]]]:
        found, subjects = {}, self.content.logic.subjects
        for name, read in self.reads.items():
            grouping = subjects.columns if subjects and subjects.read == name else ()
            keys = frozenset([*grouping, *([read.key] if read.key else read.index or ())])
            found[name] = keys, self.sums.only_added(name) - keys
        return found

    @cached_property
    def expressions(self) -> list[Expression]:
        cards = (card.whole for card in self.cards)
        decision = [self.decision] if self.decision else []
        return [*self.lets.values(), *cards, *self.outputs.values(), *self.teams.values(), *decision]

    @cached_property
    def results(self) -> dict[str, Expression]:
        """The expressions whose values are kept, by their places in the content."""
        positions = {card.id: card.position for card in self.cards}
        found = {f"logic.outputs.{name}": output for name, output in self.outputs.items()}
        found |= {
            f"logic.cards[{positions[card]}].review.team_from": team for card, team in self.teams.items()
        }
        return found | ({"logic.decision": self.decision} if self.decision else {})

    @cached_property
    def marks(self) -> Marks:
        return marks_of(self.content)

    @cached_property
    def keeps_less(self) -> bool:
        """Whether anything is dropped or concealed before an episode is stored."""
        return bool(self.marks) or any(read.keep == "declared" for read in self.reads.values())

    def personal_use(self, stored: Marks = UNMARKED) -> PersonalUse:
        """`stored` are the marks that an episode has, beside those of the content."""
        return _personal_use(self, self.marks | stored)

    @cached_property
    def sums(self) -> Sums:
        return Sums.together(each.sums for each in self.expressions)

    @cached_property
    def warnings(self) -> list[str]:
        spec = self.content.logic
        found = [
            f"Card '{card.id}' is pending: it has no `require` and decides nothing."
            for card in spec.cards
            if card.state == "pending"
        ]
        found += [f"{mistake.path}: {mistake.message}" for mistake in self.type_mistakes]
        found += [f"No card or output uses the let '{name}'." for name in spec.let if name not in self.lets]
        used = {name for each in self.expressions for name in each.lets}
        found += [f"No card or output uses the table '{name}'." for name in spec.tables if name not in used]
        found += [warning for report in self._table_reports for warning in report.warnings()]
        if "decision" in spec.outputs and spec.outputs["decision"] != spec.decision:
            found.append(
                "The output 'decision' shows only in verdicts. Elsewhere that key is logic.decision."
            )
        found += self._idle_acts()
        if self.content.mode == "external" and self._forbids(spec.decisions.passed):
            found.append(
                "output_contract forbids logic.decisions.passed, so no outside decision counts as passed."
            )
        elif self.decision and self._forbids(spec.decisions.passed):
            found.append(
                "output_contract forbids logic.decisions.passed, which a person's pass gets where "
                "logic.decision is unknown."
            )
        taken = self.keys_taken("params")
        unused = [] if taken is None else [name for name in spec.params if name not in taken]
        return found + [f"No card or output uses the param '{name}'." for name in unused]

    @cached_property
    def type_mistakes(self) -> list[TypeMistake]:
        return type_mistakes(self.content, self.lets, self.cards, self.outputs)

    @property
    def table_findings(self) -> list[TableFinding]:
        return [finding for report in self._table_reports for finding in report.findings]

    @cached_property
    def _table_reports(self) -> list[TableReport]:
        return check_tables(list(self.tables.values()))

    def keys_taken(self, name: str) -> set[str] | None:
        """The keys that rules take from `input` or `params`, or None where they may take any."""
        taken = [keys_taken(expression.tree, name) for expression in self.expressions]
        return None if None in taken else {key for keys in taken for key in keys or ()}

    def fields_of(self, read: Read) -> list[str]:
        """The declared fields of a read, or else those that rules name."""
        if read.fields is not None:
            return list(read.fields)
        return sorted({*self.named_fields(read.name), *([read.key] if read.key else read.index or ())})

    def named_fields(self, binding: str) -> tuple[str, ...]:
        """The fields of a read that rules name."""
        return self._named_fields.get(binding, ())

    @cached_property
    def _named_fields(self) -> dict[str, tuple[str, ...]]:
        named = sorted({field for each in self.expressions for field in each.fields})
        return {read: tuple(name for binding, name in named if binding == read) for read in self.reads}

    def fields_used(self) -> list[FieldUse]:
        """Each field that is declared or named, with the cards that read it."""
        inputs = {field for each in self.expressions for binding, field in each.fields if binding == "input"}
        found: list[tuple[str, str, str | None]] = [("input", field, None) for field in sorted(inputs)]
        for read in self.reads.values():
            declared = read.fields
            found += [
                (read.name, name, declared[name].type if declared else None) for name in self.fields_of(read)
            ]
        return [
            FieldUse(read=read, field=field, type=kind, cards=self._readers(read, field))
            for read, field, kind in found
        ]

    def _idle_acts(self) -> list[str]:
        if not self.content.names_all_decisions:
            return []
        possible = self.content.possible_decisions()
        return [
            f"Act '{act.name}' never fires: nothing decides '{act.decision}'."
            + suggestion(act.decision, possible)
            for act in self.content.contract.acts
            if act.decision and act.decision not in possible and self.content.mode != "external"
        ]

    def _forbids(self, decision: str) -> bool:
        from decisis.core.content.json_schema import violation_finder

        violation = violation_finder(self.content.effective_output_contract(), only="decision")
        return violation({"decision": decision}) is not None

    def _readers(self, read: str, field: str) -> list[str]:
        return [card.id for card in self.cards if (read, field) in card.whole.fields]


def compile_content(document: dict[str, Any], semantics: int = LATEST.number) -> Logic:
    """`semantics` is the edition of content that names none. A stored version passes its own."""
    encoded = encode_content(document)
    return (_kept_large if len(encoded) > MAX_CONTENT_BYTES else _kept)(encoded, semantics)


def _compiled(encoded: bytes, semantics: int) -> Logic:
    document = codec.decode_stored(encoded)
    content = parse_content(document)
    written_in = edition(semantics if content.semantics is None else content.semantics)
    if problems := list(incoherences(content)):
        raise invalid("invalid_content", problems)
    compiler = Compiler(content, written_in)
    compiled = [compiler.card(position, card) for position, card in enumerate(content.logic.cards)]
    named = {name: compiler.output(name, source) for name, source in content.logic.outputs.items()}
    routed = {card.id: compiler.team(position, card) for position, card in enumerate(content.logic.cards)}
    decision = compiler.decision()
    if errors := compiler.errors[:_MOST_ERRORS]:
        raise Invalid("invalid_content", "{path}: {message}".format(**errors[0]), errors=errors)
    cards = tuple(card for card in compiled if card and not card.card.paused)
    outputs = {name: output for name, output in named.items() if output}
    teams = {card.id: team for card in cards if (team := routed[card.id])}
    used = [*(card.whole for card in cards), *outputs.values(), *teams.values()]
    used += [*filter(None, [decision]), *(compiler.lets[name] for name in compiler.tables)]
    needed = {*compiler.tables, *(name for each in used for name in each.lets)}
    if content.logic.key is not None:
        needed |= {SUBJECT_KEY, *compiler.lets[SUBJECT_KEY].lets}
    lets = {name: let for name, let in compiler.lets.items() if name in needed}
    # A let may hold rows, and what those give of a merged amount depends on all the rules' sums.
    added = sorted(Sums.together(each.sums for each in [*used, *lets.values()]).added)
    lets = {
        name: replace(let, fingerprint=codec.digest([let.fingerprint, added])) for name, let in lets.items()
    }
    tables = {name: compiler.tables[name] for name in content.logic.tables}
    logic = Logic(
        content, document, codec.digest(document), written_in, cards, lets, outputs, teams, decision, tables
    )
    if logic.marks and (problems := logic.personal_use().problems):
        raise invalid("invalid_content", problems[:_MOST_ERRORS])
    return logic


@lru_cache(maxsize=64)
def _personal_use(logic: Logic, marks: Marks) -> PersonalUse:
    return personal_use(logic.content, marks, logic.lets, logic.cards, logic.results)


_kept = lru_cache(maxsize=256)(_compiled)
_kept_large = lru_cache(maxsize=4)(_compiled)
