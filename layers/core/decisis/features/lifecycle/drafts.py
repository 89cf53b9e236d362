"""Creating an app and replacing its one draft. Only content that compiles is saved."""

from typing import Any

from decisis import clock
from decisis.core.access import Caller
from decisis.core.compiler.logic import Logic, compile_content
from decisis.core.content.models import Content, Mode, split_manifest
from decisis.core.refusals import Conflict, Invalid
from decisis.core.shapes import Shape, StrictInput, validate
from decisis.features.apps.catalog import saved
from decisis.features.apps.models import App, Version, VersionStatus
from decisis.features.apps.naming import Description, DisplayName, check_slug
from decisis.features.apps.summary import summary_of
from decisis.features.apps.versions import SavedVersion, load_version
from decisis.features.reads.grants import check_sources, missing_sources
from decisis.store.reader import Reader
from decisis.store.records import Remove
from decisis.store.scope import Scope


class NewApp(StrictInput):
    slug: str
    display_name: DisplayName
    mode: Mode | None = None
    description: Description | None = None
    content: dict[str, Any] | None = None


class Names(Shape):
    """What a manifest may say beside its content."""

    slug: str | None = None
    display_name: DisplayName | None = None
    description: Description | None = None


def read_manifest(document: Any) -> tuple[Names, Logic]:
    manifest = split_manifest(document)
    names = validate(Names, manifest.model_dump(exclude={"content"}), "invalid_content")
    if names.slug is not None:
        check_slug(names.slug)
    return names, compile_content(manifest.content)


def new_app(slug: str, display_name: str, description: str | None, content: Content) -> App:
    check_slug(slug)
    now = clock.now()
    names = {"slug": slug, "display_name": display_name, "description": description}
    return App.model_validate(
        names
        | {
            "id": clock.new_id(),
            "created_at": now,
            "updated_at": now,
            "summary": summary_of(content),
            "subjects_indexed": True,
        }
    )


def create_app(scope: Scope, author: Caller, given: NewApp) -> App:
    document = given.content or {}
    if given.mode and document.get("mode", given.mode) != given.mode:
        raise Invalid(
            "invalid_content", f"mode: is '{given.mode}' here and '{document['mode']}' in the content."
        )
    _, logic = read_manifest(_in_mode(document, given.mode))
    app = new_app(given.slug, given.display_name, given.description, logic.content)
    draft = None if given.content is None else drafted(scope, author, app, logic)[0]
    scope.commit(draft, *saved(scope, app))
    return app


def save_draft(
    scope: Scope, author: Caller, app: App, document: dict[str, Any], if_match: str | None = None
) -> SavedVersion:
    """Content that names no mode keeps the app's, so that no edit changes who decides unasked."""
    require_unchanged(app, if_match)
    names, logic = read_manifest(_in_mode(document, working_document(scope, app).get("mode")))
    if names.slug not in (None, app.slug) and app.active:
        raise Conflict("slug_fixed", f"slug: has been '{app.slug}' since the first publish, and stays so.")
    for name, value in names.model_dump(exclude_none=True).items():
        setattr(app, name, value)
    version, warnings = drafted(scope, author, app, logic)
    scope.commit(version, *saved(scope, app))
    return SavedVersion.warning(version, warnings).model_copy(update={"table_findings": logic.table_findings})


def drafted(scope: Scope, author: Caller, app: App, logic: Logic) -> tuple[Version, list[str]]:
    """Make the logic the app's draft. The caller commits the version together with the app."""
    app.require_editable()
    granted_reads = check_sources(scope, author, app, logic.content)
    version = load_version(scope, app, app.draft.version) if app.draft else next_version(app, "draft", logic)
    if version.edited_by is None or version.content_hash != logic.content_hash:
        version.edited_by = author.user_id or author.id
    version.content_hash, version.semantics = scope.store_document(logic.document), logic.semantics
    version.granted_reads = granted_reads
    app.draft = version.ref
    if app.active is None:
        app.summary = summary_of(logic.content)
    return version, [*logic.warnings, *missing_sources(scope, app, logic.content)]


def discard_draft(scope: Scope, app: App, if_match: str | None) -> Version:
    """Its number is not used again, since dry runs name it."""
    app.require_editable()
    if app.draft is None:
        raise Conflict("no_draft", "This app has no draft to discard.")
    require_unchanged(app, if_match)
    version, app.draft = load_version(scope, app, app.draft.version), None
    if app.active is None:
        app.summary = summary_of(Content(mode=app.summary.mode))
    scope.commit(Remove(version), *saved(scope, app))
    return version


def next_version(app: App, status: VersionStatus, logic: Logic) -> Version:
    app.last_version += 1
    return Version(
        id=clock.new_id(),
        app_id=app.id,
        version=app.last_version,
        status=status,
        content_hash=logic.content_hash,
        semantics=logic.semantics,
        created_at=clock.now(),
    )


def working_document(reader: Reader, app: App) -> dict[str, Any]:
    """What an edit of one part starts from."""
    if version := app.draft or app.active:
        return dict(reader.document(version.content_hash))
    return _in_mode({}, app.summary.mode)


def _in_mode(document: dict[str, Any], mode: str | None) -> dict[str, Any]:
    """The default is never written in, which would change the content's hash."""
    return document if mode in (None, "rules") else {"mode": mode} | document


def require_unchanged(app: App, if_match: str | None) -> None:
    """`If-Match` holds the hash of the content that its sender last saw."""
    current = app.draft or app.active
    offered = {tag.strip().removeprefix("W/").strip('"') for tag in (if_match or "*").split(",")}
    if "*" not in offered and (current is None or current.content_hash not in offered):
        message = "The draft has changed since you read it."
        raise Conflict("draft_changed", message, content_hash=current and current.content_hash)
