"""A run that looks up one key in another app, as that app's standing decisions grow."""

import statistics
import sys
import tempfile
import time
from pathlib import Path
from typing import Any

from benchmarks.figures import Figures, seconds
from decisis_local.stack.environment import isolate_from_aws
from tests.harness.apps import LOADS, TestApp, loads, varied
from tests.harness.stack import EmbeddedStack

SIZES, RUNS = (200, 20_000), 200


def reading(slug: str) -> dict[str, Any]:
    return {
        "contract": {"reads": [{"name": "seen", "kind": "app", "ref": slug, "key": "subject_key"}]},
        "logic": {"cards": [{"id": "known", "require": "seen[input.load].outcome == 'passed'"}]},
    }


def main() -> int:
    isolate_from_aws()
    figures = Figures()
    with tempfile.TemporaryDirectory() as folder, EmbeddedStack.open(Path(folder)) as stack:
        api, readers = stack.activate().workspace().api, {}
        for size in SIZES:
            source = TestApp.live(api, varied(LOADS, acts=[]))
            source.run(loads(**{f"load-{number}": 1 for number in range(size)}))
            stack.drain()
            readers[size] = TestApp.live(api, reading(source.slug))

        def run(size: int, number: int) -> None:
            if readers[size].run({"load": f"load-{number * size // RUNS}"})["outcome"] != "passed":
                raise SystemExit("The run did not find its key.")

        taken: dict[int, list[float]] = {size: [] for size in SIZES}
        for number in range(RUNS):
            for size in SIZES:
                taken[size].append(seconds(lambda: run(size, number), time.process_time))  # noqa: B023
    small, large = (statistics.median(taken[size]) for size in SIZES)
    figures.note(f"a run that looks up one of {SIZES[0]:,} standing decisions", small * 1000, "ms")
    figures.at_most(f"the same among {SIZES[1]:,}", large / small, "times", 2)
    return figures.exit_code


if __name__ == "__main__":
    sys.exit(main())
