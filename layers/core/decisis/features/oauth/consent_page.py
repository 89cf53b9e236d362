"""The page on which a person allows or denies a client."""

from collections.abc import Mapping
from dataclasses import dataclass
from html import escape
from urllib.parse import SplitResult

from decisis.features.access.people import Seat
from decisis.features.oauth import scopes
from decisis.features.oauth.messages import Answer
from decisis.features.oauth.page import hidden_fields, page


@dataclass(frozen=True)
class Question:
    client_name: str
    returns_to: SplitResult
    person: str
    scopes: list[str]
    seats: Mapping[str, Seat]
    fields: Mapping[str, str]


def consent_page(question: Question) -> Answer:
    target = question.returns_to
    destination = target.netloc if target.scheme in ("http", "https") else target.scheme
    rights = "".join(f"<li>{scopes.MEANINGS[scope]} <code>{scope}</code></li>" for scope in question.scopes)
    markup = (
        f"<p>You are signed in as <b>{escape(question.person)}</b>. This client asks to:</p><ul>{rights}</ul>"
        "<p>It can never do more than your role allows.</p>"
        f"<p>The client chose its own name. Your answer goes to <b>{escape(destination)}</b>.</p>"
        f'<form method="post" action="/oauth/authorize">{hidden_fields(question.fields)}'
        f"{_workspace_choice(question.seats)}{_buttons(question.scopes)}</form>"
    )
    # Browsers hold every redirect that follows a form to form-action, the client's own included.
    form_action = f"'self' https: {target.scheme}:"
    return page(f"Allow {question.client_name} to use Decisis?", markup, form_action=form_action)


def _workspace_choice(seats: Mapping[str, Seat]) -> str:
    options = "".join(
        f'<option value="{id}">{escape(seat.workspace_name)} ({seat.role.replace("_", " ")})</option>'
        for id, seat in sorted(seats.items())
    )
    return f'<label>Workspace<select name="workspace_id">{options}</select></label>'


def _buttons(asked: list[str]) -> str:
    partly = '<button name="decision" value="allow_without_decide">Allow, but not deciding</button>'
    return (
        '<button name="decision" value="allow" class="main">Allow</button>'
        + (partly if scopes.DECIDE in asked and len(asked) > 1 else "")
        + '<button name="decision" value="deny">Deny</button>'
    )
