"""Having the model write `require` for pending cards. Only an expression that compiles reaches the draft."""

import time
from functools import partial
from typing import Annotated, Any

from pydantic import Field

from decisis.core.access import Caller
from decisis.core.compiler.logic import Logic, compile_content
from decisis.core.content.models import MAX_CARDS, Card
from decisis.core.refusals import Conflict, Invalid, Unavailable
from decisis.core.shapes import Shape, StrictInput
from decisis.features.apps.catalog import load_app
from decisis.features.apps.models import App
from decisis.features.apps.versions import logic_of, working_version
from decisis.features.lifecycle.cards import with_card
from decisis.features.lifecycle.drafts import save_draft
from decisis.features.lifecycle.logic_view import BothLogics, both_logics
from decisis.outbound import model
from decisis.parallel import in_parallel
from decisis.store.scope import Scope, until_uncontended

_SECONDS = 22
"""For all cards together, which leaves time to save within the gateway's 29 s."""
_TRIES = 2
_EXAMPLES = 10

_INSTRUCTIONS = """You write `require` for a policy card: one CEL expression that is true when the \
subject is in order under the card's `sentence`, and false when the card should stop it.
Use only the given `names`. `row.x` is a field of the subject, and `rows` is the list of its rows.
Operators: == != < <= > >= + - * / && || ! in ?:
Functions: has(row.x), size, abs, round, sum, min, max, distinct, date('2027-01-31'), duration('24h'), \
similar(a, b, 0.9), s.contains(t), s.startsWith(t), s.matches(re), xs.all(x, test), xs.exists(x, test), \
xs.map(x, value), xs.filter(x, test).
"Hold any order above 50" becomes: row.amount <= 50
`guidance` holds the author's hints. If `refused` is there, mend that attempt."""


class CompileRequest(StrictInput):
    card_ids: Annotated[list[str], Field(min_length=1, max_length=MAX_CARDS)] | None = None
    guidance: Annotated[str, Field(max_length=4000)] | None = None


class Written(StrictInput):
    require: str


class Uncompiled(Shape):
    card_id: str
    message: str


class Compilation(BothLogics):
    compiled: list[str]
    uncompiled: list[Uncompiled]


def compile_cards(scope: Scope, author: Caller, app: App, request: CompileRequest) -> Compilation:
    app.require_editable()
    if not model.configured():
        raise Conflict(
            "model_not_configured", "No model is set. Write `require` by hand, or set DECISIS_MODEL."
        )
    logic = logic_of(scope, working_version(app))
    cards = _pending(logic, request.card_ids)
    write = partial(_write, logic, request.guidance, time.monotonic() + _SECONDS)
    written = list(zip(cards, in_parallel(write, cards), strict=True))
    if written and all(isinstance(answer, model.ModelFailed) for _, answer in written):
        raise Unavailable("model_failed", str(written[0][1]))
    return until_uncontended(partial(_save, scope, author, app.id, written))


def _pending(logic: Logic, card_ids: list[str] | None) -> list[Card]:
    pending = {card.id: card for card in logic.content.logic.cards if card.state == "pending"}
    for at, card_id in enumerate(card_ids or ()):
        if card_id not in pending:
            raise Invalid("invalid_request", f"card_ids[{at}]: '{card_id[:200]}' is not a pending card.")
    return [card for card in pending.values() if card_ids is None or card.id in card_ids]


def _write(logic: Logic, guidance: str | None, deadline: float, card: Card) -> str | Exception:
    """The expression, or why there is none."""
    if not card.sentence.strip():
        return Invalid("invalid_content", "The card has no sentence.")
    data = _setting(logic) | {"guidance": guidance, "when": card.when, "sentence": card.sentence}
    failure: Exception = model.ModelFailed("There was no time left for this card. Ask again.")
    for _ in range(_TRIES):
        if (seconds := round(deadline - time.monotonic(), 1)) < 1:
            break
        try:
            require = model.ask(_INSTRUCTIONS, data, Written, seconds=seconds).require
        except model.ModelFailed as silence:
            return failure if "refused" in data else silence
        try:
            _completed(logic, card, require)
        except Invalid as refusal:
            failure, data["refused"] = refusal, {"require": require[:4000], "error": refusal.message}
        else:
            return require
    return failure


def _setting(logic: Logic) -> dict[str, Any]:
    spec = logic.content.logic
    names = [
        *(["row", "rows", "subject_key"] if logic.batch else []),
        "input",
        "now",
        *logic.reads,
        *spec.let,
    ]
    return {
        "names": [*names, *(f"params.{name}" for name in spec.params)],
        "rows_come_from": spec.subjects and spec.subjects.read,
        "fields": [use.model_dump(exclude={"cards"}) for use in logic.fields_used()],
        "input_contract": logic.content.input_contract,
        "params": spec.params,
        "let": spec.let,
        "examples": [
            each.card.model_dump(include={"sentence", "require"}) for each in logic.cards[:_EXAMPLES]
        ],
    }


def _completed(logic: Logic, card: Card, require: str) -> Logic:
    if card not in logic.content.logic.cards:
        raise Invalid("invalid_content", "The card was edited while the model wrote.")
    completed = compile_content(with_card(logic.document, card.model_copy(update={"require": require})))
    if not next(each for each in completed.cards if each.id == card.id).require.names - {"params"}:
        raise Invalid(
            "invalid_content", "The expression reads no data, so it would decide all subjects alike."
        )
    for other in logic.cards:
        if (other.card.when, other.card.require) == (card.when, require.strip()):
            raise Invalid("invalid_content", f"The expression only repeats the card '{other.id}'.")
    return completed


def _save(
    scope: Scope, author: Caller, app_id: str, written: list[tuple[Card, str | Exception]]
) -> Compilation:
    """Onto the draft as it is now, so that an edit made meanwhile is kept."""
    app = load_app(scope, app_id)
    logic = logic_of(scope, working_version(app))
    problems = {card.id: str(answer) for card, answer in written if not isinstance(answer, str)}
    for card, answer in written:
        try:
            logic = _completed(logic, card, answer) if isinstance(answer, str) else logic
        except Invalid as refusal:
            problems[card.id] = refusal.message
    if compiled := [card.id for card, _ in written if card.id not in problems]:
        save_draft(scope, author, app, logic.document)
    uncompiled = [Uncompiled(card_id=card_id, message=message) for card_id, message in problems.items()]
    return Compilation(**dict(both_logics(scope, app)), compiled=compiled, uncompiled=uncompiled)
