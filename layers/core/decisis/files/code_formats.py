"""Number formats that show a whole number as a code: `000000`, `00000-0000`, `"INV-"0`."""

import operator
import re

from decisis.files.package import parsed

_SECTION = re.compile(r'(?:"[^"]*"|\\.|[^;])+')
_CONDITION = re.compile(r"\[(<=|>=|<|>|=)(\d{1,20})\]")
_TOKEN = re.compile(r'"([^"]*)"|\\(.)|\[[^\]]*\]|[_*].|(.)', re.DOTALL)
_TESTS = {"<=": operator.le, ">=": operator.ge, "<": operator.lt, ">": operator.gt, "=": operator.eq}
_NOT_OF_CODES = frozenset(".,%?@eEgGbBdDmMyYhHsS")
_LONGEST = 255

Tokens = list[tuple[bool, str]]
"""Each says whether it is a place for a digit, and gives that place or else its literal text."""


class CodeFormat:
    def __init__(self, written: str) -> None:
        sections = _SECTION.findall(written) if len(written) <= _LONGEST else []
        self._sections = [(_CONDITION.search(section), _code_tokens(section)) for section in sections]

    def __bool__(self) -> bool:
        return bool(self._sections and self._sections[0][1])

    def shown(self, number: int) -> str | None:
        """Of a number that is not negative. None where it shows as an ordinary number."""
        for test, tokens in self._sections:
            if test is None or _TESTS[test[1]](number, int(test[2])):
                return _filled(tokens, str(number)) if tokens else None
        return None


def code_formats(styles: bytes) -> dict[int, CodeFormat]:
    """By the number of each cell style that has one. No built-in format is a code's."""
    if b"formatCode" not in styles:
        return {}
    root = parsed(styles)
    formats = {
        each.get("numFmtId"): CodeFormat(each.get("formatCode", ""))
        for each in root.iterfind("{*}numFmts/{*}numFmt")
    }
    used = (formats.get(style.get("numFmtId")) for style in root.iterfind("{*}cellXfs/{*}xf"))
    return {number: each for number, each in enumerate(used) if each}


def _code_tokens(section: str) -> Tokens | None:
    tokens: Tokens = []
    for quoted, escaped, bare in _TOKEN.findall(section):
        if bare in _NOT_OF_CODES or (bare == "/" and "#" in section):
            return None
        if text := quoted or escaped or bare:
            tokens.append((bare in ("0", "#"), text))
    places = [at for at, (is_place, _) in enumerate(tokens) if is_place]
    if not places:
        return None
    is_padded = tokens.count((True, "0")) > 1
    is_led = any(character.isalnum() for _, text in tokens[: places[0]] for character in text)
    is_parted = places[-1] - places[0] >= len(places)
    return tokens if is_padded or is_led or is_parted else None


def _filled(tokens: Tokens, digits: str) -> str:
    """Places are filled from the right, and the first takes all digits that are left."""
    first = next(at for at, (is_place, _) in enumerate(tokens) if is_place)
    parts = []
    for at, (is_place, text) in reversed(list(enumerate(tokens))):
        if is_place:
            taken = digits if at == first else digits[-1:]
            parts.append(taken or text.strip("#"))
            digits = digits[:-1]
        else:
            parts.append(text)
    return "".join(reversed(parts)).strip()
