"""What each read route takes to import, against boto3, Powertools and pydantic alone."""

import json
import os
import subprocess
import sys
import tempfile
from importlib.resources import files

from benchmarks.figures import Figures

ROUNDS, HEAVIEST = 7, 6
READ_TIERS = ("read", "catalog", "any")
EXPLAINING = "import decisis_functions.runs.verdicts, decisis.core.excerpt"
LIBRARIES = """
import boto3
from aws_lambda_powertools import Logger
from pydantic import BaseModel
class Model(BaseModel):
    field: int
"""
"""pydantic loads most of itself only when a model is defined."""


def printed_by(program: str, cache: str) -> float:
    """In a new interpreter, with compiled files as the layer has them."""
    environment = {**os.environ, "PYTHONDONTWRITEBYTECODE": "", "PYTHONPYCACHEPREFIX": cache}
    return float(subprocess.check_output([sys.executable, "-c", program], env=environment))


def import_seconds(statements: str, cache: str) -> float:
    return printed_by(
        f"import time\nt = time.process_time()\n{statements}\nprint(time.process_time() - t)", cache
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
        import_seconds("\n".join([LIBRARIES, EXPLAINING, *routes.values()]), cache)
        ranked = sorted(routes, key=lambda route: module_count(routes[route], cache), reverse=True)
        chosen = {route: routes[route] for route in ranked[:HEAVIEST]}
        chosen |= {
            "median": routes[ranked[len(ranked) // 2]],
            "libraries": LIBRARIES,
            "explaining": EXPLAINING,
        }
        rounds = [{name: import_seconds(each, cache) for name, each in chosen.items()} for _ in range(ROUNDS)]
    best = {name: min(each[name] for each in rounds) for name in chosen}
    alone = best.pop("libraries")
    figures.note("boto3, Powertools and pydantic alone", 1000 * alone, "ms")
    figures.note(f"the median of {len(routes)} read routes", best.pop("median") / alone, "times")
    figures.note(
        "verdicts, with the evaluator that the first page loads", best.pop("explaining") / alone, "times"
    )
    for route in sorted(best, key=best.__getitem__, reverse=True):
        figures.at_most(route, best[route] / alone, "times", 1.5)
    return figures.exit_code


if __name__ == "__main__":
    sys.exit(main())
