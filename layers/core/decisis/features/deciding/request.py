"""A caller's request for a run, as JSON or as a file with its options in the query."""

from collections.abc import Mapping
from dataclasses import replace
from difflib import get_close_matches
from email.message import Message
from itertools import islice
from typing import Annotated, Any

from pydantic import Field, model_validator

from decisis.core.access import Caller
from decisis.core.refusals import Invalid, NotFound
from decisis.core.shapes import StrictInput, validate
from decisis.core.tabular.encodings import Encoding
from decisis.features.apps.versions import VersionNumber
from decisis.features.datasets.files import File
from decisis.features.deciding.edits import Edits
from decisis.features.deciding.intake import Order
from decisis.store.pages import Query
from decisis.store.reader import Reader
from decisis.store.receipts import MAX_IDEMPOTENCY_KEY

IdempotencyKey = Annotated[str, Field(min_length=1, max_length=MAX_IDEMPOTENCY_KEY)]
FileName = Annotated[str, Field(min_length=1, max_length=255)]


class RunRequest(StrictInput):
    input: dict[str, Any] = Field(default_factory=dict)
    upload_id: str | None = None
    dry_run: bool = False
    idempotency_key: IdempotencyKey | None = None
    version: VersionNumber | None = None
    file_name: FileName | None = None
    encoding: Encoding | None = None
    content: dict[str, Any] | None = None
    """For a dry run of edits that are not saved. It takes the configure tier."""

    @model_validator(mode="before")
    @classmethod
    def _has_its_input_wrapped(cls, body: Any) -> Any:
        """A key that is nearly one of ours is a misspelling, and is refused as that."""
        if isinstance(body, list):
            raise ValueError('should be an object. Rows go inside `input`: {"input": {"READ": [...]}}.')
        if isinstance(body, dict) and "input" not in body:
            for key in islice(body, 50):
                if not get_close_matches(key[:100].casefold(), cls.model_fields, cutoff=0.8):
                    example = f'{{"input": {{"{key[:100]}": ...}}}}'
                    raise ValueError(f"has no `input`. Put the values to decide inside it: {example}.")
        return body


class RunOptions(Query):
    dry_run: bool | None = None
    idempotency_key: IdempotencyKey | None = None
    version: VersionNumber | None = None
    file_name: FileName | None = None
    encoding: Encoding | None = None
    """The code page of a file that is neither Unicode nor Windows-1252. It goes before the read's."""


def order_of(
    reader: Reader, caller: Caller, body: RunRequest | File, query: RunOptions, headers: Mapping[str, str]
) -> Order:
    file, request = (body, RunRequest()) if isinstance(body, File) else (None, body)
    stated = request.model_dump(include=set(RunOptions.model_fields), exclude_unset=True, exclude_none=True)
    for name, value in [
        *query.model_dump(exclude_none=True).items(),
        ("idempotency_key", headers.get("idempotency-key")),
    ]:
        if value is not None and stated.setdefault(name, value) != value:
            raise Invalid("invalid_request", f"{name}: is given twice, with different values.")
    options = validate(RunOptions, stated)
    if request.content is not None and (not options.dry_run or options.version):
        raise Invalid("invalid_request", "content: is for a dry run that names no version.")
    try:
        file = File.uploaded(reader, request.upload_id) if request.upload_id else file
    except NotFound:
        if options.idempotency_key is None:  # With one it may repeat a run that discarded the upload.
            raise
    return Order(
        trigger="manual" if caller.in_person else "api",
        actor=caller.actor,
        input=request.input,
        file=file and replace(file, encoding=options.encoding),
        upload_id=request.upload_id,
        file_name=options.file_name or (_file_name(headers) if file else None),
        dry_run=bool(options.dry_run),
        version=options.version,
        idempotency_key=options.idempotency_key,
        edits=None if request.content is None else Edits(request.content, caller),
    )


def _file_name(headers: Mapping[str, str]) -> str | None:
    message = Message()
    message["content-disposition"] = headers.get("content-disposition", "")
    return (message.get_filename() or "")[:255] or None
