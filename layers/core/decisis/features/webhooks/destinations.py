"""A Delivery destination: where bindings send. Its headers often hold a token, so they are secret too."""

import re
from typing import Annotated, Literal

from pydantic import AfterValidator, Field

from decisis import clock
from decisis.core import codec
from decisis.core.refusals import Invalid
from decisis.core.shapes import Shape, StrictInput
from decisis.features.webhooks.signing import Secret, new_secret
from decisis.features.webhooks.subscriber import require_room
from decisis.outbound.guard import Url, check_url
from decisis.ports.keys import MAX_SECRET_BYTES
from decisis.store import keys
from decisis.store.backend import backend
from decisis.store.reader import Reader
from decisis.store.receipts import Once
from decisis.store.records import Record
from decisis.store.scope import Scope

DESTINATIONS = keys.subscribers("destination")
MAX_HEADERS = 20

_HEADER_NAME = re.compile(r"[A-Za-z0-9!#$%&'*+.^_`|~-]+")
_SET_BY_THE_SENDER = re.compile(
    r"host|connection|expect|upgrade|te|trailer|(transfer|accept)-encoding|(content|x-talonic)-.*",
    re.IGNORECASE,
)


def _sendable(headers: dict[str, str]) -> dict[str, str]:
    if len(headers) > MAX_HEADERS or len(codec.encode(headers)) > MAX_SECRET_BYTES:
        raise ValueError(f"past the limit of {MAX_HEADERS} headers or {MAX_SECRET_BYTES:,} bytes")
    for name, value in headers.items():
        if not _HEADER_NAME.fullmatch(name):
            raise ValueError(f"{name[:60]!r} is not a header's name")
        if _SET_BY_THE_SENDER.fullmatch(name):
            raise ValueError(f"{name} is set by Decisis")
        if not (value.isascii() and value.isprintable()):
            raise ValueError(f"the value of {name} should be printable ASCII")
    return headers


Name = Annotated[str, Field(min_length=1, max_length=200)]


class GivenConfig(StrictInput):
    url: str
    headers: Annotated[dict[str, str], AfterValidator(_sendable)] | None = None


class NewDestination(StrictInput):
    name: Name
    type: Literal["webhook"]
    config: GivenConfig
    signing_secret: Secret | None = None


class DestinationEdit(StrictInput):
    name: Name | None = None
    type: Literal["webhook"] | None = None
    config: GivenConfig | None = None
    signing_secret: Secret | None = None


class ShownConfig(Shape):
    url: str


class DestinationView(Shape):
    id: str
    name: str
    type: str
    config: ShownConfig
    header_names: list[str] = Field(default_factory=list)
    created_at: str
    updated_at: str


class CreatedDestination(DestinationView):
    signing_secret: str | None = Field(default=None, exclude_if=lambda secret: secret is None)
    """Only when Decisis made it, and only in this answer."""


class Destination(Record, DestinationView):
    kind: str = "destination"
    encrypted_secret: str
    encrypted_headers: str | None = None

    def key(self) -> keys.Key:
        return DESTINATIONS.at(self.id)

    def view(self) -> DestinationView:
        return DestinationView.model_validate(self.model_dump())

    def headers(self, workspace_id: str) -> dict[str, str]:
        if not self.encrypted_headers:
            return {}
        return dict(codec.decode_stored(backend().keys.decrypt(workspace_id, self.encrypted_headers)))

    def set_headers(self, workspace_id: str, headers: dict[str, str]) -> None:
        self.header_names = list(headers)
        self.encrypted_headers = (
            backend().keys.encrypt(workspace_id, codec.encode(headers).decode()) if headers else None
        )


def load_destination(reader: Reader, destination_id: str) -> Destination:
    return reader.require(Destination, DESTINATIONS.at(destination_id), "destination")


def create_destination(scope: Scope, given: NewDestination, once: Once) -> CreatedDestination:
    check_url(given.config.url, "config.url")
    require_room(scope, "destination")
    secret, now = given.signing_secret or new_secret(), clock.now()
    destination = Destination(
        id=clock.new_id(),
        name=given.name,
        type=given.type,
        config=ShownConfig(url=given.config.url),
        created_at=now,
        updated_at=now,
        encrypted_secret=backend().keys.encrypt(scope.workspace_id, secret),
    )
    destination.set_headers(scope.workspace_id, given.config.headers or {})
    scope.commit(destination, once.receipt(destination.view()))
    shown_once = None if given.signing_secret else secret
    return CreatedDestination(**destination.view().model_dump(), signing_secret=shown_once)


def edit_destination(scope: Scope, destination: Destination, edit: DestinationEdit) -> None:
    if edit.config:
        _configure(scope.workspace_id, destination, edit.config)
    if edit.signing_secret:
        destination.encrypted_secret = backend().keys.encrypt(scope.workspace_id, edit.signing_secret)
    destination.name = edit.name or destination.name
    destination.updated_at = clock.now()
    scope.commit(destination)


def _configure(workspace_id: str, destination: Destination, config: GivenConfig) -> None:
    check_url(config.url, "config.url")
    if config.headers is not None:
        destination.set_headers(workspace_id, config.headers)
    elif destination.header_names and _origin(config.url) != _origin(destination.config.url):
        # Otherwise a changed URL would be a way to read the headers back.
        raise Invalid("invalid_request", "config.headers: give them again, or {}, when the host changes.")
    destination.config = ShownConfig(url=config.url)


def _origin(url: str) -> tuple[bool, str, int]:
    parsed = Url.parse(url)
    return parsed.tls, parsed.host, parsed.port
