"""The ledger's bucket: objects written once, compressed, under their workspace and their hash."""

import zlib

from decisis import settings
from decisis.aws.clients import Rejected, answering, call, unavailable
from decisis.core.codec import sha256

FORMAT = "1"


class Corrupt(Exception):
    """An object's bytes are not the ones that its name promises."""


def read(workspace_id: str, content_hash: str) -> bytes:
    answer = call("s3", "get_object", **_object(workspace_id, content_hash))
    with answering("s3"):
        data = zlib.decompress(answer["Body"].read())
    if sha256(data) != content_hash:
        raise Corrupt(content_hash)
    return data


def write(workspace_id: str, content_hash: str, data: bytes) -> None:
    try:
        call(
            "s3",
            "put_object",
            **_object(workspace_id, content_hash),
            Body=zlib.compress(data, level=1),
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
