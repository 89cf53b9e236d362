"""What deciding some runs brought up, beside their facts."""

from collections import Counter

from pydantic import Field

from decisis.core.backtest.result import UndecidedRun
from decisis.core.compare.rerun import left_out
from decisis.core.shapes import Shape

NAMED = 100
_WARNED_OF = 20


class Notes(Shape):
    runs: int = 0
    without_episode: int = 0
    pruned: int = 0
    by_one_side: int = 0
    """Runs that one side decides and the other cannot."""
    by_neither: int = 0
    undecided: list[UndecidedRun] = Field(default_factory=list)
    """The first of both kinds."""
    on_old_rows: list[str] = Field(default_factory=list)
    """A sentence for each read that a side was decided on though it names another source."""
    others: list[str] = Field(default_factory=list)

    def add_undecided(self, run: UndecidedRun) -> None:
        self.by_one_side += len(run.sides) == 1
        self.by_neither += len(run.sides) == 2
        self._name([run])

    def add(self, other: "Notes") -> None:
        counts = Counter(self.model_dump(include=_COUNTS)) + Counter(other.model_dump(include=_COUNTS))
        for name in _COUNTS:
            setattr(self, name, counts[name])
        self._name(other.undecided)
        self.on_old_rows = list(dict.fromkeys(self.on_old_rows + other.on_old_rows))
        self.warn(*other.others)

    def warn(self, *warnings: str) -> None:
        self.others = list(dict.fromkeys([*self.others, *warnings]))[:NAMED]

    @property
    def warnings(self) -> list[str]:
        found = [in_words(run) for run in self.undecided[:_WARNED_OF]]
        if (more := self.by_one_side + self.by_neither - len(found)) > 0:
            found.append(f"{more:,} more runs could not be decided.")
        if self.without_episode:
            found.append(
                f"{self.without_episode:,} runs ended before they froze an episode, and are left out."
            )
        return found + left_out(self.pruned) + self.on_old_rows + self.others

    def _name(self, runs: list[UndecidedRun]) -> None:
        """Those that only one side cannot decide come first, since the change is their cause."""
        self.undecided = sorted(self.undecided + runs, key=lambda run: len(run.sides))[:NAMED]


_COUNTS = {"runs", "without_episode", "pruned", "by_one_side", "by_neither"}


def in_words(run: UndecidedRun) -> str:
    who = f"The {run.sides[0]} could not" if len(run.sides) == 1 else "Neither side could"
    return f"{who} decide run {run.run_id}: {run.message}"
