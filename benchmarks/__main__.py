"""Run every benchmark, or those named: python -m benchmarks [NAME ...]"""

import os
import subprocess
import sys

NAMES = (
    "throughput",
    "one_decision",
    "decision_tables",
    "real_files",
    "costly_rules",
    "sweep_cost",
    "imports",
    "large_run",
    "workbook",
    "history",
    "backtest",
    "budget",
    "limits",
    "held_subjects",
    "app_reads",
    "one_machine",
    "stored_runs",
    "log",
    "console_lists",
    "console_table",
    "erasure",
)


def main(names: list[str]) -> int:
    if strays := [name for name in names if name not in NAMES]:
        print(f"There is no benchmark '{strays[0]}'. Choose from: {', '.join(NAMES)}.", file=sys.stderr)
        return 2
    missed = []
    for name in names or NAMES:
        print(f"\n{name} (load {os.getloadavg()[0]:.1f} on {os.cpu_count()} cores)", flush=True)
        # A process each, so that no benchmark warms the caches or raises the peak memory of another.
        if subprocess.run([sys.executable, "-m", f"benchmarks.{name}"], check=False).returncode:
            missed.append(name)
    print(f"\nMissed or failed: {', '.join(missed)}." if missed else "\nEvery target was met.")
    return int(bool(missed))


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
