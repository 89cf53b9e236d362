"""The shape of an app's content. Whether its logic makes sense is for `logic` to say."""

from decimal import Decimal
from functools import cached_property
from typing import Annotated, Any, Literal

from pydantic import BeforeValidator, Field

from decisis.core import codec
from decisis.core.content.tables import MAX_TABLES, TableSpec
from decisis.core.refusals import Invalid
from decisis.core.shapes import Number, Problem, StrictInput, invalid, suggestion, validate
from decisis.core.tabular.encodings import Encoding
from decisis.core.tabular.field_spec import FieldSpec
from decisis.core.verdicts import Outcome

MAX_CONTENT_BYTES = 256 * 1024
"""Apart from its tables."""
MAX_BYTES_WITH_TABLES = 4 * 1024 * 1024
MAX_CARDS = 200

Mode = Literal["rules", "assisted", "external"]
Fallback = Literal["hold", "none", "rules"]
SourceKind = Literal["data_product", "reference_table", "database", "app"]
ReadKind = Literal["input", SourceKind]
ReviewKind = Literal["resolution", "approval", "data_request", "judgment"]
CardState = Literal["compiled", "pending", "paused"]
SurfaceScope = Literal["apps:read", "apps:operate"]
Grant = Literal[SurfaceScope, "apps:decide"]

Name = Annotated[str, Field(min_length=1, max_length=200)]
Address = Annotated[str, Field(pattern=r"^https?://\S+$", max_length=2000)]
Share = Annotated[Number, Field(ge=0, le=1)]


def _added(default: Any = None) -> Any:
    """A key that is left out of dumps while it has its default, since some ids are hashes of them."""
    return Field(default=default, exclude_if=lambda value: value == default)


class Read(StrictInput):
    name: Name
    kind: ReadKind
    ref: Name | None = None
    version: Annotated[int, Field(ge=1, lt=10**9)] | None = _added()
    key: Name | None = None
    index: Annotated[list[Name], Field(min_length=1, max_length=8)] | None = None
    fields: dict[str, FieldSpec] | None = None
    columns: Annotated[list[Name], Field(min_length=1)] | None = None
    encoding: Encoding | None = Field(default=None, exclude_if=lambda encoding: encoding is None)
    query: str | None = None
    parameters: list[str] = Field(default_factory=list)
    keep: Literal["all", "declared"] = _added("all")


class Act(StrictInput):
    name: Name
    outcome: Literal["passed", "failed"] | None = None
    decision: Name | None = None
    repeat: bool = False


class Contract(StrictInput):
    reads: Annotated[list[Read], Field(max_length=50)] = Field(default_factory=list)
    acts: Annotated[list[Act], Field(max_length=20)] = Field(default_factory=list)
    personal: Annotated[list[Name], Field(max_length=200)] = _added([])
    """Paths in the input, such as `customer.email`."""


class Routing(StrictInput):
    kind: ReviewKind = "resolution"
    team: Name | None = None
    team_from: str | None = _added()
    may_set: Annotated[list[Name], Field(max_length=MAX_CARDS)] | None = _added()


class Overrides(StrictInput):
    team: Name | None = None
    self_approve: bool = True


class Card(StrictInput):
    id: Name
    sentence: str = ""
    when: str | None = None
    require: str | None = None
    on_fail: Literal["fail", "review", "warn"] = "fail"
    decision: Name | None = None
    code: Name | None = None
    review: Routing | None = None
    paused: bool = False

    @property
    def state(self) -> CardState:
        if self.paused:
            return "paused"
        return "pending" if self.require is None else "compiled"


class Subjects(StrictInput):
    read: Name = Field(alias="from")
    group_by: Name | list[Name]

    @property
    def columns(self) -> list[str]:
        return [self.group_by] if isinstance(self.group_by, str) else self.group_by


class Decisions(StrictInput):
    passed: Name = "approve"
    failed: Name = "hold"
    indeterminate: Name = "hold"

    def of(self, outcome: Outcome) -> str:
        return {"passed": self.passed, "failed": self.failed, "indeterminate": self.indeterminate}[outcome]


class LogicSpec(StrictInput):
    subjects: Subjects | None = None
    key: str | None = _added()
    params: dict[str, Any] = Field(default_factory=dict)
    let: Annotated[dict[str, str], Field(max_length=MAX_CARDS)] = Field(default_factory=dict)
    tables: Annotated[dict[str, TableSpec], Field(max_length=MAX_TABLES)] = _added({})
    cards: Annotated[list[Card], Field(max_length=MAX_CARDS)] = Field(default_factory=list)
    decisions: Decisions = Field(default_factory=Decisions)
    decision: str | None = _added()
    outputs: Annotated[dict[str, str], Field(max_length=MAX_CARDS)] = Field(default_factory=dict)

    @cached_property
    def decided(self) -> tuple[list[str], bool]:
        """The texts that `decision` is written to give, and whether it can give no others."""
        if self.decision is None:
            return [], True
        from decisis.core.content.decisions import decided_texts  # It loads the parser.

        return decided_texts(self.decision, self.let, self.tables, self.params)


class Thresholds(StrictInput):
    auto_execute_above_confidence: Share = Decimal("0.9")
    ceilings: dict[str, Number] = Field(default_factory=dict, exclude_if=lambda ceilings: not ceilings)


class Schedule(StrictInput):
    cron: Name
    timezone: Name = "UTC"


class Triggers(StrictInput):
    api: bool = True
    manual: bool = True
    data_product: bool = Field(default=False, exclude_if=lambda wanted: not wanted)
    schedule: Schedule | None = Field(default=None, exclude_if=lambda schedule: schedule is None)


