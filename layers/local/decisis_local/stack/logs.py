"""The server's own log: a line of JSON for each request and each fault, on standard error."""

import logging
import os
from contextlib import suppress
from typing import Any

from decisis import clock
from decisis.core import codec


def write(**fields: Any) -> None:
    """In one call, so that the lines of several processes do not mix. A log that is full stops nothing."""
    with suppress(OSError):
        os.write(2, codec.encode({"time": clock.now(), **fields}) + b"\n")


class _Handler(logging.Handler):
    def emit(self, record: logging.LogRecord) -> None:
        message = self.format(record).encode(errors="replace").decode()
        write(level=record.levelname, message=message, process=record.process)


def to_standard_error() -> None:
    for name in ("decisis_local", "waitress"):
        logging.getLogger(name).handlers = [_Handler()]
