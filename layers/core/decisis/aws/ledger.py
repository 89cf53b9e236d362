"""The Ledger port on an S3 bucket."""

from collections.abc import Mapping

from decisis import settings
from decisis.aws.clients import Rejected, answering, call
from decisis.parallel import in_parallel
from decisis.ports import unavailable
from decisis.ports.ledger import checked, compressed

FORMAT = "1"


def read(workspace_id: str, content_hash: str) -> bytes:
    answer = call("s3", "get_object", **_object(workspace_id, content_hash))
    with answering("s3"):
        return checked(content_hash, answer["Body"].read())


def write(workspace_id: str, objects: Mapping[str, bytes]) -> None:
    in_parallel(lambda each: _put(workspace_id, *each), list(objects.items()))


def _put(workspace_id: str, content_hash: str, data: bytes) -> None:
    try:
        call(
            "s3",
            "put_object",
            **_object(workspace_id, content_hash),
            Body=compressed(data),
            Metadata={"format": FORMAT},
            IfNoneMatch="*",
        )
    except Rejected as rejected:
        if rejected.code == "ConditionalRequestConflict":
            raise unavailable("s3") from rejected
        if rejected.code != "PreconditionFailed":  # Already there, and the same name means the same bytes.
            raise


def _object(workspace_id: str, content_hash: str) -> dict[str, str]:
    return {"Bucket": settings.required("LEDGER_BUCKET"), "Key": f"{workspace_id}/{content_hash}"}
