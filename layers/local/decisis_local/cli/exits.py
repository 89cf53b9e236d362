"""Exit codes. Typer itself exits with 2 for wrong usage."""

from decisis.core.refusals import Refusal

REFUSED = 1
INVALID_LOGIC = 3
EXPECTATION_FAILED = 4


def code_for(refusal: Refusal) -> int:
    return INVALID_LOGIC if refusal.reason in ("invalid_content", "pending_cards") else REFUSED
