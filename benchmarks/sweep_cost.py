"""What a sweep of 20 values costs in verdict diffs, over episodes that are in memory already."""

import random
import sys
import time
from collections.abc import Iterator
from decimal import Decimal
from typing import Any

from benchmarks.figures import Figures, seconds
from decisis.core.compare.diff import verdict_diff
from decisis.core.compare.rerun import variant
from decisis.core.compare.sweep import SweepRequest, sweep
from decisis.core.compiler.logic import compile_content
from decisis.core.engine.episode import Episode

RUNS, SUBJECTS, ROUNDS = 500, 200, 3
MOST_DIFFS = 4

CARDS = [
    {"id": "limit", "require": "total <= params.limit"},
    {"id": "positive", "require": "rows.all(r, r.amount > 0)"},
    *({"id": f"band-{n}", "require": f"row.units > {n} || row.amount < {7 * n}"} for n in range(8)),
]
CONTENT = {
    "contract": {"reads": [{"name": "lines", "kind": "input"}]},
    "logic": {
        "subjects": {"from": "lines", "group_by": "id"},
        "params": {"limit": 100},
        "let": {"total": "sum(rows.map(r, r.amount))"},
        "cards": CARDS,
        "outputs": {"total": "total"},
    },
}


def make_lines(chance: random.Random) -> list[dict[str, Any]]:
    return [
        {"id": f"s{n}", "units": chance.randrange(100), "amount": Decimal(chance.randint(1, 15_000)) / 100}
        for n in range(SUBJECTS)
    ]


def main() -> int:
    chance = random.Random(1)
    inputs = [{"lines": make_lines(chance)} for _ in range(RUNS)]
    today = compile_content(CONTENT)
    candidate = variant(today, params={"limit": 110})
    request = SweepRequest.model_validate({"param": "limit", "from": 50, "to": 145, "steps": 20})

    def episodes() -> Iterator[tuple[str, Episode]]:
        return ((str(n), Episode(each, "2027-01-01T00:00:00.000Z")) for n, each in enumerate(inputs))

    diff = min(
        seconds(lambda: verdict_diff(today, candidate, episodes()), time.process_time) for _ in range(ROUNDS)
    )
    swept = min(
        seconds(lambda: sweep(today, request, episodes(), None), time.process_time) for _ in range(ROUNDS)
    )
    figures = Figures()
    figures.note(f"diff over {RUNS} episodes of {SUBJECTS} subjects, in memory", diff, "s")
    figures.at_most("sweep of 20 values, in memory", swept / diff, "diffs", MOST_DIFFS)
    return figures.exit_code


if __name__ == "__main__":
    sys.exit(main())
