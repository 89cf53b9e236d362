"""An HTTP server on loopback, with a thread for each request."""

import socket
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any
from wsgiref.types import WSGIApplication

from werkzeug.serving import WSGIRequestHandler, make_server

from decisis.core.refusals import Conflict

HOST = "127.0.0.1"


def bind(port: int) -> socket.socket:
    """Take the port, or any free one for 0. Callers queue there until `serving` starts."""
    try:
        return socket.create_server((HOST, port), backlog=512)
    except OSError as error:
        message = f"Port {port} cannot be used ({error.strerror}). Choose another with --port."
        raise Conflict("port_in_use", message) from None


def url_of(listener: socket.socket) -> str:
    return f"http://{HOST}:{listener.getsockname()[1]}"


class _Handler(WSGIRequestHandler):
    disable_nagle_algorithm = True

    def log_request(self, *_details: Any) -> None:
        """Signed URLs and sign-in codes are secrets, so request lines are not logged."""


@contextmanager
def serving(listener: socket.socket, application: WSGIApplication) -> Iterator[None]:
    server = make_server(HOST, 0, application, threaded=True, request_handler=_Handler, fd=listener.fileno())
    thread = threading.Thread(target=server.serve_forever, kwargs={"poll_interval": 0.05}, daemon=True)
    thread.start()
    try:
        yield
    finally:
        server.shutdown()
        thread.join()
