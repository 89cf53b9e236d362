"""YAML 1.2 as JSON values, built from the parser's events so that no tag or alias can do more than that."""

import re
import warnings
from collections.abc import Iterator
from decimal import Decimal
from typing import Any

from ruamel.yaml import YAML, events
from ruamel.yaml.error import MarkedYAMLError, YAMLError

from decisis.core.codec import MAX_DEPTH
from decisis.core.refusals import Invalid
from decisis.files.limits import MB

_NODE_BYTES = 8
_MAX_EXPANDED_BYTES = 8 * MB
_CORE_TAG = "tag:yaml.org,2002:"
_WORDS: dict[str, bool | None] = {"": None, "~": None} | {
    spelling: value
    for word, value in (("null", None), ("true", True), ("false", False))
    for spelling in (word, word.title(), word.upper())
}
# Digits with a leading zero stay text: they are codes far more often than numbers.
_NUMBER = re.compile(r"[-+]?(?:(?:0|[1-9][0-9]*)(?:\.[0-9]*)?|\.[0-9]+)(?:[eE][-+]?[0-9]{1,9})?")
_BASED = re.compile(r"0x[0-9a-fA-F]{1,40}|0o[0-7]{1,50}")
_NOT_FINITE = re.compile(r"[-+]?\.(?:inf|nan)", re.IGNORECASE)


def read_yaml(text: str, name: str) -> Any:
    try:
        with warnings.catch_warnings(action="ignore"):
            return _Builder(YAML(typ="safe", pure=True).parse(text)).document()
    except MarkedYAMLError as error:
        line = (error.problem_mark or error.context_mark).line + 1
        problem = "a tab cannot indent; use spaces" if "'\\t'" in str(error.problem) else error.problem
        raise Invalid("unreadable_file", f"{name}, line {line}: {problem}.", line=line) from None
    except (YAMLError, ValueError, OverflowError, AssertionError) as error:
        raise Invalid(
            "unreadable_file", f"{name} is not valid YAML: {' '.join(str(error).split())}"
        ) from None


def _fault(event: Any, problem: str) -> MarkedYAMLError:
    return MarkedYAMLError(problem=problem, problem_mark=event.start_mark)


class _Builder:
    def __init__(self, stream: Iterator[Any]) -> None:
        self._events = stream
        self._anchors: dict[str, tuple[Any, int]] = {}
        self._expanded = 0

    def document(self) -> Any:
        value = None
        for event in self._events:
            if isinstance(event, events.NodeEvent):
                found = self._value(event, 0)
                if value is not None and found is not None:
                    raise _fault(event, "a second document starts here; a file holds one")
                value = value if found is None else found
        return value

    def _value(self, event: Any, depth: int) -> Any:
        if isinstance(event, events.AliasEvent):
            return self._alias(event)
        if depth > MAX_DEPTH:
            raise _fault(event, f"nested deeper than the limit of {MAX_DEPTH}")
        if event.tag and event.tag.removeprefix(_CORE_TAG) not in (
            "str",
            "int",
            "float",
            "bool",
            "map",
            "seq",
        ):
            raise _fault(event, f"the tag {event.tag} is not supported; quote a text that starts with '!'")
        before = self._expanded
        self._expanded += _NODE_BYTES + len(getattr(event, "value", ""))
        if isinstance(event, events.ScalarEvent):
            value = _scalar(event)
        elif isinstance(event, events.SequenceStartEvent):
            value = [self._value(item, depth + 1) for item in self._children()]
        else:
            value = self._mapping(depth + 1)
        if event.anchor:
            self._anchors[event.anchor] = (value, self._expanded - before)
        return value

    def _alias(self, event: Any) -> Any:
        if event.anchor not in self._anchors:
            raise _fault(event, f"the alias *{event.anchor} has no finished anchor before it")
        value, size = self._anchors[event.anchor]
        self._expanded += size
        if self._expanded > _MAX_EXPANDED_BYTES:
            raise _fault(event, f"aliases expand past the limit of {_MAX_EXPANDED_BYTES // MB} MB")
        return value

    def _children(self) -> Iterator[Any]:
        while not isinstance(event := next(self._events), events.CollectionEndEvent):
            yield event

    def _mapping(self, depth: int) -> dict[str, Any]:
        own: dict[str, Any] = {}
        merged: dict[str, Any] = {}
        for key in self._children():
            if not isinstance(key, events.ScalarEvent):
                raise _fault(key, "a key should be text")
            if key.value in own:
                raise _fault(key, f"the key '{key.value}' is given twice")
            value = self._value(next(self._events), depth)
            if key.value != "<<" or key.style:
                own[key.value] = value
                continue
            for source in value if isinstance(value, list) else [value]:
                if not isinstance(source, dict):
                    raise _fault(key, "only mappings can be merged with <<")
                merged.update({name: each for name, each in source.items() if name not in merged})
        return merged | own


def _scalar(event: Any) -> Any:
    text: str = event.value
    if event.style or event.tag == f"{_CORE_TAG}str":
        return text
    if _NOT_FINITE.fullmatch(text):
        raise _fault(event, f"{text} is not an exact number")
    if _NUMBER.fullmatch(text):
        return Decimal(text)
    return int(text, 0) if _BASED.fullmatch(text) else _WORDS.get(text, text)
