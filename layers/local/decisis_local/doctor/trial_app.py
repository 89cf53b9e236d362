"""The small app that the checks use. It has no acts and opens no reviews."""

from typing import Any

from decisis.core.refusals import Conflict, Refusal
from decisis_local.cli.remote import Remote

SLUG = "decisis-doctor"
_DESCRIPTION = "Made by `decisis doctor` to try this installation. It may be deleted."
_INVOICES = {"A": "40.10", "B": "100.00", "C": "100.01"}


def content(limit: int, *more_cards: dict[str, str]) -> dict[str, Any]:
    read = {"name": "lines", "kind": "input", "fields": {"invoice": "text", "amount": "number"}}
    card = {"id": "limit", "sentence": "Hold any invoice above the limit.", "require": f"total <= {limit}"}
    logic = {
        "subjects": {"from": "lines", "group_by": "invoice"},
        "let": {"total": "sum(rows.map(r, r.amount))"},
        "cards": [card, *more_cards],
    }
    return {"contract": {"reads": [read]}, "logic": logic}


def lines(free_lines: int = 0) -> list[dict[str, str]]:
    """Three invoices, of which only C is above 100."""
    priced = [{"invoice": invoice, "amount": amount} for invoice, amount in _INVOICES.items()]
    return priced + [{"invoice": "A", "amount": "0"}] * free_lines


def csv_file() -> bytes:
    return "".join(f"{key},{amount}\n" for key, amount in {"invoice": "amount", **_INVOICES}.items()).encode()


def find_or_create(remote: Remote) -> Any:
    """An earlier check may have left it: only an owner can delete an app."""
    for app in remote.call("GET", "apps")["apps"]:
        if app["slug"] == SLUG:
            if remote.call("GET", "apps", SLUG)["description"] != _DESCRIPTION:
                raise Conflict("slug_taken", f"The app {SLUG} is not the doctor's, so it is left alone.")
            return app
    named = {"slug": SLUG, "display_name": "Installation check", "description": _DESCRIPTION}
    return remote.call("POST", "apps", body=named | {"mode": "rules"})


def go_live(remote: Remote, app_id: str) -> None:
    remote.call("PATCH", "apps", app_id, body={"content": content(100)})
    draft = remote.call("GET", "apps", app_id, "logic")["draft"]
    remote.call("POST", "apps", app_id, "versions", draft["version"], "publish")
    remote.call("POST", "apps", app_id, "enable")


def put_away(remote: Remote, app_id: str) -> str:
    """Says what is left."""
    remote.call("POST", "apps", app_id, "disable")
    try:
        remote.call("PUT", "apps", app_id, "retention", body={"days": 1})
    except Refusal as refusal:
        if refusal.reason != "owner_required":
            raise
        return f"The app {SLUG} is disabled, and the next check uses it again. An owner can delete it."
    remote.call("DELETE", "apps", app_id)
    return f"The app {SLUG} is deleted, and its runs are pruned after a day."
