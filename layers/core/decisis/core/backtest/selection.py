"""Which flips of a backtest are wanted, and in what order."""

from typing import Literal

from pydantic import ConfigDict, Field

from decisis.core.backtest.question import Question
from decisis.core.refusals import Unreadable
from decisis.core.shapes import BuiltOnUse, suggestion


class FlipSelection(BuiltOnUse):
    model_config = ConfigDict(extra="forbid")

    before: str | None = Field(default=None, alias="from", description="The baseline's decision.")
    to: str | None = Field(default=None, description="The candidate's decision.")
    subject_key: str | None = None
    segment: str | None = Field(default=None, description="A name in `by`. It goes with `value`.")
    value: str | None = Field(default=None, description="The segment's value. `null` is the unknown one.")
    order: str | None = Field(
        default=None, description="A name in `sum`. Without it, the newest run is first."
    )
    direction: Literal["desc", "asc"] = "desc"

    def check(self, question: Question) -> None:
        if (self.segment is None) != (self.value is None):
            raise Unreadable("invalid_query", "segment: goes with value, as in segment=country&value=France.")
        for key, name, noun, known in (
            ("segment", self.segment, "segments by", question.by),
            ("order", self.order, "sum", question.sum),
        ):
            if name is not None and name not in known:
                hint = suggestion(name, list(known))
                raise Unreadable("invalid_query", f"{key}: this backtest has no {noun} '{name[:200]}'.{hint}")
