"""Works out, while compiling, the expressions of a table that name nothing but `params`."""

from typing import Any

from decisis.core.editions import Edition
from decisis.core.language.cell_reads import Witness
from decisis.core.language.checker import Checker, Form
from decisis.core.language.evaluator import Environment, Evaluator
from decisis.core.language.functions import operations_of
from decisis.core.language.lanes import Exhausted, Meter
from decisis.core.language.syntax import Mistake, Node
from decisis.core.language.values import TOO_COSTLY

_STEPS = 2_000_000
"""For all of them together. What is left over is evaluated with each run, as any expression is."""


class Constants:
    def __init__(self, params: dict[str, Any], edition: Edition) -> None:
        self._forms = {"params": Form("params", params)}
        self._meter = Meter(_STEPS)
        witness, operations = Witness({}, rated=False), operations_of(edition)
        environment = Environment(lambda _: params, witness, meter=self._meter, operations=operations)
        self._evaluator = Evaluator(environment, 1, {})

    def value(self, tree: Node) -> Any:
        """An unknown where it has a mistake, or leaves more behind than its value."""
        try:
            Checker().check(tree, self._forms)
            evaluated = self._evaluator.run(tree)
        except (Mistake, Exhausted):
            return TOO_COSTLY
        return TOO_COSTLY if evaluated.notes.confidence or evaluated.notes.doubts else evaluated.column.at(0)
