"""Why a model is not imported, and where in it the cause lies."""

from collections.abc import Iterator
from contextlib import contextmanager

from decisis.core.language.syntax import shortened
from decisis.core.refusals import Invalid


class Untranslatable(Exception):
    """A part of a model that has no faithful translation. The text completes "… cannot be imported: "."""

    reason = "no_faithful_translation"


class Malformed(Untranslatable):
    """A part that its own engine could not read either."""

    reason = "invalid_model"


@contextmanager
def translating(node: str, place: str, expression: str | None = None) -> Iterator[None]:
    """Turns a fault into a refusal that names the node and the expression."""
    try:
        try:
            yield
        except RecursionError:
            raise Untranslatable("it is nested too deeply") from None
    except Untranslatable as fault:
        details = {"node": node} if expression is None else {"node": node, "expression": expression[:4000]}
        what = "this" if expression is None else f"`{shortened(' '.join(expression.split()))}`"
        message = f"{place}: {what} cannot be imported: {fault}" + ("" if str(fault).endswith("?") else ".")
        raise Invalid(fault.reason, message, **details) from None
