"""The Ledger port on an S3 bucket."""

from collections.abc import Mapping

from decisis import settings
from decisis.aws.clients import Rejected, answering, call
from decisis.parallel import in_parallel
from decisis.ports import unavailable
from decisis.ports.ledger import checked, compressed
from decisis.ports.table import pause

FORMAT = "1"
_ATTEMPTS = 6


def read(workspace_id: str, content_hash: str) -> bytes:
    answer = call("s3", "get_object", **_object(workspace_id, content_hash))
    with answering("s3"):
        return checked(content_hash, answer["Body"].read())


def write(workspace_id: str, objects: Mapping[str, bytes]) -> None:
    in_parallel(lambda each: _put(workspace_id, *each), list(objects.items()))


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
