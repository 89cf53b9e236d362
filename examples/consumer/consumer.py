"""Receive Decisis webhooks: verify each, and handle each once however often it arrives."""

import argparse
import json
import os
import sqlite3
from contextlib import closing
from decimal import Decimal
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from typing import Any

from standardwebhooks.webhooks import Webhook, WebhookVerificationError

MAX_BODY_BYTES = 10_000_000


def handle(database: sqlite3.Connection, message: dict[str, Any]) -> None:
    """Your work goes here. What it writes to `database` commits together with the mark that it is done."""
    data = message["data"]
    print(message["event"], data["app"], data.get("act", ""), data.get("subject_key") or "", flush=True)


def handle_once(path: str, message: dict[str, Any]) -> None:
    # An act's key is the same on every webhook that carries it. A delivery's id is the same on every retry.
    key = message["data"].get("idempotency_key") or message["delivery_id"]
    with closing(sqlite3.connect(path)) as database, database:
        database.execute("CREATE TABLE IF NOT EXISTS handled (key TEXT PRIMARY KEY)")
        if database.execute("INSERT OR IGNORE INTO handled VALUES (?)", [key]).rowcount:
            handle(database, message)


def serve(port: int, path: str, verifier: Webhook) -> None:
    class Handler(BaseHTTPRequestHandler):
        def do_POST(self) -> None:
            length = self.headers.get("content-length", "")
            if not length.isdecimal() or int(length) > MAX_BODY_BYTES:
                return self.send_error(400)
            body = self.rfile.read(int(length))
            try:
                verifier.verify(body, dict(self.headers))
            except WebhookVerificationError:
                return self.send_error(401)
            handle_once(path, json.loads(body, parse_float=Decimal))  # Amounts stay exact.
            self.send_response(204)
            return self.end_headers()

    with ThreadingHTTPServer(("127.0.0.1", port), Handler) as server:
        print(f"Listening on http://127.0.0.1:{server.server_port}", flush=True)
        server.serve_forever()


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--port", type=int, default=9000)
    parser.add_argument("--database", default="handled.sqlite")
    options = parser.parse_args()
    if not (secret := os.environ.get("WEBHOOK_SECRET")):
        parser.error("set WEBHOOK_SECRET to the whsec_ secret that POST /v1/webhooks returned")
    serve(options.port, options.database, Webhook(secret))
