"""Connected PostgreSQL databases. The password is stored encrypted and never shown again."""

from typing import Annotated, Literal

from pydantic import Field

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


class ConnectionView(Shape):
    id: str
    name: str
    type: str
    host: str
    port: int
    database: str
    user: str
    tls: bool
    created_at: str


class Connection(NamedSource, ConnectionView):
    encrypted_password: str

    @property
    def view(self) -> ConnectionView:
        return ConnectionView.model_validate(self.model_dump())


def create_connection(scope: Scope, given: NewConnection) -> Connection:
    connection = Connection(
        kind="database",
        id=clock.new_id(),
        created_at=clock.now(),
        encrypted_password=backend().keys.encrypt(scope.workspace_id, given.password),
        **given.model_dump(exclude={"password"}),
    )
    scope.commit(*added(scope, connection))
    return connection
