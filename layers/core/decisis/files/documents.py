"""One YAML or JSON document: a manifest, an acceptance set, a run's input."""

import json
import re
from decimal import Decimal, InvalidOperation
from pathlib import Path
from typing import Any, NoReturn

from decisis.core import codec
from decisis.core.refusals import Invalid
from decisis.files.limits import MB, check_bytes
from decisis.files.text import text_of

MAX_YAML_BYTES = 1 * MB
"""The parser can take 15 s for this much, and a request must be answered within 29."""
MAX_YAML_MANIFEST_BYTES = 6 * MB
"""Room for 4 MB of content, with the spaces that YAML adds. The server fetches none so large."""

starts_as_json = re.compile(r'\s*(?:\[\s*)?(?:\{\s*["}]|\]\s*\Z)').match


def manifest_at(path: Path) -> Path:
    """An app is named by its manifest, or by the folder that holds it."""
    return path / "app.yaml" if path.is_dir() else path


def read_document(data: bytes, name: str) -> Any:
    """The document's value, with exact numbers. `name` leads each message."""
    check_bytes(len(data), name)
    return parse_document(text_of(data, name), name, MAX_YAML_MANIFEST_BYTES)


def parse_document(text: str, name: str, max_yaml_bytes: int = MAX_YAML_BYTES) -> Any:
    if starts_as_json(text) and not name.lower().endswith((".yaml", ".yml")):
        value = _read_json(text, name)
    else:
        from decisis.files.yaml_values import read_yaml

        check_bytes(len(text), f"{name}, being YAML,", max_yaml_bytes)
        value = read_yaml(text, name)
    codec.check_limits(value)
    try:
        # Through the codec, values are as the API would see them, and aliases become copies.
        return codec.decode_stored(codec.encode(value))
    except UnicodeEncodeError:
        raise Invalid("unreadable_file", f"{name} holds an escape that is half of a character.") from None


def _read_json(text: str, name: str) -> Any:
    """By the standard library, which can tell a repeated key and an error's line; the codec cannot."""

    def refuse(problem: str) -> NoReturn:
        raise Invalid("unreadable_file", f"{name}: {problem}.") from None

    def unique(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
        found: dict[str, Any] = {}
        for key, value in pairs:
            if key in found:
                refuse(f"the key {key!r} is given twice in one object")
            found[key] = value
        return found

    try:
        return json.loads(
            text,
            object_pairs_hook=unique,
            parse_float=Decimal,
            parse_constant=lambda word: refuse(f"{word} is not an exact number"),
        )
    except json.JSONDecodeError as error:
        message = f"{name}, line {error.lineno}: not valid JSON at column {error.colno}: {error.msg}."
        raise Invalid("unreadable_file", message, line=error.lineno) from None
    except RecursionError:
        refuse(f"nested deeper than the limit of {codec.MAX_DEPTH}")
    except (ValueError, InvalidOperation):
        refuse(f"a number has at most {codec.MAX_DIGITS} digits and an exponent of ±{codec.MAX_EXPONENT}")
