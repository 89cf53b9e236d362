"""What each read route takes to import, against boto3, Powertools and pydantic alone."""

import json
import os
import statistics
import subprocess
import sys
import tempfile
from importlib.resources import files

from benchmarks.figures import Figures

ROUNDS, HEAVIEST = 15, 6
READ_TIERS = ("read", "catalog", "any")
EXPLAINING = "import decisis_functions.runs.verdicts, decisis.core.ledger.stored_explanations"
LIBRARIES = """
import boto3
from aws_lambda_powertools import Logger
from pydantic import BaseModel
class Model(BaseModel):
    field: int
"""
"""pydantic loads most of itself only when a model is defined."""
AS_IN_THE_LAYER = "import sys; sys.modules['regex'] = None"
"""lark loads `regex` wherever it is installed. A development tool brings it here, and the layer has none."""


def printed_by(program: str, cache: str) -> float:
    """In a new interpreter, with compiled files as the layer has them."""
    program = f"{AS_IN_THE_LAYER}\n{program}"
    environment = {**os.environ, "PYTHONDONTWRITEBYTECODE": "", "PYTHONPYCACHEPREFIX": cache}
    return float(subprocess.check_output([sys.executable, "-c", program], env=environment))


def times_the_libraries(statements: str, cache: str) -> float:
    """Both are timed in one interpreter, since the machine's pace drifts from one to the next."""
    return printed_by(
        f"from time import process_time as now\nstart = now()\n{LIBRARIES}\nalone = now() - start\n"
        f"{statements}\nprint((now() - start) / alone)",
        cache,
    )


def module_count(statements: str, cache: str) -> float:
    return printed_by(f"import sys\n{statements}\nprint(len(sys.modules))", cache)


def main() -> int:
    figures = Figures()
    table = json.loads(files("decisis_functions").joinpath("routes.json").read_bytes())
    routes = {
        route: f"import {each['module']}"
        for route, each in table.items()
        if route.startswith("GET ") and each["tier"] in READ_TIERS
    }
    with tempfile.TemporaryDirectory() as cache:
        printed_by("\n".join([LIBRARIES, EXPLAINING, *routes.values(), "print(0)"]), cache)
        ranked = sorted(routes, key=lambda route: module_count(routes[route], cache), reverse=True)

        def measured(statements: str) -> float:
            return statistics.median(times_the_libraries(statements, cache) for _ in range(ROUNDS))

        middle = routes[ranked[len(ranked) // 2]]
        figures.note(f"the median of {len(routes)} read routes", measured(middle), "times")
        figures.note("verdicts, with the evaluator that the first page loads", measured(EXPLAINING), "times")
        for route in ranked[:HEAVIEST]:
            figures.at_most(route, measured(routes[route]), "times", 1.5)
    return figures.exit_code


if __name__ == "__main__":
    sys.exit(main())
