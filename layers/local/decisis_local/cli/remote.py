"""A client of a Decisis API, for the commands that need one."""

import io
import time
from collections.abc import Callable
from typing import Any
from urllib.parse import quote

import httpx

from decisis import settings
from decisis.core import codec
from decisis.core.refusals import Refusal

_POLL_SECONDS = 0.5


class Remote:
    def __init__(self, url: str, token: str) -> None:
        self._url, self._headers = url.rstrip("/"), {"authorization": f"Bearer {token}"}
        # A proxy of the environment has no way to this machine's own server.
        self._http = httpx.Client(
            timeout=120, trust_env=not url.startswith(("http://127.", "http://localhost"))
        )

    @classmethod
    def from_environment(cls) -> "Remote":
        url, key = settings.optional("URL"), settings.optional("API_KEY")
        if not (url and key):
            raise Refusal(
                "not_configured",
                "Set DECISIS_URL and DECISIS_API_KEY. Beside `decisis serve`, run `source .decisis/env`.",
            )
        return cls(url, key)

    def call(self, method: str, *path: object, body: Any = None, **query: Any) -> Any:
        """`path` is the segments after `/v1`. The API's refusals are raised as such."""
        headers = self._headers | {"content-type": "application/json"}
        content = None if body is None else codec.encode(body)
        return codec.decode_stored(
            self._send(method, self._at(path), headers=headers, params=query, content=content)
        )

    def download(self, *path: object, **query: Any) -> bytes:
        """A file that the API answers with, or sends on to. The key is not sent to another host."""
        url = str(httpx.URL(self._at(path), params=query))
        return self._send("GET", url, headers=self._headers, follow_redirects=True)

    def upload(self, data: bytes) -> str:
        offer = self.call("POST", "uploads")
        # A file is sent in pieces, which is many times faster, and still with the length that S3 needs.
        self._send("PUT", offer["url"], content=io.BytesIO(data))
        return str(offer["upload_id"])

    def bundle(self, run_id: str) -> bytes:
        return self._send("GET", self.call("GET", "runs", run_id, "reconstruction")["url"])

    def follow(self, run: dict[str, Any], report: Callable[[dict[str, Any]], None]) -> dict[str, Any]:
        """The run, once it is no longer queued or running."""
        if run["status"] in ("queued", "running"):
            run = self.until_ended(("apps", run["app_id"], "runs", run["id"]), report)
        return run

    def until_ended(self, path: tuple[object, ...], report: Callable[[dict[str, Any]], None]) -> Any:
        """Wait while a run or a backtest is queued or running, and report its progress."""
        while (work := self.call("GET", *path))["status"] in ("queued", "running"):
            report(work["progress"])
            time.sleep(_POLL_SECONDS)
        return work

    def _at(self, path: tuple[object, ...]) -> str:
        return "/".join([self._url, "v1", *(quote(str(segment), safe="") for segment in path)])

    def _send(self, method: str, url: str, **options: Any) -> bytes:
        try:
            answer = self._http.request(method, url, **options)
        except (httpx.HTTPError, httpx.InvalidURL) as error:
            raise Refusal("unreachable", f"{url.partition('?')[0]} did not answer: {error}") from None
        is_json = "json" in answer.headers.get("content-type", "")
        if answer.is_success and (is_json or "params" not in options):
            return answer.content
        envelope = codec.decode(answer.content, "The answer") if is_json else {}
        message = envelope.get(
            "message", f"{url.partition('?')[0]} answered {answer.status_code}, and not as Decisis."
        )
        refusal = Refusal(envelope.get("reason", "unexpected_answer"), message)
        refusal.details = envelope.get("details", {})
        raise refusal
