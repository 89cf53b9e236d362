"""The server's side of a signed URL. It refuses in the words of S3, so that clients need one reader."""

import time
from functools import partial

from werkzeug import Request, Response
from werkzeug.utils import send_file

from decisis.core.refusals import Unavailable
from decisis.ports.transfers import MAX_UPLOAD_BYTES, upload_too_large
from decisis_local.embedded.transfers import PREFIX, SignedTransfers

_CHUNK_BYTES = 1024 * 1024


class SignedUrls:
    def __init__(self, transfers: SignedTransfers) -> None:
        self._transfers = transfers

    def respond(self, request: Request) -> Response:
        key = request.path.removeprefix(f"{PREFIX}/")
        if not self._transfers.is_signed(request.method, key, request.args):
            return s3_error(
                403, "SignatureDoesNotMatch", "The URL was not signed for this method and object."
            )
        if time.time() > int(request.args["expires"]):
            return s3_error(403, "AccessDenied", "The URL has expired.")
        return (self._upload if request.method == "PUT" else self._download)(request, key)

    def _upload(self, request: Request, key: str) -> Response:
        # The listener has the whole body by now, and gives its length also when it came in chunks.
        if (request.content_length or 0) > MAX_UPLOAD_BYTES:
            return s3_error(413, "EntityTooLarge", upload_too_large().message)
        try:
            self._transfers.files.write(key, iter(partial(request.stream.read, _CHUNK_BYTES), b""))
        except Unavailable as refusal:
            return s3_error(503, "ServiceUnavailable", refusal.message)
        return Response()

    def _download(self, request: Request, key: str) -> Response:
        try:
            response = send_file(self._transfers.files.path(key), request.environ, etag=False)
        except FileNotFoundError:
            return s3_error(404, "NoSuchKey", "The file is no longer there.")
        response.headers["Content-Type"] = request.args["type"]
        response.headers["Content-Disposition"] = request.args["disposition"]
        response.headers["X-Content-Type-Options"] = "nosniff"
        return response


def s3_error(status: int, code: str, message: str) -> Response:
    body = f"<Error><Code>{code}</Code><Message>{message}</Message></Error>"
    return Response(body, status, mimetype="application/xml")
