"""A cursor over the tokens of one expression, for the parsers of both languages."""

import re
from collections.abc import Callable
from typing import NamedTuple, TypeVar

from decisis.core.language.parser import MAX_LENGTH
from decisis.importers.faults import Malformed, Untranslatable

T = TypeVar("T")


class Token(NamedTuple):
    kind: str
    """The name of the pattern's group that matched, or `end`."""
    text: str
    start: int


class Tokens:
    def __init__(self, source: str, pattern: re.Pattern[str]) -> None:
        """The pattern skips blanks itself, and its last group takes any character."""
        if len(source) > 2 * MAX_LENGTH:
            raise Untranslatable(f"it is longer than the limit of {2 * MAX_LENGTH:,} characters")
        self.source = source
        self._pattern = pattern
        self.consumed = 0
        """Where the last token that was taken ends."""
        self.next = self._at(0)

    def _at(self, position: int) -> Token:
        found = self._pattern.match(self.source, position)
        if found is None or found.lastgroup is None:
            return Token("end", "", len(self.source))
        return Token(found.lastgroup, found[found.lastgroup], found.start(found.lastgroup))

    @property
    def second(self) -> Token:
        return self._at(self.next.start + len(self.next.text))

    def move_to(self, position: int) -> None:
        self.consumed, self.next = position, self._at(position)

    def take(self) -> Token:
        token = self.next
        self.move_to(token.start + len(token.text))
        return token

    def accept(self, *texts: str) -> str | None:
        return self.take().text if self.next.text in texts else None

    def expect(self, *texts: str) -> str:
        if self.next.text not in texts:
            raise self.unexpected()
        return self.take().text

    def listed(self, item: Callable[[], T], closing: str) -> list[T]:
        """Items with commas between them, up to and with a closing bracket."""
        items = []
        while not self.accept(closing):
            items.append(item())
            if self.next.text != closing:
                self.expect(",")
        return items

    def finish(self) -> None:
        if self.next.kind != "end":
            raise self.unexpected()

    def unexpected(self) -> Malformed:
        if self.next.kind == "end":
            return Malformed("it ends too early")
        return Malformed(f"'{self.next.text[:40]}' at character {self.next.start + 1} is unexpected")
