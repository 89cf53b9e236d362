"""Every place in which a stack has stored a text, however it is packed."""

import io
import json
import sqlite3
import subprocess
import tempfile
import zipfile
import zlib
from contextlib import closing, suppress

import duckdb

from decisis.aws.clients import call, client
from tests.harness.stack import EmbeddedStack


def holds(data, value):
    return any(value.lower().encode() in each.lower() for each in _unpacked(data))


def traces(stack, workspace, value):
    """The names of the files, objects and items that hold it, in any case.

    On moto, which all tests share, the objects of other workspaces are not read.
    """
    stored = (
        _in_folder(stack.folder)
        if isinstance(stack, EmbeddedStack)
        else _on_aws(stack.local.template, workspace.id)
    )
    return sorted(name for name, data in stored if holds(data, value))


def _unpacked(data):
    yield data
    with suppress(zlib.error):
        yield from _unpacked(zlib.decompress(data))
    if data.startswith(b"PK\x03\x04"):
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            yield from (each for name in archive.namelist() for each in _unpacked(archive.read(name)))
    if data.startswith(b"PAR1"):
        with tempfile.NamedTemporaryFile() as file, duckdb.connect() as db:
            file.write(data)
            file.flush()
            yield repr(db.execute("FROM read_parquet(?)", [file.name]).fetchall()).encode()


def _in_folder(folder):
    """The bytes of every file, and the items as well, since a long one is split over pages."""
    for path in folder.rglob("*"):
        # Closing any descriptor of a file would drop the locks that this process has on it.
        if path.is_file():
            yield (
                str(path.relative_to(folder)),
                _read_elsewhere(path) if _is_locked(path) else path.read_bytes(),
            )
    with closing(sqlite3.connect(folder / "decisis.sqlite")) as sql:
        for pk, sk, attributes in sql.execute("SELECT pk, sk, attributes FROM items"):
            yield f"item/{pk.partition('#')[2]}", f"{pk} {sk} {attributes}".encode()


def _is_locked(path):
    return path.name.startswith("decisis.sqlite") or path.suffix == ".lock"


def _read_elsewhere(path):
    return subprocess.run(["cat", path], capture_output=True, check=True).stdout


def _on_aws(template, workspace_id):
    for page in _pages("dynamodb", "scan", TableName=template.name("Table")):
        for item in page["Items"]:
            yield f"item/{item['pk']['S'].partition('#')[2]}", json.dumps(item, ensure_ascii=False).encode()
    for logical_id in template.of_type("AWS::S3::Bucket"):
        bucket, place = template.name(logical_id), logical_id.removesuffix("Bucket").lower()
        for page in _pages("s3", "list_object_versions", Bucket=bucket):
            for each in (each for each in page.get("Versions", ()) if workspace_id in each["Key"]):
                found = call("s3", "get_object", Bucket=bucket, Key=each["Key"], VersionId=each["VersionId"])
                yield f"{place}/{each['Key']}", found["Body"].read()


def _pages(service, operation, **request):
    return client(service).get_paginator(operation).paginate(**request)
