"""What a backtest is asked, beside its two sides and its runs."""

from typing import Annotated, Literal

from pydantic import Field

from decisis.core.compare.sweep_points import SweptValues
from decisis.core.shapes import StrictInput

MAX_SUMS = 10
MAX_SEGMENTINGS = 5

_Name = Annotated[str, Field(min_length=1, max_length=100, pattern=r"^[^\x00-\x1f]+$")]
_Source = Annotated[str, Field(min_length=1, max_length=2000)]


class Labels(StrictInput):
    """Outcomes that became known later: a reference table whose column `key` holds subject keys."""

    ref: Annotated[str, Field(min_length=1, max_length=200)]
    key: Annotated[str, Field(min_length=1, max_length=200)]
    bad: _Source = Field(description="An expression that reads the subject's row as `label`.")


class Question(StrictInput):
    count: Literal["latest", "every"] = Field(
        default="latest", description="`latest` takes each subject key once, from its newest run."
    )
    sum: Annotated[dict[_Name, _Source], Field(max_length=MAX_SUMS)] = Field(
        default_factory=dict, description="By name, an expression for each subject that is added up."
    )
    by: Annotated[dict[_Name, _Source], Field(max_length=MAX_SEGMENTINGS)] = Field(
        default_factory=dict, description="By name, an expression that gives each subject's segment."
    )
    labels: Labels | None = None
    sweep: SweptValues | None = None
