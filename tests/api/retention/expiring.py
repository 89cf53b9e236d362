"""Steps of the tests of retention. Time passes here, so the owner signs in anew for each."""

import zlib

from decisis.aws.clients import call
from decisis.core.proof.verification import verify
from decisis.ports.table import Address
from decisis_local.cli.remote import Remote
from tests.harness.apps import ok

DAY = 86_400


def as_owner(stack, workspace):
    return stack.client(stack.session(workspace.owner_email))


def retain(stack, workspace, app, **terms):
    return ok(as_owner(stack, workspace).put(f"{app.path}/retention", json=terms))


def prune(stack, workspace, app, **terms):
    retain(stack, workspace, app, **(terms or {"days": 1}))
    stack.drain()
    state = ok(workspace.api.get(f"{app.path}/retention"))
    assert not state["removing"]
    return state["last_pruning"]


def verifies(stack, workspace, run):
    bundle = Remote(stack.url, workspace.api_key).bundle(run["id"])
    return verify(bundle, ok(workspace.api.get("/v1/signing-keys"))).decided_again


def stored_objects(stack, workspace):
    """Every copy of each of the workspace's objects, unpacked."""
    if not hasattr(stack, "aws"):
        paths = (
            path
            for name in ("ledger", "withdrawn")
            for path in stack.folder.glob(f"{name}/{workspace.id}/*/*")
        )
        return [zlib.decompress(path.read_bytes()) for path in paths]
    bucket = stack.local.template.name("LedgerBucket")
    versions = call("s3", "list_object_versions", Bucket=bucket, Prefix=workspace.id).get("Versions", [])
    found = (
        call("s3", "get_object", Bucket=bucket, Key=each["Key"], VersionId=each["VersionId"])
        for each in versions
    )
    return [zlib.decompress(each["Body"].read()) for each in found]


def stored_bytes(stack, workspace):
    """Of all its items and objects."""
    if hasattr(stack, "aws"):
        table, items = stack.local.backend.table, []
        while page := table.scan(Address(items[-1]["pk"], items[-1]["sk"]) if items else None, 10**6):
            items += page
        own = [item for item in items if item["pk"].startswith(workspace.id)]
    else:
        own = stack.local.folder.database.rows("SELECT * FROM items WHERE pk GLOB ?", [f"{workspace.id}*"])
    return b"".join([str(own).encode(), *stored_objects(stack, workspace)])


def is_stored(stack, workspace, text):
    return text.encode() in stored_bytes(stack, workspace)
