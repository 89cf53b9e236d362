"""The SideObjects port on an S3 bucket that has neither versions nor Object Lock."""

from collections.abc import Collection, Mapping

from decisis import settings
from decisis.aws.clients import Rejected, answering, call
from decisis.parallel import in_parallel
from decisis.ports import unavailable
from decisis.ports.side_objects import Rewrite
from decisis.ports.table import pause

_ATTEMPTS = 10
_OVERTAKEN = ("PreconditionFailed", "ConditionalRequestConflict", "NoSuchKey")


def read(workspace_id: str, name: str) -> bytes:
    return _get(workspace_id, name)[0]


def write(workspace_id: str, objects: Mapping[str, bytes]) -> None:
    in_parallel(
        lambda name: call("s3", "put_object", **_object(workspace_id, name), Body=objects[name]),
        list(objects),
    )


def rewrite(workspace_id: str, name: str, change: Rewrite) -> None:
    for attempt in range(1, _ATTEMPTS + 1):
        data, tag = _get(workspace_id, name)
        if not data or (changed := change(data)) is None:
            return
        try:
            call("s3", "put_object", **_object(workspace_id, name), Body=changed, IfMatch=tag)
            return
        except Rejected as rejected:
            if rejected.code not in _OVERTAKEN:
                raise
        pause(attempt)
    raise unavailable("s3")


def delete(workspace_id: str, names: Collection[str]) -> None:
    in_parallel(lambda name: call("s3", "delete_object", **_object(workspace_id, name)), list(names))


def names(workspace_id: str, after: str, limit: int) -> list[str]:
    start, prefix = _object(workspace_id, after), f"{workspace_id}/"
    page = call(
        "s3", "list_objects_v2", Bucket=start["Bucket"], Prefix=prefix, StartAfter=start["Key"], MaxKeys=limit
    )
    return [each["Key"].removeprefix(prefix) for each in page.get("Contents", ())]


def _get(workspace_id: str, name: str) -> tuple[bytes, str]:
    try:
        answer = call("s3", "get_object", **_object(workspace_id, name))
    except Rejected as rejected:
        if rejected.code == "NoSuchKey":
            return b"", ""
        raise
    with answering("s3"):
        return bytes(answer["Body"].read()), answer["ETag"]


def _object(workspace_id: str, name: str) -> dict[str, str]:
    return {"Bucket": settings.required("PERSONAL_BUCKET"), "Key": f"{workspace_id}/{name}"}
