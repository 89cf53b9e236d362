"""The Transfers port on signed URLs of an expiring S3 bucket."""

from collections.abc import Iterator
from contextlib import closing
from datetime import datetime
from typing import Any

from decisis import settings
from decisis.aws.clients import Rejected, answering, call, client
from decisis.parallel import in_parallel
from decisis.ports.transfers import (
    MAX_UPLOAD_BYTES,
    URL_SECONDS,
    attachment,
    downloads_of,
    new_download_key,
    no_such_result,
    no_such_upload,
    result_key,
    upload_key,
    upload_too_large,
    uploads_of,
)

_DISCARDED = "discarded"


def upload_url(workspace_id: str, upload_id: str) -> str:
    return _signed_url("put_object", upload_key(workspace_id, upload_id))


def read_upload(workspace_id: str, upload_id: str) -> bytes:
    try:
        found = call("s3", "get_object", Bucket=_bucket(), Key=upload_key(workspace_id, upload_id))
    except Rejected as error:
        if error.code == "NoSuchKey":
            raise no_such_upload() from None
        raise
    # A signed PUT cannot bound its size, so the bound is kept here, before the body is read.
    with closing(found["Body"]) as body:
        if _DISCARDED in found["Metadata"]:
            raise no_such_upload()
        if found["ContentLength"] > MAX_UPLOAD_BYTES:
            raise upload_too_large()
        return bytes(body.read())


def discard_upload(workspace_id: str, upload_id: str) -> None:
    """An empty object takes its place until it expires, since only the removal worker may delete."""
    key = upload_key(workspace_id, upload_id)
    call("s3", "put_object", Bucket=_bucket(), Key=key, Body=b"", Metadata={_DISCARDED: "true"})


def purge(workspace_id: str, uploaded_before: datetime) -> None:
    uploads = (each for each in _listed(uploads_of(workspace_id)) if each["LastModified"] <= uploaded_before)
    found = [*uploads, *_listed(downloads_of(workspace_id))]
    in_parallel(lambda each: call("s3", "delete_object", Bucket=_bucket(), Key=each["Key"]), found)


def _listed(prefix: str) -> Iterator[dict[str, Any]]:
    request = {"Bucket": _bucket(), "Prefix": prefix}
    while True:
        page = call("s3", "list_objects_v2", **request)
        yield from page.get("Contents", ())
        if not page["IsTruncated"]:
            return
        request["ContinuationToken"] = page["NextContinuationToken"]


def offer_download(workspace_id: str, filename: str, data: bytes, media_type: str) -> str:
    key = new_download_key(workspace_id)
    call("s3", "put_object", Bucket=_bucket(), Key=key, Body=data)
    return _signed_url(
        "get_object", key, ResponseContentType=media_type, ResponseContentDisposition=attachment(filename)
    )


def save_result(workspace_id: str, name: str, data: bytes) -> None:
    call("s3", "put_object", **_result(workspace_id, name), Body=data)


def read_result(workspace_id: str, name: str) -> bytes:
    try:
        found = call("s3", "get_object", **_result(workspace_id, name))
    except Rejected as error:
        if error.code == "NoSuchKey":
            raise no_such_result() from None
        raise
    with answering("s3"), closing(found["Body"]) as body:
        return bytes(body.read())


def _result(workspace_id: str, name: str) -> dict[str, str]:
    return {"Bucket": settings.required("RESULT_BUCKET"), "Key": result_key(workspace_id, name)}


def _bucket() -> str:
    return settings.required("TRANSFER_BUCKET")


def _signed_url(operation: str, key: str, **parameters: str) -> str:
    signer = client("s3", settings.required("TRANSFER_ENDPOINT"))
    parameters |= {"Bucket": _bucket(), "Key": key}
    return str(signer.generate_presigned_url(operation, Params=parameters, ExpiresIn=URL_SECONDS))
