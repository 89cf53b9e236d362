from pathlib import Path
from typing import Annotated, Any

import typer

from decisis.core.compiler.logic import compile_content
from decisis.core.refusals import Conflict
from decisis.importers.manifest_yaml import manifest_yaml
from decisis_local.cli import output, terminal
from decisis_local.cli.app_folder import ACCEPTANCE_FILE, TABLES, table_file, table_stem
from decisis_local.cli.loading import load_document
from decisis_local.cli.options import AsJson
from decisis_local.cli.remote import Remote
from decisis_local.cli.remote_tables import pulled_table


def command(
    slug: Annotated[str, typer.Argument(metavar="SLUG", help="The app's slug or id.")],
    folder: Annotated[Path, typer.Argument(metavar="DIR")],
    draft: Annotated[bool, typer.Option("--draft", help="Take the draft, not the active version.")] = False,
    force: Annotated[bool, typer.Option("--force", help="Replace files that differ.")] = False,
    as_json: AsJson = False,
) -> None:
    """Write an app at DECISIS_URL to a folder, with its acceptance set and its reference tables."""
    remote = Remote.from_environment()
    entry, versions = remote.call("GET", "apps", slug), remote.call("GET", "apps", slug, "logic")
    if (chosen := versions["draft"] if draft else versions["active"] or versions["draft"]) is None:
        raise Conflict(
            "no_draft" if draft else "no_content", f"{slug} has no {'draft' if draft else 'content'}."
        )
    content = remote.call("GET", "apps", slug, "versions", chosen["version"])["content"]
    names = {name: entry[name] for name in ("slug", "display_name", "description") if entry.get(name)}
    documents: dict[Path, Any] = {folder / "app.yaml": names | content}
    if saved := remote.call("GET", "apps", slug, "acceptance")["acceptance"]:
        documents[folder / ACCEPTANCE_FILE] = {name: saved[name] for name in ("tolerance", "cases")}
    # A file that says the same stays as it is, with its comments.
    files = {
        path: manifest_yaml(each)
        for path, each in documents.items()
        if not path.exists() or load_document(path) != each
    }
    replaced, warnings = [], []
    for read in compile_content(content).reads.values():
        if read.kind != "reference_table":
            continue
        if (pulled := pulled_table(remote, read)) is None:
            warnings.append(f"There is no reference table '{read.ref}'.")
            continue
        suffix, data, is_exact = pulled
        present = table_file(folder, read)
        path = (present.parent if present else folder / TABLES) / f"{table_stem(read.ref or '')}{suffix}"
        if present is None or present.read_bytes() != data:
            files[path] = data
            replaced += [present] if present and present != path else []
        if not is_exact:
            warnings.append(f"{path} has the table's rows, but not in the kind of file that was uploaded.")
    if (taken := replaced + [path for path in files if path.exists()]) and not force:
        raise Conflict("file_exists", f"{taken[0]} differs. Nothing was written; --force replaces it.")
    for path, data in files.items():
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(data)
    for path in replaced:
        path.unlink()
    if as_json:
        return terminal.print_json(
            {"version": chosen["version"], "files": list(map(str, files)), "warnings": warnings}
        )
    wrote = f"Wrote {', '.join(map(str, files))}." if files else f"{folder} has it already."
    terminal.say(f"{entry['slug']}: version {chosen['version']}. {wrote}")
    return output.print_warnings(warnings)
