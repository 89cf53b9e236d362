"""`Idempotency-Key` for what has no name that a retry would find taken. Runs keep their own claims."""

from dataclasses import dataclass
from typing import Any, TypeVar

from pydantic import BaseModel

from decisis import clock
from decisis.core.refusals import Conflict
from decisis.store import keys
from decisis.store.reader import Reader
from decisis.store.records import Record

M = TypeVar("M", bound=BaseModel)

KEPT_DAYS = 7
MAX_IDEMPOTENCY_KEY = 64


class Receipt(Record):
    name: str
    fingerprint: str
    answer: dict[str, Any]

    def key(self) -> keys.Key:
        return keys.receipt(self.name)

    def discard_at(self) -> str:
        return clock.later(KEPT_DAYS * 86_400)


@dataclass(frozen=True)
class Once:
    """A request that may be a repeat. It has no `name` when it came with no key."""

    name: str | None = None
    fingerprint: str = ""

    def earlier(self, reader: Reader, model: type[M]) -> M | None:
        """The answer that the first such request got."""
        receipt = reader.get(Receipt, keys.receipt(self.name)) if self.name else None
        if receipt and receipt.fingerprint != self.fingerprint:
            raise Conflict("idempotency_conflict", "This idempotency key was already used with other input.")
        return model.model_validate(receipt.answer) if receipt else None

    def receipt(self, answer: BaseModel) -> Receipt | None:
        """To commit with what was made, so that of two racing requests one loses. It may hold no secret."""
        if self.name is None:
            return None
        return Receipt(name=self.name, fingerprint=self.fingerprint, answer=answer.model_dump())
