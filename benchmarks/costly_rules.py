"""Three legal rules that do far more work than their size suggests. Each runs in a process of its own."""

import resource
import sys
import time
from concurrent.futures import ProcessPoolExecutor
from typing import Any

import decisis
from benchmarks.figures import Figures

Rows = list[dict[str, Any]]

SECONDS, MEGABYTES = 10, 1024
RULES = {
    "keys": "ref.exists(k, k == row.k)",
    "watchlist": "ref.exists(r, row.k.matches(r.pattern))",
    "wide rows": "ref.all(r, r != row)",
}


def tables(case: str) -> tuple[Rows, Rows]:
    """The subjects and the reference table."""
    if case == "wide rows":
        rows = [{"k": k, **{f"c{column}": column for column in range(1000)}} for k in range(400)]
        return rows[:200], rows[200:]
    subjects = [{"k": f"Vendor {k} Ltd"} for k in range(20_000 if case == "keys" else 1000)]
    patterns = [{"pattern": rf"(?i)^vendor\s+{k}\s+(ltd|gmbh)$"} for k in range(200)]
    return subjects, subjects if case == "keys" else patterns


def measure(case: str, semantics: int) -> tuple[str, float, float]:
    reference = {"name": "ref", "kind": "reference_table", "ref": "ref"}
    reads = [{"name": "lines", "kind": "input"}, reference | ({"key": "k"} if case == "keys" else {})]
    logic = {"subjects": {"from": "lines", "group_by": "k"}, "cards": [{"id": "c", "require": RULES[case]}]}
    app = decisis.load({"semantics": semantics, "contract": {"reads": reads}, "logic": logic})
    lines, ref = tables(case)
    started = time.process_time()
    try:
        end = f"{app.decide({'lines': lines}, reads={'ref': ref}).summary.passed} pass"
    except decisis.Refusal as refusal:
        end = refusal.reason
    return end, time.process_time() - started, resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024


def main() -> int:
    figures = Figures()
    for semantics in (2, 1):
        for case in RULES:
            with ProcessPoolExecutor(1) as process:
                end, seconds, megabytes = process.submit(measure, case, semantics).result()
            what = f"Edition {semantics}, {case}: {end}"
            if case == "watchlist" and end != "200 pass":
                raise SystemExit(f"{what}, where 200 subjects are on the list.")
            figures.at_most(what, seconds, "s", SECONDS if semantics == 2 else 25)
            figures.at_most(what, megabytes, "MB", MEGABYTES)
    return figures.exit_code


if __name__ == "__main__":
    sys.exit(main())
