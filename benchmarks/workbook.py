"""Reading a workbook of 100,000 rows, against the first release, which saw no errors or formats."""

import io
import os
import subprocess
import sys
import tarfile
import tempfile
from pathlib import Path

import openpyxl
from openpyxl.cell import WriteOnlyCell

from benchmarks.figures import Figures
from benchmarks.invoices import FIELDS, invoices

ROWS = 100_000
ROUNDS = 3
FIRST_RELEASE = "5151dc2"
ROOT = Path(__file__).resolve().parents[1]
READ = """
import sys, time
from pathlib import Path
import decisis.files.workbook
from decisis.files.tables import read_table
assert decisis.__file__.startswith(sys.argv[2])
data, started = Path(sys.argv[1]).read_bytes(), time.process_time()
print(read_table(data).size, time.process_time() - started)
"""


def write(path: Path, rows: int, *, marked: bool) -> None:
    """A marked row has a code with leading zeros and a formula with no result, and every tenth is hidden."""
    book = openpyxl.Workbook(write_only=True)
    sheet = book.create_sheet()
    sheet.append([*FIELDS, "vendor", "total"])
    for number, invoice in enumerate(invoices(rows), 2):
        vendor = WriteOnlyCell(sheet, number)
        if marked:
            vendor.number_format = "0000000"
            sheet.row_dimensions[number].hidden = number % 10 == 0
        sheet.append([*invoice.values(), vendor, f"=B{number}+C{number}" if marked else number / 4])
    book.save(path)


def seconds_to_read(path: Path, tree: Path, rows: int) -> float:
    layer = str(tree / "layers" / "core")
    command = [sys.executable, "-c", READ, str(path), layer]
    size, seconds = subprocess.check_output(command, env=os.environ | {"PYTHONPATH": layer}).split()
    assert int(size) == rows
    return float(seconds)


def main(rows: int = ROWS) -> int:
    figures = Figures()
    with tempfile.TemporaryDirectory() as folder:
        first, path = Path(folder, "first"), Path(folder, "invoices.xlsx")
        archive = subprocess.check_output(["git", "archive", FIRST_RELEASE, "layers/core"], cwd=ROOT)
        with tarfile.open(fileobj=io.BytesIO(archive)) as files:
            files.extractall(first, filter="data")
        for name, marked in (("plain cells", False), ("two marked cells a row", True)):
            write(path, rows, marked=marked)
            rounds = [[seconds_to_read(path, tree, rows) for tree in (ROOT, first)] for _ in range(ROUNDS)]
            now, before = map(min, zip(*rounds, strict=True))
            figures.note(f"{rows:,} rows of 13 columns, {name}", now, "s", f"{before:.2f} s at first")
            figures.at_most("  against the first release", now / before, "times", 3)
    return figures.exit_code


if __name__ == "__main__":
    sys.exit(main(*map(int, sys.argv[1:])))
