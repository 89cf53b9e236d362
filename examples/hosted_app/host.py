"""A publisher's side of a hosted app: serve the manifest and the surface, and receive the app's events."""

import argparse
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

from standardwebhooks.webhooks import Webhook, WebhookVerificationError

HERE = Path(__file__).parent
FILES = {"/app.yaml": ("app.yaml", "application/yaml"), "/": ("surface.html", "text/html")}
USUAL_PORT = 9100
MAX_BODY_BYTES = 10_000_000


def serve(port: int, secret_file: Path) -> None:
    class Handler(BaseHTTPRequestHandler):
        def do_GET(self) -> None:
            if self.path not in FILES:
                return self.send_error(404)
            name, media_type = FILES[self.path]
            # The manifest names this server's address, so it follows the port.
            body = (HERE / name).read_bytes().replace(b":%d" % USUAL_PORT, b":%d" % server.server_port)
            self.send_response(200)
            self.send_header("Content-Type", media_type)
            self.end_headers()
            self.wfile.write(body)
            return None

        def do_POST(self) -> None:
            length = self.headers.get("content-length", "")
            if not length.isdecimal() or int(length) > MAX_BODY_BYTES:
                return self.send_error(400)
            body = self.rfile.read(int(length))
            try:
                message = Webhook(secret_file.read_text().strip()).verify(body, dict(self.headers))
            except (FileNotFoundError, WebhookVerificationError):
                return self.send_error(401)
            print(message["event"], message["data"]["app"], flush=True)
            self.send_response(204)
            return self.end_headers()

    with ThreadingHTTPServer(("127.0.0.1", port), Handler) as server:
        print(f"Serving http://127.0.0.1:{server.server_port}/app.yaml", flush=True)
        server.serve_forever()


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--port", type=int, default=USUAL_PORT)
    parser.add_argument("--secret-file", type=Path, default="signing-secret", help="read for each event")
    options = parser.parse_args()
    serve(options.port, options.secret_file)
