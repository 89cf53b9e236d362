"""The Transfers port as files, behind URLs of this server that carry a signature and an expiry."""

import hmac
import math
import time
from collections.abc import Iterable, Mapping
from contextlib import suppress
from datetime import datetime
from pathlib import Path
from urllib.parse import urlencode

from decisis.core import codec
from decisis.ports.transfers import (
    MAX_UPLOAD_BYTES,
    URL_SECONDS,
    attachment,
    downloads_of,
    new_download_key,
    no_such_result,
    no_such_upload,
    result_key,
    upload_key,
    upload_too_large,
    uploads_of,
)
from decisis_local.embedded import disk

PREFIX = "/transfers"
_DRAFT_SECONDS = 300


class ExpiringFiles:
    def __init__(self, root: Path, drafts: Path, days: int) -> None:
        self.root = root
        self._days = days
        self._drafts = drafts

    def path(self, key: str) -> Path:
        return self.root / f"{_lead(key)}-{codec.sha256(key.encode())}"

    def write(self, key: str, chunks: Iterable[bytes]) -> None:
        with disk.writing():
            disk.make_folder(self.root)
            disk.write_whole(self.path(key), chunks, self._drafts)
            disk.sync(self.root)

    def drop_expired(self) -> None:
        _drop(self.root.glob("*"), time.time() - self._days * 86_400)

    def drop_under(self, prefix: str, until: float) -> None:
        """The files that were written up to then, and whose keys have this before their last part."""
        _drop(self.root.glob(f"{_lead(prefix)}-*"), until)
        with suppress(FileNotFoundError):
            disk.sync(self.root)

    def drop_abandoned_drafts(self) -> None:
        """A process that is killed leaves the file that it was writing, whatever kind it was."""
        _drop(self._drafts.glob("*.draft"), time.time() - _DRAFT_SECONDS)


def _drop(paths: Iterable[Path], until: float) -> None:
    for path in paths:
        with suppress(FileNotFoundError):
            if path.stat().st_mtime <= until:
                path.unlink()


def _lead(key: str) -> str:
    return codec.sha256(key.rpartition("/")[0].encode())[:16]


class SignedTransfers:
    def __init__(
        self, files: ExpiringFiles, results: ExpiringFiles, site_url: str, signing_key: bytes
    ) -> None:
        self.files = files
        self._results = results
        self._site_url = site_url
        self._signing_key = signing_key

    def upload_url(self, workspace_id: str, upload_id: str) -> str:
        return self._url("PUT", upload_key(workspace_id, upload_id))

    def read_upload(self, workspace_id: str, upload_id: str) -> bytes:
        path = self.files.path(upload_key(workspace_id, upload_id))
        try:
            if path.stat().st_size > MAX_UPLOAD_BYTES:
                raise upload_too_large()
            return path.read_bytes()
        except FileNotFoundError:
            raise no_such_upload() from None

    def discard_upload(self, workspace_id: str, upload_id: str) -> None:
        self.files.path(upload_key(workspace_id, upload_id)).unlink(missing_ok=True)

    def purge(self, workspace_id: str, uploaded_before: datetime) -> None:
        self.files.drop_under(uploads_of(workspace_id), uploaded_before.timestamp())
        self.files.drop_under(downloads_of(workspace_id), math.inf)
        self.files.drop_abandoned_drafts()

    def offer_download(self, workspace_id: str, filename: str, data: bytes, media_type: str) -> str:
        key = new_download_key(workspace_id)
        self.files.write(key, [data])
        return self._url("GET", key, type=media_type, disposition=attachment(filename))

    def save_result(self, workspace_id: str, name: str, data: bytes) -> None:
        self._results.write(result_key(workspace_id, name), [data])

    def read_result(self, workspace_id: str, name: str) -> bytes:
        try:
            return self._results.path(result_key(workspace_id, name)).read_bytes()
        except FileNotFoundError:
            raise no_such_result() from None

    def is_signed(self, method: str, key: str, query: Mapping[str, str]) -> bool:
        terms = {name: value for name, value in query.items() if name != "signature"}
        expected = self._signature(method, key, terms)
        return hmac.compare_digest(expected.encode(), query.get("signature", "").encode())

    def _url(self, method: str, key: str, **terms: str) -> str:
        terms["expires"] = str(int(time.time()) + URL_SECONDS)
        query = urlencode(terms | {"signature": self._signature(method, key, terms)})
        return f"{self._site_url}{PREFIX}/{key}?{query}"

    def _signature(self, method: str, key: str, terms: Mapping[str, str]) -> str:
        return hmac.digest(self._signing_key, codec.canonical([method, key, terms]), "sha256").hex()
