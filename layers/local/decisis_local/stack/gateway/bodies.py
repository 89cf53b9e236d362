"""Reading a request's body without holding more of it than a limit."""

from werkzeug import Request

_CHUNK_BYTES = 1024 * 1024


def read_body(request: Request, limit: int) -> bytes | None:
    """None if it is past the limit, whether its length was declared or it came in chunks."""
    if (request.content_length or 0) > limit:
        return None
    body = bytearray()
    while len(body) <= limit and (chunk := request.stream.read(_CHUNK_BYTES)):
        body += chunk
    return bytes(body) if len(body) <= limit else None
