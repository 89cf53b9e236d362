"""A data folder in which release 0.1.0 acted on keys and values that it misread.

With that release's tree in TREE, `python -m tests.compatibility.misread TREE` writes it again.
"""

import os
import sqlite3
import sys
import tempfile
import time
import zipfile
from contextlib import closing
from pathlib import Path

from tests.files.reading import sheet
from tests.harness.apps import LOADS, TestApp, ok
from tests.harness.served import Served

DATA = Path(__file__).with_name("misread.zip")
XLSX = "application/octet-stream"
LONG = 340123450000000017
PADDED = [" A-1 ", "B\u00a02", "C-3\u200b", "twin ", " twin"]
VALUES = {
    "contract": {
        "reads": [
            {
                "name": "rows",
                "kind": "input",
                "fields": {"id": "text", "vendor": "text", "opened": {"type": "date", "format": "DD/MM/YY"}},
            },
            {"name": "caps", "kind": "reference_table", "ref": "caps", "key": "vendor"},
        ]
    },
    "logic": {
        "subjects": {"from": "rows", "group_by": "id"},
        "cards": [
            {"id": "allowed", "require": "!(row.vendor in ['Alder Ltd', '004711'])"},
            {"id": "recent", "require": "row.opened > date('2020-01-01')"},
            {"id": "capped", "require": "caps['x'].billed <= caps['x'].cap"},
        ],
    },
}


def coded(*numbers, written="000000"):
    """Loads whose ids are numbers with a format. One of 0 has no quantity, and is held."""
    rows = [["id", "quantity"], *([number, 5 if number else None] for number in numbers)]
    return sheet(rows, formats={f"A{row}": written for row in range(2, len(rows) + 1)})


def of_ids(*ids, quantity=5):
    return {"loads": [{"id": each, "quantity": quantity} for each in ids]}


def _fill(api):
    for slug in ("zeros", "zeros-as-text", "zeros-and-none", "zeros-read"):
        ok(TestApp.live(api, LOADS, slug).run_file(coded(4711, 0), XLSX), 201)
    ok(TestApp.live(api, LOADS, "prefixed").run_file(coded(7, written='"INV-"000'), XLSX), 201)
    ok(TestApp.live(api, LOADS, "long").run_file(coded(LONG, written="0"), XLSX), 201)
    ok(TestApp.live(api, LOADS, "wrapped").run_file(b'id,quantity\n"=""004711""",5\n'), 201)
    TestApp.live(api, LOADS, "plain").run(of_ids("4711"))
    for slug in ("padded", "padded-again", "padded-read"):
        app = TestApp.live(api, LOADS, slug)
        app.run({"loads": of_ids(*PADDED)["loads"] + of_ids("twin", "twin\t", quantity=None)["loads"]})
    caps = [{"vendor": "x", "billed": "1200", "cap": "800"}]
    ok(api.post("/v1/reference-data", json={"name": "caps", "data": caps}), 201)
    values = TestApp.live(api, VALUES, "values")
    values.run({"rows": [{"id": "a ", "vendor": "Alder\u00a0Ltd", "opened": "14/06/64"}]})
    ok(values.run_file(b'id,vendor,opened\nb,#N/A,14/06/64\nc,"=""004711""",14/06/64\n'), 201)
    rows = [["id", "vendor", "opened"], ["d", 4711, "14/06/64"]]
    ok(values.run_file(sheet(rows, formats={"B2": "000000"}), XLSX), 201)
    time.sleep(20)  # For the fan-outs.


def record(tree):
    path = os.pathsep.join(str(tree / each) for each in ("layers/core", "layers/local", "functions"))
    with tempfile.TemporaryDirectory() as folder, zipfile.ZipFile(DATA, "w", zipfile.ZIP_DEFLATED) as data:
        with closing(Served(Path(folder), PYTHONPATH=path)) as server:
            _fill(server.api)
        with closing(sqlite3.connect(Path(folder, "decisis.sqlite"))) as database:
            database.execute("PRAGMA wal_checkpoint(TRUNCATE)")
        for file in Path(folder).iterdir():
            if file.name not in ("server.log", "credentials.json"):
                data.write(file, file.name)


if __name__ == "__main__":
    record(Path(sys.argv[1]).resolve())
