"""What an operator watches: `/healthz`, `/metrics`, and a log line for each request."""

import shutil
import time
from collections.abc import Iterable, Iterator
from typing import Any
from wsgiref.types import StartResponse, WSGIApplication, WSGIEnvironment

from prometheus_client import generate_latest
from prometheus_client.core import GaugeMetricFamily, Metric
from prometheus_client.exposition import CONTENT_TYPE_PLAIN_0_0_4
from werkzeug import Response

from decisis.core import codec
from decisis.core.refusals import Unavailable
from decisis_local.embedded.folder import DataFolder
from decisis_local.embedded.jobs import JobRows
from decisis_local.stack import logs

LEAST_FREE_BYTES = 1024 * 1024
_JOB_GAUGES = {
    "waiting": ("decisis_jobs_waiting", "Jobs that no worker has taken yet."),
    "running": ("decisis_jobs_running", "Jobs that a worker has in hand."),
    "oldest_seconds": ("decisis_jobs_oldest_waiting_seconds", "How long the oldest waiting job has waited."),
}


class Monitored:
    """A WSGI application around another. Its two pages need no key and no particular Host."""

    def __init__(self, application: WSGIApplication, folder: DataFolder, jobs: JobRows) -> None:
        self._application = application
        self._folder = folder
        self._jobs = jobs
        self._pages = {"/healthz": self._health, "/metrics": self._metrics}

    def __call__(self, environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
        started = time.perf_counter()

        def logged(status: str, headers: list[tuple[str, str]], *failure: Any) -> Any:
            logs.write(
                method=environ["REQUEST_METHOD"],
                # Never the query, which holds the signatures of URLs and the codes of sign-ins.
                path=environ["REQUEST_URI"].partition("?")[0],
                status=int(status[:3]),
                ms=round((time.perf_counter() - started) * 1000, 1),
                request_id=next((value for name, value in headers if name.lower() == "x-request-id"), None),
                peer=environ.get("REMOTE_ADDR"),
            )
            return start_response(status, headers, *failure)

        page = self._pages.get(environ["PATH_INFO"]) if environ["REQUEST_METHOD"] in ("GET", "HEAD") else None
        return (page() if page else self._application)(environ, logged)

    def collect(self) -> Iterator[Metric]:
        depths = self._jobs.depths()
        for field, (name, meaning) in _JOB_GAUGES.items():
            gauge = GaugeMetricFamily(name, meaning, labels=["queue"])
            for queue, depth in depths.items():
                gauge.add_metric([queue.lower()], getattr(depth, field))
            yield gauge
        yield GaugeMetricFamily(
            "decisis_disk_free_bytes", "Room on the data folder's disk.", self._free_bytes()
        )

    def _health(self) -> Response:
        try:
            self._folder.database.rows("SELECT 1 FROM secrets LIMIT 1")
            status = "ok" if self._free_bytes() >= LEAST_FREE_BYTES else "storage_full"
        except Unavailable as error:
            status = error.reason
        return _answer(codec.encode({"status": status}), 200 if status == "ok" else 503, "application/json")

    def _metrics(self) -> Response:
        return _answer(generate_latest(self), 200, CONTENT_TYPE_PLAIN_0_0_4)

    def _free_bytes(self) -> int:
        return shutil.disk_usage(self._folder.path).free


def _answer(body: bytes, status: int, content_type: str) -> Response:
    return Response(body, status, {"cache-control": "no-store"}, content_type=content_type)
