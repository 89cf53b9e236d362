"""Connected PostgreSQL databases. The password is stored encrypted and never shown again."""

from typing import Annotated, Literal

from pydantic import Field, ValidationInfo, field_validator

from decisis import clock
from decisis.core.shapes import Shape, StrictInput
from decisis.features.datasets.models import NamedSource, SourceName, added
from decisis.store.backend import backend
from decisis.store.scope import Scope

Word = Annotated[str, Field(pattern=r"^[^\x00]{1,255}$")]


class NewConnection(StrictInput):
    name: SourceName
    type: Literal["postgresql"] = "postgresql"
    host: Word
    port: Annotated[int, Field(ge=1, le=65535)] = 5432
    database: Word
    user: Word
    password: Word
    tls: bool = True
    ca_certificate: Annotated[str, Field(max_length=300_000)] | None = None
    """In PEM form: the authorities to trust for this database, in place of the system's."""

    @field_validator("ca_certificate")
    @classmethod
    def _is_usable(cls, certificates: str | None, info: ValidationInfo) -> str | None:
        from decisis.outbound.connection import trusting  # Most functions that load this module need no TLS.

        if certificates is not None:
            if info.data.get("tls") is False:
                raise ValueError("has no use while tls is false")
            trusting(certificates)
        return certificates


class ConnectionView(Shape):
    id: str
    name: str
    type: str
    host: str
    port: int
    database: str
    user: str
    tls: bool
    has_ca_certificate: bool = False
    created_at: str


class Connection(NamedSource, ConnectionView):
    encrypted_password: str
    ca_certificate: str | None = None

    @property
    def view(self) -> ConnectionView:
        return ConnectionView.model_validate(self.model_dump())


def create_connection(scope: Scope, given: NewConnection) -> Connection:
    connection = Connection(
        kind="database",
        id=clock.new_id(),
        created_at=clock.now(),
        encrypted_password=backend().keys.encrypt(scope.workspace_id, given.password),
        has_ca_certificate=given.ca_certificate is not None,
        **given.model_dump(exclude={"password"}),
    )
    scope.commit(*added(scope, connection))
    return connection
