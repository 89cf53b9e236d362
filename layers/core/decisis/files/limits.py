"""How large a file may be."""

from decisis.core.refusals import TooLarge
from decisis.core.tabular.table import MAX_ROWS

MB = 1024 * 1024
MAX_FILE_BYTES = 200 * MB
MAX_COLUMNS = 16_384
MAX_CELLS = 25_000_000


def check_bytes(size: int, what: str = "The file", limit: int = MAX_FILE_BYTES) -> None:
    if size > limit:
        raise TooLarge("file_too_large", f"{what} is larger than the limit of {limit // MB} MB.")


def check_extent(rows: int, columns: int = 1) -> None:
    if rows > MAX_ROWS:
        raise TooLarge("too_many_rows", f"The table has more rows than the limit of {MAX_ROWS:,}.")
    if columns > MAX_COLUMNS:
        raise TooLarge("too_many_cells", f"The table has more columns than the limit of {MAX_COLUMNS:,}.")
    if rows * columns > MAX_CELLS:
        raise TooLarge("too_many_cells", f"The table has more cells than the limit of {MAX_CELLS:,}.")