class External(StrictInput):
    lease_seconds: Annotated[int, Field(ge=1, le=86_400)] = 120
    sla_seconds: Annotated[int, Field(ge=1, le=30 * 86_400)] = 600
    require_evidence: bool = True


class Gate(StrictInput):
    acceptance: bool = False
    max_flipped_share: Share | None = None
    days: Annotated[int, Field(ge=1, le=36_500)] | None = _added()
    second_person: bool = _added(False)


class Surface(StrictInput):
    embed: Literal["link", "iframe"] = "link"
    scopes: list[SurfaceScope] = Field(default=["apps:read"])
    context: list[Name] = Field(default_factory=list)
    url: Address | None = None


class Slot(StrictInput):
    slot: Name
    kind: SourceKind
    description: str | None = None


class Identity(StrictInput):
    publisher: Name
    homepage: Address | None = None
    contact: Name | None = None


class Display(StrictInput):
    icon: Name | None = None
    color: Name | None = None
    category: Name | None = None


def _none_as_null(value: Any) -> Any:
    if value is None or (isinstance(value, str) and value != "none"):
        raise ValueError("should be none, or an object with team and self_approve")
    return None if value == "none" else value


class Content(StrictInput):
    semantics: int | None = None
    mode: Mode = "rules"
    contract: Contract = Field(default_factory=Contract)
    logic: LogicSpec = Field(default_factory=LogicSpec)
    output_contract: dict[str, Any] | None = None
    input_contract: dict[str, Any] | None = None
    thresholds: Thresholds = Field(default_factory=Thresholds)
    fallback: Fallback = "hold"
    triggers: Triggers = Field(default_factory=Triggers)
    external: External = Field(default_factory=External)
    gate: Gate | None = None
    overrides: Annotated[Overrides | None, BeforeValidator(_none_as_null)] = Field(default_factory=Overrides)
    """None where the content says `none`: nobody may override a decision."""
    surface: Surface = Field(default_factory=Surface)
    required_grants: list[Grant] = Field(default_factory=list)
    requires: list[Slot] = Field(default_factory=list)
    subscriptions: list[Name] = Field(default_factory=list)
    subscriptions_endpoint: Address | None = None
    allowed_origins: list[Address] = Field(default_factory=list)
    identity: Identity | None = None
    display: Display | None = None

    def possible_decisions(self) -> list[str]:
        """Those that the content names. There may be others, unless it `names_all_decisions`."""
        named = [card.decision for card in self.logic.cards if card.decision]
        return list(
            dict.fromkeys([*self.logic.decisions.model_dump().values(), *named, *self.logic.decided[0]])
        )

    @property
    def names_all_decisions(self) -> bool:
        return self.logic.decided[1]

    def acts_for(self, outcome: Outcome, decision: str) -> tuple[str, ...]:
        """The acts that a settled subject fires."""
        return tuple(
            act.name
            for act in self.contract.acts
            if act.outcome in (None, outcome) and act.decision in (None, decision)
        )

    def effective_output_contract(self) -> dict[str, Any]:
        if self.output_contract is not None:
            return self.output_contract
        decision = {"enum": self.possible_decisions()} if self.names_all_decisions else {"type": "string"}
        return {"type": "object", "required": ["decision"], "properties": {"decision": decision}}


class Manifest(StrictInput):
    slug: str | None = None
    display_name: str | None = None
    description: str | None = None
    content: dict[str, Any]


_MANIFEST_KEYS = ("slug", "display_name", "description")


def parse_content(document: Any) -> Content:
    """Check a content document's shape and limits."""
    return validate(Content, codec.decode_stored(encode_content(document)), "invalid_content")


def encode_content(document: Any) -> bytes:
    """Content as JSON, once it is known to be within the limits."""
    _require_object(document)
    try:
        codec.check_limits(document)
    except Invalid as refusal:
        path, _, message = refusal.message.partition(": ")
        raise invalid("invalid_content", [Problem(path, message)]) from None
    if len(encoded := codec.encode(document)) <= MAX_CONTENT_BYTES:
        return encoded
    tables = logic.get("tables") if isinstance(logic := document.get("logic"), dict) else None
    if tables and len(encoded) > MAX_BYTES_WITH_TABLES:
        message = f"larger than the limit of {MAX_BYTES_WITH_TABLES // 1024**2} MB for content with tables."
    elif len(encoded) - len(codec.encode(tables) if tables else "") > MAX_CONTENT_BYTES:
        apart = ", apart from its tables" if tables else ""
        message = f"larger than the limit of {MAX_CONTENT_BYTES // 1024} KB{apart}."
    else:
        return encoded
    raise invalid("invalid_content", [Problem("content", message)])


def split_manifest(document: Any) -> Manifest:
    """Part a manifest's names from its content, which is left as it was given."""
    _require_object(document)
    known = [*_MANIFEST_KEYS, *Content.model_fields]
    # A catalog entry shows `endpoints`, which follow from the slug and so are no part of the content.
    document = {key: value for key, value in document.items() if key != "endpoints"}
    if strays := [str(key) for key in document if key not in known]:
        problems = [Problem(key, "unknown key." + suggestion(key, known)) for key in strays[:50]]
        raise invalid("invalid_content", problems)
    names = {key: value for key, value in document.items() if key in _MANIFEST_KEYS}
    content = {key: value for key, value in document.items() if key not in _MANIFEST_KEYS}
    return validate(Manifest, {**names, "content": content}, "invalid_content")


def _require_object(document: Any) -> None:
    if not isinstance(document, dict):
        raise invalid("invalid_content", [Problem("content", "should be an object")])
