"""The HTTP server: waitress, which reads each request whole, so that a slow client holds no thread."""

import logging
import socket
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any
from wsgiref.types import WSGIApplication

from waitress import wasyncore
from waitress.channel import HTTPChannel
from waitress.server import create_server

from decisis.core.refusals import Conflict
from decisis.ports.transfers import MAX_UPLOAD_BYTES

HOST = "127.0.0.1"
THREADS = 16
_FINISH_SECONDS = 30.0
_BYTES_IN_MEMORY = 8 * 1024 * 1024
"""More than the API takes or gives, so that only large uploads wait in a temporary file."""


class _Channel(HTTPChannel):
    def handle_write(self) -> None:
        """Wait for a thread that is sending. Waitress would poll on, and keep the interpreter from it."""
        with self.outbuf_lock:
            pass
        super().handle_write()


def bind(port: int, host: str = HOST) -> socket.socket:
    """Take the port, or any free one for 0. Callers queue there until `serving` starts."""
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    try:
        return socket.create_server((host, port), family=family, backlog=1024)
    except OSError as error:
        message = (
            f"Port {port} of {host} cannot be used ({error.strerror}). Choose another with --port or --host."
        )
        raise Conflict("port_in_use", message) from None


def url_of(listener: socket.socket) -> str:
    return f"http://{HOST}:{listener.getsockname()[1]}"


@contextmanager
def serving(listener: socket.socket, application: WSGIApplication) -> Iterator[None]:
    """Answer in the background. At the end, take no more requests and finish those under way."""
    logging.getLogger("waitress.queue").setLevel(logging.ERROR)  # It warns whenever a request waits.
    sockets: dict[int, Any] = {}
    server: Any = create_server(
        application,
        sockets,
        sockets=[listener.dup()],
        threads=THREADS,
        ident="decisis",
        connection_limit=500,
        inbuf_overflow=_BYTES_IN_MEMORY,
        outbuf_overflow=_BYTES_IN_MEMORY,
        recv_bytes=256 * 1024,
        max_request_body_size=2 * MAX_UPLOAD_BYTES,
    )
    server.channel_class = _Channel
    stop = threading.Event()

    def answer() -> None:
        while not stop.is_set():
            wasyncore.poll2(1.0, sockets)

    thread = threading.Thread(target=answer, daemon=True)
    thread.start()
    try:
        yield
    finally:
        server.trigger.pull_trigger(stop.set)
        thread.join()
        _finish(server, sockets)  # Not in the thread, which could close the trigger while it is pulled.


def _finish(server: Any, sockets: dict[int, Any]) -> None:
    server.del_channel()
    server.socket.close()
    deadline = time.monotonic() + _FINISH_SECONDS
    while server.active_channels and time.monotonic() < deadline:
        wasyncore.poll2(0.02, sockets)
        for channel in server.active_channels.values():
            if not (channel.request or channel.requests or channel.total_outbufs_len):
                channel.will_close = True
    server.task_dispatcher.shutdown()
    wasyncore.close_all(sockets)
