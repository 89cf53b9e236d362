"""Read rows from PostgreSQL.

The query becomes a cursor, which the server accepts for nothing but one SELECT, in a read-only transaction
that is never committed. The server writes each row as JSON, so its cells read like any other JSON input.
"""

import socket
import struct
from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any

from pg8000.native import Connection, DatabaseError, InterfaceError, to_statement

from decisis.core import codec
from decisis.core.refusals import Invalid, Refusal
from decisis.core.tabular.table import MAX_ROWS, Table
from decisis.outbound.connection import connected, secured
from decisis.outbound.guard import Unreachable

QUERY_SECONDS = 20.0
MAX_BYTES = 100_000_000
_CONNECTING_SECONDS = 4.0
_ROWS_AT_ONCE = 50_000

_TLS_REQUEST = struct.pack("!ii", 8, 80877103)


@dataclass(frozen=True)
class Database:
    host: str
    port: int
    database: str
    user: str
    password: str = field(repr=False)
    tls: bool = True
    ca_certificate: str | None = field(default=None, repr=False)


def select(database: Database, query: str, parameters: Mapping[str, Any]) -> Table:
    """Run one SELECT with its `:name` parameters bound. Raises `Invalid`, reason `source_unreadable`."""
    try:
        statement, values = _bound(query, parameters)
        with (
            connected(database.host, database.port, QUERY_SECONDS + _CONNECTING_SECONDS) as plain,
            _signed_in(plain, database) as connection,
        ):
            names, rows = _fetch(connection, statement, values)
        return _table(names, rows)
    except (Unreachable, Refusal) as error:
        cause = error.message
    except DatabaseError as error:
        cause = _explained(error.args[0])
    except InterfaceError as error:
        cause = f"The database could not be read: {error}"
    except (KeyError, ValueError, struct.error):  # What the driver raises on bytes of another protocol.
        cause = f"{database.host}:{database.port} does not answer like PostgreSQL."
    raise Invalid("source_unreadable", cause)


class _MeteredSocket:
    """All that the driver needs of a socket. It refuses a message past the limit before reading it."""

    def __init__(self, wire: socket.socket) -> None:
        self._wire = wire
        self._file = wire.makefile("rwb")
        self._left = MAX_BYTES
        self.write, self.flush = self._file.write, self._file.flush

    def makefile(self, mode: str) -> "_MeteredSocket":
        return self

    def read(self, size: int) -> bytes:
        self._left -= size
        if self._left < 0:
            raise Unreachable(f"The database's answer is past the limit of {MAX_BYTES // 1_000_000} MB.")
        return self._file.read(size)

    def close(self) -> None:
        with self._wire:
            self._file.close()


def _bound(query: str, parameters: Mapping[str, Any]) -> tuple[str, tuple[Any, ...]]:
    if "\0" in query:
        raise Unreachable("The query holds a NUL character.")
    statement, values_of = to_statement(query.rstrip("; \t\r\n"))
    return statement, values_of(parameters)


def _signed_in(wire: socket.socket, database: Database) -> Connection:
    if database.tls:
        wire.sendall(_TLS_REQUEST)
        if wire.recv(1) != b"S":
            raise Unreachable(f"{database.host} does not offer TLS, which this connection requires.")
        wire = secured(wire, database.host, database.ca_certificate)
    connection = Connection(
        database.user,
        database=database.database,
        password=database.password,
        sock=_MeteredSocket(wire),
        ssl_context=False,
        application_name="decisis",
        startup_params={"client_encoding": "UTF8"},
    )
    connection.register_out_adapter(dict, lambda value: codec.encode(value).decode())
    return connection


def _fetch(connection: Connection, statement: str, values: tuple[Any, ...]) -> tuple[list[str], list[str]]:
    connection.run(
        f"BEGIN READ ONLY; SET LOCAL statement_timeout = {int(QUERY_SECONDS * 1000)};"
        "SET LOCAL TimeZone = 'UTC'; SET LOCAL IntervalStyle = 'iso_8601';"
        "SET LOCAL extra_float_digits = 3; SET LOCAL cursor_tuple_fraction = 1"
    )
    # Declared alone first: that proves it one whole statement, and gives its columns without running it.
    connection.execute_unnamed(f"DECLARE alone NO SCROLL CURSOR FOR {statement}", values)
    connection.run("FETCH 0 FROM alone")
    names = [column["name"] for column in connection.columns or []]
    if repeated := [name for name, count in Counter(names).items() if count > 1]:
        raise Unreachable(f"The query gives two columns named '{repeated[0]}'. Name them apart with AS.")
    as_json = f"SELECT pg_catalog.row_to_json(found.*)::text FROM ({statement}\n) AS found"
    connection.execute_unnamed(f"DECLARE as_json NO SCROLL CURSOR FOR {as_json}", values)
    return names, [row for (row,) in connection.run(f"FETCH {MAX_ROWS + 1} FROM as_json")]


def _table(names: list[str], rows: list[str]) -> Table:
    if len(rows) > MAX_ROWS:
        raise Unreachable(f"The query gives more than the limit of {MAX_ROWS:,} rows.")
    columns: dict[str, list[Any]] = {name: [] for name in names}
    for start in range(0, len(rows), _ROWS_AT_ONCE):
        batch = codec.decode(f"[{','.join(rows[start : start + _ROWS_AT_ONCE])}]".encode(), "A row")
        for name, column in columns.items():
            column.extend(row[name] for row in batch)
    return Table.of_columns(columns, len(rows), "json")


def _explained(error: Mapping[str, str]) -> str:
    code, message = error.get("C", ""), error.get("M", "")[:500]
    if code == "28P01":
        return "The database refused the user name or the password."
    if code == "57014":
        return f"The query was cancelled, or ran past the limit of {QUERY_SECONDS:g} s."
    hint = " A read is one SELECT that changes nothing." if code in ("42601", "0A000", "25006") else ""
    return f"The database said: {message} ({code}).{hint}"
