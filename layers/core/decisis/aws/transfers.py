"""Files too large for a request or a response, passed through signed URLs of an expiring bucket."""

import re
from contextlib import closing
from urllib.parse import quote

from decisis import clock, settings
from decisis.aws.clients import Rejected, call, client
from decisis.core import codec
from decisis.core.refusals import NotFound, TooLarge

MAX_UPLOAD_MB = 200
MAX_UPLOAD_BYTES = MAX_UPLOAD_MB * 1024 * 1024
URL_SECONDS = 900


def upload_url(workspace_id: str, upload_id: str) -> str:
    return _signed_url("put_object", _upload_key(workspace_id, upload_id))


def read_upload(workspace_id: str, upload_id: str) -> bytes:
    try:
        found = call("s3", "get_object", Bucket=_bucket(), Key=_upload_key(workspace_id, upload_id))
    except Rejected as error:
        if error.code == "NoSuchKey":
            raise NotFound("No file was uploaded under this upload_id, or it has expired.") from None
        raise
    # A signed PUT cannot bound its size, so the bound is kept here, before the body is read.
    with closing(found["Body"]) as body:
        if found["ContentLength"] > MAX_UPLOAD_BYTES:
            raise TooLarge("upload_too_large", f"The upload is larger than the limit of {MAX_UPLOAD_MB} MB.")
        return bytes(body.read())


def offer_download(workspace_id: str, filename: str, data: bytes, media_type: str) -> str:
    key = f"{workspace_id}/downloads/{clock.new_id()}"
    call("s3", "put_object", Bucket=_bucket(), Key=key, Body=data)
    return _signed_url(
        "get_object", key, ResponseContentType=media_type, ResponseContentDisposition=_attachment(filename)
    )


def _attachment(filename: str) -> str:
    """RFC 6266: a plain name for old clients, and the exact one."""
    plain = re.sub(r"[^A-Za-z0-9._-]", "_", filename)
    return f"attachment; filename=\"{plain}\"; filename*=UTF-8''{quote(filename, safe='')}"


def _upload_key(workspace_id: str, upload_id: str) -> str:
    # The id comes from a caller. Hashed, it is always one path segment of a legal length.
    return f"{workspace_id}/uploads/{codec.digest(upload_id)}"


def _bucket() -> str:
    return settings.required("TRANSFER_BUCKET")


def _signed_url(operation: str, key: str, **parameters: str) -> str:
    signer = client("s3", settings.required("TRANSFER_ENDPOINT"))
    parameters |= {"Bucket": _bucket(), "Key": key}
    return str(signer.generate_presigned_url(operation, Params=parameters, ExpiresIn=URL_SECONDS))
