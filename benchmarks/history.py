"""The verdict diff and a sweep over 500 runs of 200 subjects, through the API."""

import statistics
import sys
from typing import Any

from benchmarks.figures import Figures, seconds
from benchmarks.invoices import as_csv, content, invoices
from benchmarks.served import app_with_history

RUNS, SUBJECTS, VALUES, ROUNDS = 500, 200, 20, 3


def main() -> int:
    figures = Figures()
    files = (as_csv(invoices(SUBJECTS, seed=seed)) for seed in range(RUNS))
    with app_with_history(content(), files) as app:

        def timed(*path: str, **body: Any) -> float:
            def ask() -> None:
                answer = app.post(*path, **body)
                if (answer.get("runsCompared") or answer.get("runs_compared")) != RUNS:
                    raise SystemExit(f"Not all runs were compared: {answer['warnings'][:1]}")

            return statistics.median(seconds(ask) for _ in range(ROUNDS))

        candidate = content(tax_rate="row.tax <= row.net * 0.21")
        diff = timed("replay", "verdict-diff", content=candidate, lastNRuns=RUNS)
        figures.at_most(f"diff over {RUNS} runs of {SUBJECTS} subjects, one card changed", diff, "s", 10)
        values = list(range(3000, 5000, 2000 // VALUES))
        sweep = timed("replay", "sweep", param="limit", values=values, last_n_runs=RUNS)
        figures.note(f"sweep of {VALUES} values", sweep, "s")
        figures.at_most(f"sweep of {VALUES} values", sweep / diff, "diffs", 4)
    return figures.exit_code


if __name__ == "__main__":
    sys.exit(main())
