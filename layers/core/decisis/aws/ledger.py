"""The Ledger port on a versioned S3 bucket. A withdrawn object lies behind a delete marker."""

from collections.abc import Collection, Mapping
from datetime import UTC, datetime

from decisis import settings
from decisis.aws.clients import Rejected, answering, call
from decisis.parallel import in_parallel
from decisis.ports import unavailable
from decisis.ports.ledger import Copies, Missing, checked, compressed
from decisis.ports.table import pause

FORMAT = "1"
_ATTEMPTS = 6
_MARKER = "marker:"
"""Leads the id of a delete marker among an object's copies."""


def read(workspace_id: str, content_hash: str) -> bytes:
    where = _object(workspace_id, content_hash)
    # The last try is for an object that was written anew, and lost its old copies, in between.
    stored = _get(where) or _get_withdrawn(where) or _get(where)
    if stored is None:
        raise Missing(content_hash)
    return checked(content_hash, stored)


def write(workspace_id: str, objects: Mapping[str, bytes]) -> None:
    in_parallel(lambda each: _put(workspace_id, *each), list(objects.items()))


def withdraw(workspace_id: str, hashes: Collection[str]) -> Copies:
    names = list(hashes)
    found = in_parallel(lambda name: _withdraw(_object(workspace_id, name)), names)
    return {name: copies for name, copies in zip(names, found, strict=True) if copies}


def remove(workspace_id: str, copies: Copies) -> Copies:
    left = in_parallel(lambda name: _remove(_object(workspace_id, name), copies[name]), list(copies))
    return {name: held for name, held in zip(copies, left, strict=True) if held}


def _get(where: Mapping[str, str]) -> bytes | None:
    try:
        answer = call("s3", "get_object", **where)
    except Rejected as rejected:
        if rejected.code in ("NoSuchKey", "NoSuchVersion"):
            return None
        raise
    with answering("s3"):
        return bytes(answer["Body"].read())


def _get_withdrawn(where: dict[str, str]) -> bytes | None:
    versions = (each for each in _copies(where) if not each.startswith(_MARKER))
    return next(filter(None, (_get(where | {"VersionId": each}) for each in versions)), None)


def _copies(where: Mapping[str, str]) -> list[str]:
    """All keys are of one length, so a key is the prefix of no other."""
    request = {"Bucket": where["Bucket"], "Prefix": where["Key"]}
    copies: list[str] = []
    while True:
        page = call("s3", "list_object_versions", **request)
        copies += (each["VersionId"] for each in page.get("Versions", ()))
        copies += (_MARKER + each["VersionId"] for each in page.get("DeleteMarkers", ()))
        if not page["IsTruncated"]:
            return copies
        request |= {"KeyMarker": page["NextKeyMarker"], "VersionIdMarker": page["NextVersionIdMarker"]}


def _withdraw(where: Mapping[str, str]) -> list[str]:
    """The versions are listed first, so that all of them are behind the marker."""
    if not (copies := _copies(where)):
        return []
    return [*copies, _MARKER + call("s3", "delete_object", **where)["VersionId"]]


def _remove(where: dict[str, str], copies: list[str]) -> list[str]:
    """The markers go last, since a version would come back without them."""
    markers = [each for each in copies if each.startswith(_MARKER)]
    if held := [each for each in copies if each not in markers and not _delete(where, each)]:
        return held + markers
    return [each for each in markers if not _delete(where, each.removeprefix(_MARKER))]


def _delete(where: dict[str, str], version: str) -> bool:
    """False where Object Lock holds it. S3 has one code for that and for a missing permission."""
    try:
        call("s3", "delete_object", **where, VersionId=version)
    except Rejected as rejected:
        if rejected.code == "AccessDenied" and _is_locked(where, version):
            return False
        raise
    return True


def _is_locked(where: dict[str, str], version: str) -> bool:
    head = call("s3", "head_object", **where, VersionId=version)
    until = head.get("ObjectLockRetainUntilDate")
    return head.get("ObjectLockLegalHoldStatus") == "ON" or bool(until and until > datetime.now(UTC))


def _put(workspace_id: str, content_hash: str, data: bytes) -> None:
    request = {"Body": compressed(data), "Metadata": {"format": FORMAT}, "IfNoneMatch": "*"}
    for attempt in range(1, _ATTEMPTS + 1):
        try:
            call("s3", "put_object", **_object(workspace_id, content_hash), **request)
            return
        except Rejected as rejected:
            if rejected.code == "PreconditionFailed":
                return  # Already there, and the same name means the same bytes.
            if rejected.code != "ConditionalRequestConflict":
                raise
        pause(attempt)  # Another write of this object was under way, and botocore does not retry that.
    raise unavailable("s3")


def _object(workspace_id: str, content_hash: str) -> dict[str, str]:
    return {"Bucket": settings.required("LEDGER_BUCKET"), "Key": f"{workspace_id}/{content_hash}"}
