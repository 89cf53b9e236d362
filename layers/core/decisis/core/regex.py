"""Users' regular expressions, all matched by RE2 in linear time."""

from functools import lru_cache
from typing import Any

_MAX_PROGRAM_BYTES = 1 << 20


@lru_cache(maxsize=128)
def compiled(pattern: str) -> Any:
    """Raises `ValueError` with RE2's reason."""
    import re2  # Most apps have no pattern.

    options = re2.Options()
    options.log_errors = False
    options.never_capture = True
    options.max_mem = _MAX_PROGRAM_BYTES
    try:
        return re2.compile(pattern.encode(), options)
    except re2.error as error:
        reason = error.args[0]
        raise ValueError(reason.decode(errors="replace") if isinstance(reason, bytes) else reason) from None


def matches(text: str, pattern: str) -> bool:
    return compiled(pattern).search(text.encode()) is not None
