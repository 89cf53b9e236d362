"""Exit codes. Typer itself exits with 2 for wrong usage."""

from decisis.core.refusals import Refusal

REFUSED = 1
INVALID_LOGIC = 3
EXPECTATION_FAILED = 4


def code_for(refusal: Refusal) -> int:
    return {"invalid_content": INVALID_LOGIC, "acceptance_failed": EXPECTATION_FAILED}.get(
        refusal.reason, REFUSED
    )
