"""Whether work will end before the gateway stops waiting, told from how it has gone so far.

Size alone cannot tell: cards that go through lists or compare names cost many times more than plain ones.
"""

from time import monotonic

from decisis.core.refusals import TooLarge

SECONDS = 24.0
"""Of API Gateway's 29. The others are for a cold start, finding the runs and the answer."""
_HEAD_START = 0.2
"""The share of the time by which work may lag at first, while it connects, compiles and fetches ahead."""
_MARGIN = 0.8
"""What a refusal says would fit should still fit at the next try."""


class Pace:
    def __init__(self, seconds: float = SECONDS) -> None:
        self._seconds = seconds
        self._started = monotonic()

    def share_that_fits(self, done: float) -> float:
        """Of the whole work, of which the share `done` is behind. 1 while all of it seems to fit."""
        used = (monotonic() - self._started) / self._seconds
        return 1 if used <= done + _HEAD_START * (1 - done) else _MARGIN * done / used

    def require(self, done: float) -> None:
        """For work on a single run."""
        if self.share_that_fits(done) < 1:
            message = "This run does not fit the limit of 29 s. Try less, or use the command line on a file."
            raise TooLarge("replay_too_large", message, runs_that_fit=0)
