"""A DuckDB in memory that may spill to a folder, and reaches for nothing else."""

from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import duckdb

_MEMORY = "400MB"
_THREADS = 2


class Database:
    def __init__(self, connection: duckdb.DuckDBPyConnection, folder: Path) -> None:
        self._connection = connection
        self.folder = folder

    def rows(self, query: str, *parameters: Any) -> list[tuple[Any, ...]]:
        return self._connection.execute(query, parameters).fetchall()

    def streamed(self, query: str, *parameters: Any) -> Iterator[tuple[Any, ...]]:
        """For an answer that may be long. No other query may come between."""
        answer = self._connection.execute(query, parameters)
        while rows := answer.fetchmany(10_000):
            yield from rows

    def parquet(self, query: str, *parameters: Any) -> bytes:
        path = self.folder / "out.parquet"
        self.rows(f"COPY ({query}) TO {literal(path)} (FORMAT parquet, COMPRESSION zstd)", *parameters)
        return path.read_bytes()

    def saved(self, name: str, data: bytes) -> str:
        """Put a file in the folder. The answer is its path, as SQL."""
        (self.folder / name).write_bytes(data)
        return literal(self.folder / name)


@contextmanager
def database(threads: int = _THREADS) -> Iterator[Database]:
    with TemporaryDirectory(prefix="decisis-") as folder:
        settings: dict[str, Any] = {
            "memory_limit": _MEMORY,
            "threads": threads,
            "temp_directory": f"{folder}/spill",
            "autoinstall_known_extensions": False,
            "autoload_known_extensions": False,
        }
        with closing(duckdb.connect(config=settings)) as connection:
            connection.execute("SET enable_progress_bar = false")
            yield Database(connection, Path(folder))


def literal(text: object) -> str:
    return "'" + str(text).replace("'", "''") + "'"


def identifier(name: str) -> str:
    return '"' + name.replace('"', '""') + '"'
