from typing import Annotated, Any

import typer

from decisis.core.content.models import split_manifest
from decisis.core.refusals import Invalid, Refusal
from decisis_local.cli import output, terminal, waiting
from decisis_local.cli.app_folder import acceptance_file
from decisis_local.cli.loading import load_acceptance, load_logic, load_manifest
from decisis_local.cli.options import AppPath, AsJson
from decisis_local.cli.remote import Remote
from decisis_local.cli.remote_tables import table_updates


def command(
    app: AppPath,
    publish: Annotated[bool, typer.Option("--publish", help="Publish the draft.")] = False,
    enable: Annotated[bool, typer.Option("--enable", help="Enable the app.")] = False,
    as_json: AsJson = False,
) -> None:
    """Save a manifest as its app's draft, at DECISIS_URL with DECISIS_API_KEY.

    A folder also sends its acceptance set and the reference tables that the app names.
    """
    logic, document = load_logic(app), load_manifest(app)
    if (slug := split_manifest(document).slug) is None:
        raise Invalid("invalid_content", f"{app}: slug: a manifest needs one to be pushed.")
    expected = load_acceptance(path) if (path := acceptance_file(app)) else None
    remote = Remote.from_environment()
    updates = table_updates(remote, app, logic, slug if publish else None)
    entry = _entry(remote, slug, document)
    tables = [update.save(remote) for update in updates]
    if expected:
        remote.call("PUT", "apps", slug, "acceptance", body=expected.model_dump())
    discarded = None
    if entry["content_hash"] == logic.content_hash:
        discarded = _discard_draft(remote, slug)
        version = remote.call("GET", "apps", slug, "versions", entry["version"])
        if names := {name: document[name] for name in ("display_name", "description") if name in document}:
            remote.call("PATCH", "apps", slug, "presentation", body=names)
    else:
        # A manifest is the whole truth, while the API keeps the app's mode where content names none.
        if entry["mode"] != logic.content.mode:
            document["mode"] = logic.content.mode
        version = remote.call("PATCH", "apps", slug, body={"content": document})
        if publish:
            version = waiting.publish(remote, slug, version["version"])
    enabled = remote.call("POST", "apps", slug, "enable")["enabled"] if enable else entry["enabled"]
    pushed = {"id": entry["id"], "slug": slug, "enabled": enabled, "warnings": version.get("warnings", [])}
    pushed |= {name: version[name] for name in ("version", "status", "content_hash")}
    pushed["discarded_draft"] = discarded
    pushed["tables"] = [{name: table[name] for name in ("name", "version")} for table in tables]
    pushed["cases"] = len(expected.cases) if expected else None
    pushed["warnings"] += [warning for table in tables for warning in table["warnings"]]
    if as_json:
        return output.print_json(pushed)
    state = "enabled" if enabled else "disabled"
    terminal.say(f"{slug}: version {version['version']} ({version['status']}). The app is {state}.")
    for table in tables:
        terminal.say(f"The table '{table['name']}' is now at version {table['version']}.")
    if discarded:
        terminal.say(f"The file is the active version, so the draft, version {discarded}, was discarded.")
    return output.print_warnings(pushed["warnings"])


def _discard_draft(remote: Remote, slug: str) -> int | None:
    if (draft := remote.call("GET", "apps", slug, "logic")["draft"]) is None:
        return None
    remote.call("DELETE", "apps", slug, "draft")
    return int(draft["version"])


def _entry(remote: Remote, slug: str, document: dict[str, Any]) -> Any:
    """The app, which is created if it does not exist."""
    try:
        return remote.call("GET", "apps", slug)
    except Refusal as refusal:
        if refusal.reason != "not_found":
            raise
    return remote.call(
        "POST", "apps", body={"slug": slug, "display_name": document.get("display_name", slug)}
    )
