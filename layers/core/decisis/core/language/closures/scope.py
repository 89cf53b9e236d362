"""The names of one subject, and what is counted while it is evaluated."""

from collections.abc import Callable
from typing import Any

MOST_STEPS = 5000
"""Beyond the fixed ones. With more, columns are quicker."""

# A scope holds these under names that no rule can use.
STEPS = " steps"
HITS = " hits"
"""The tally of each lookup in a decision table."""

Scope = dict[str, Any]
Closure = Callable[[Scope], Any]


class Unsuited(Exception):
    """This expression or this subject needs the evaluator."""


def spend(scope: Scope, steps: int) -> None:
    scope[STEPS] += steps
    if scope[STEPS] > MOST_STEPS:
        raise Unsuited
