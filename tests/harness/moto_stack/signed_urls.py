"""S3's side of a signed URL. moto checks neither its signature nor its expiry."""

import hmac
import os
from datetime import UTC, datetime, timedelta
from urllib.parse import quote, urlencode

from botocore.auth import S3SigV4QueryAuth
from botocore.awsrequest import AWSRequest
from botocore.credentials import Credentials
from werkzeug import Request, Response

from decisis.aws.clients import Rejected, call
from decisis.ports.transfers import MAX_UPLOAD_BYTES, MAX_UPLOAD_MB
from decisis_local.stack.environment import ACCESS_KEY_ID
from decisis_local.stack.gateway.bodies import read_body
from decisis_local.stack.gateway.signed_urls import s3_error
from decisis_local.stack.template import REGION

PREFIX = "/transfers"


def respond(request: Request) -> Response:
    if not _is_signed(request):
        return s3_error(403, "SignatureDoesNotMatch", "The URL was not signed for this method and object.")
    signed_at = datetime.strptime(request.args["X-Amz-Date"], "%Y%m%dT%H%M%S%z")
    if datetime.now(UTC) > signed_at + timedelta(seconds=int(request.args["X-Amz-Expires"])):
        return s3_error(403, "AccessDenied", "The URL has expired.")
    bucket, key = request.path.removeprefix(f"{PREFIX}/").split("/", 1)
    return (_upload if request.method == "PUT" else _download)(request, bucket, key)


def _is_signed(request: Request) -> bool:
    query = [(name, value) for name, value in request.args.items(multi=True) if name != "X-Amz-Signature"]
    unsigned = AWSRequest(request.method, f"{request.base_url}?{urlencode(query, quote_via=quote)}")
    unsigned.context["timestamp"] = request.args.get("X-Amz-Date", "")
    signer = S3SigV4QueryAuth(Credentials(ACCESS_KEY_ID, os.environ["AWS_SECRET_ACCESS_KEY"]), "s3", REGION)
    expected = signer.signature(signer.string_to_sign(unsigned, signer.canonical_request(unsigned)), unsigned)
    return hmac.compare_digest(expected.encode(), request.args.get("X-Amz-Signature", "").encode())


def _upload(request: Request, bucket: str, key: str) -> Response:
    body = read_body(request, MAX_UPLOAD_BYTES)
    if body is None:
        return s3_error(413, "EntityTooLarge", f"The upload is larger than the limit of {MAX_UPLOAD_MB} MB.")
    return Response(headers={"ETag": call("s3", "put_object", Bucket=bucket, Key=key, Body=body)["ETag"]})


def _download(request: Request, bucket: str, key: str) -> Response:
    try:
        body = call("s3", "get_object", Bucket=bucket, Key=key)["Body"].read()
    except Rejected as error:
        return s3_error(404, error.code, "The file is no longer there.")
    headers = {"Content-Disposition": request.args["response-content-disposition"]}
    return Response(body, headers=headers, content_type=request.args["response-content-type"])
