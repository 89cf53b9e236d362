"""Where a person may be sent back to with a code."""

import re
from urllib.parse import SplitResult, urlsplit

_LOOPBACK = ("127.0.0.1", "::1", "localhost")
_A_BROWSERS_OWN = {
    "about",
    "blob",
    "data",
    "file",
    "filesystem",
    "ftp",
    "http",
    "https",
    "intent",
    "javascript",
    "mailto",
    "vbscript",
    "view-source",
    "ws",
    "wss",
}
"""These run a script, open a file, or pass the code on in the clear or to someone else."""
_URI_CHARACTERS = re.compile(r"[A-Za-z0-9._~:/?\[\]@!$&'()*+,;=%-]{1,1000}")


def checked_redirect(uri: str) -> str:
    parts = _split(uri)
    if parts is None or not (
        (parts.scheme == "https" and parts.hostname) or _is_loopback(parts) or _is_an_apps_own(parts)
    ):
        raise ValueError(
            "should be an https address, an http address on loopback or an app's own scheme "
            "such as myeditor://callback, with no fragment and no user name"
        )
    return uri


def matches(registered: str, asked: str) -> bool:
    """Exactly, but for the port on loopback: a native app takes whichever is free (RFC 8252, 7.3)."""
    known, given = _split(registered), _split(asked)
    if known and given and _is_loopback(known) and _is_loopback(given):
        return (known.hostname, known.path, known.query) == (given.hostname, given.path, given.query)
    return registered == asked


def _is_an_apps_own(parts: SplitResult) -> bool:
    return bool(parts.scheme) and parts.scheme not in _A_BROWSERS_OWN


def _is_loopback(parts: SplitResult) -> bool:
    return parts.scheme == "http" and parts.hostname in _LOOPBACK


def _split(uri: str) -> SplitResult | None:
    try:
        parts = urlsplit(uri)
        usable = _URI_CHARACTERS.fullmatch(uri) and parts.username is None and parts.port != 0
    except ValueError:
        return None
    return parts if usable else None
