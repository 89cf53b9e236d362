"""Users' regular expressions, all matched by RE2 in linear time."""

import re
from functools import lru_cache
from typing import Any, NamedTuple

_MAX_PROGRAM_BYTES = 1 << 20
_MOST_STATES = 100_000
"""More than fit into a program."""
_UNICODE_CLASS_STATES = 2000
_LONGEST_MEASURED = 10_000

_CLASS = r"\[\^?\]?(?:\[:\^?[a-z]{1,8}:\]|\\.|[^\]\\])*+\]?"
_tokens = re.compile(
    rf"\\Q.*?(?:\\E|\Z)|\\[pPx]\{{\^?\w*\}}|\\[pP]?.|{_CLASS}|\{{[0-9]{{1,4}}(?:,[0-9]{{0,4}})?\}}|.",
    re.DOTALL,
).findall


class Size(NamedTuple):
    states: int
    """About how many the compiled program has."""
    active: int
    """About how many of them one character of the text can visit."""


def compiled(pattern: str) -> Any:
    """Raises `ValueError` with RE2's reason."""
    program, reason = _program(pattern)
    if program is None:
        raise ValueError(reason)
    return program


@lru_cache(maxsize=512)
def _program(pattern: str) -> tuple[Any, str]:
    """A pattern that does not compile is remembered too, since finding that out takes as long."""
    import re2  # Most apps have no pattern.

    options = re2.Options()
    options.log_errors = False
    options.never_capture = True
    options.max_mem = _MAX_PROGRAM_BYTES
    try:
        return re2.compile(pattern.encode(), options), ""
    except re2.error as error:
        reason = error.args[0]
        return None, reason.decode(errors="replace") if isinstance(reason, bytes) else reason


def matches(text: str, pattern: str) -> bool:
    return compiled(pattern).search(text.encode()) is not None


def size(pattern: str) -> Size:
    """Told from the pattern's text, before it is compiled. RE2's own figure may change with its release."""
    return _size(pattern) if len(pattern) <= _LONGEST_MEASURED else Size(_MOST_STATES, _MOST_STATES)


@lru_cache(maxsize=4096)
def _size(pattern: str) -> Size:
    groups: list[list[Size]] = [[]]
    for token in _tokens(pattern):
        if token == "(":
            groups.append([])
        elif token == ")" and len(groups) > 1:
            closed = _total(groups.pop())
            groups[-1].append(closed)
        elif token[0] == "{" and len(token) > 1 and groups[-1]:
            times = max(1, *(int(count or 0) for count in token[1:-1].split(",")))
            groups[-1][-1] = _total([Size(*(times * count for count in groups[-1][-1]))])
        else:
            classes = token.count("\\p") + token.count("\\P")
            states = len(token) + _UNICODE_CLASS_STATES * classes
            groups[-1].append(Size(states, len(token) if token.startswith("\\Q") else 1))
    return _total([part for group in groups for part in group])


def _total(parts: list[Size]) -> Size:
    states, active = sum(part.states for part in parts), sum(part.active for part in parts)
    return Size(min(states, _MOST_STATES), min(active, _MOST_STATES))
