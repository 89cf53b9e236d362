"""An HTTP server on loopback that keeps what it gets and answers as it is told."""

import json
import threading
import time
from collections import deque
from contextlib import suppress
from dataclasses import dataclass
from decimal import Decimal
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer


@dataclass(frozen=True)
class Received:
    method: str
    path: str
    headers: dict
    """By lower-case name."""
    body: bytes

    @property
    def json(self):
        return json.loads(self.body, parse_float=Decimal)


def reply(status, body=b"", **headers):
    def answer(peer):
        peer.send_response(status)
        for name, value in {"content_length": len(body), **headers}.items():
            peer.send_header(name.replace("_", "-"), str(value))
        peer.end_headers()
        peer.wfile.write(body)

    return answer


def hang(peer):
    peer.server.closing.wait()


def hang_up(peer):
    peer.close_connection = True


def endless(peer):
    peer.wfile.write(b"HTTP/1.1 200 OK\r\n\r\n")
    while not peer.server.closing.is_set():
        peer.wfile.write(b"x" * 65536)


def drip(start):
    """Send `start`, then a byte at a time for ever."""

    def answer(peer):
        peer.wfile.write(start)
        while not peer.server.closing.wait(0.02):
            peer.wfile.write(b"x")

    return answer


class _Peer(BaseHTTPRequestHandler):
    def do_POST(self):
        length = int(self.headers.get("content-length", 0))
        body = self.rfile.read(length)
        if len(body) < length:  # The sender was killed in mid-request.
            return
        headers = {name.lower(): value for name, value in self.headers.items()}
        answer = self.server.take(Received(self.command, self.path, headers, body))
        with suppress(OSError):
            (reply(answer) if isinstance(answer, int) else answer)(self)

    do_GET = do_POST

    def log_message(self, *_):
        pass


class Receiver(ThreadingHTTPServer):
    """`with Receiver(503, 204) as receiver`: answers are statuses or functions, and the last one repeats."""

    request_queue_size = 256

    def __init__(self, *answers, tls=None):
        super().__init__(("127.0.0.1", 0), _Peer)
        if tls:
            self.socket = tls.wrap_socket(self.socket, server_side=True)
        self.url = f"http://127.0.0.1:{self.server_port}"
        self.requests = []
        self.closing = threading.Event()
        self._lock = threading.Lock()
        self.answer(*answers or [204])
        threading.Thread(target=self.serve_forever, args=(0.01,), daemon=True).start()

    def __exit__(self, *_):
        self.closing.set()
        self.shutdown()
        self.server_close()

    def answer(self, *answers):
        self._answers = deque(answers)

    def take(self, request):
        with self._lock:
            self.requests.append(request)
            return self._answers.popleft() if len(self._answers) > 1 else self._answers[0]

    def events(self, name=None):
        """The bodies of the webhooks received, or of those for one event."""
        return [each.json for each in self.requests if name in (None, each.headers["x-talonic-event"])]

    def wait_until(self, condition, seconds=60):
        deadline = time.monotonic() + seconds
        while not condition():
            assert time.monotonic() < deadline, f"Still waiting, after {len(self.requests)} requests."
            time.sleep(0.02)

    def wait_for(self, count):
        self.wait_until(lambda: len(self.requests) >= count)
        return self.requests
