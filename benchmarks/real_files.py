"""An invoice app on real CSV files, file reading included, against the first release.

The app and the files are in `../shared/data`, beside the checkout.
"""

import io
import json
import os
import subprocess
import sys
import tarfile
import tempfile
from pathlib import Path
from typing import Any

from benchmarks.figures import Figures

ROOT = Path(__file__).resolve().parents[1]
DATA = ROOT.parent / "shared" / "data"
FIRST_RELEASE = "5151dc2"
ROUNDS = 25

NOW = """
def decide(path):
    columns = app.decide(path).columns()
    return columns["subject_key"], columns["decision"], columns["output:total"]
"""
# That release's library took no file, and explained each verdict that was read. This was its quickest way.
AT_FIRST = """
from decisis.core.decide import decide as decide_episode
from decisis.core.episode import Episode, Source
from decisis.files.tables import read_for

def decide(path):
    table = read_for(app._logic.reads["lines"], path.read_bytes(), path.name)
    episode = Episode({}, "2027-01-31T09:00:00Z", {"lines": Source(table, "input:lines")})
    result = decide_episode(app._logic, episode)
    return result.keys, [ruling.decision for ruling in result.rulings], result.outputs["total"]
"""
PROGRAM = """
import json, pathlib, sys, time, decisis
data = pathlib.Path(sys.argv[1])
app, paths = decisis.load(data / "invoice-approval.yaml"), sorted(data.glob("online-retail/*.csv"))
{decide}
for _ in sys.stdin:
    started = time.process_time()
    results = [decide(path) for path in paths]
    print(json.dumps([time.process_time() - started, results], default=str), flush=True)
"""


def start(tree: Path, decide: str) -> subprocess.Popen[str]:
    """A process that decides all files once for each line that it is sent."""
    environment = {**os.environ, "PYTHONPATH": str(tree / "layers" / "core")}
    command = [sys.executable, "-c", PROGRAM.format(decide=decide), str(DATA)]
    return subprocess.Popen(
        command, env=environment, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True
    )


def timed(process: subprocess.Popen[str]) -> tuple[float, Any]:
    assert process.stdin and process.stdout
    print(file=process.stdin, flush=True)
    seconds, results = json.loads(process.stdout.readline())
    return seconds, [[list(map(str, column)) for column in result] for result in results]


def main() -> int:
    if not DATA.is_dir():
        print("  Skipped: ../shared is not beside this checkout.")
        return 0
    with tempfile.TemporaryDirectory() as first:
        archive = subprocess.check_output(["git", "archive", FIRST_RELEASE, "layers/core"], cwd=ROOT)
        with tarfile.open(fileobj=io.BytesIO(archive)) as files:
            files.extractall(first, filter="data")
        with start(ROOT, NOW) as ours, start(Path(first), AT_FIRST) as theirs:
            turns = [(timed(ours), timed(theirs)) for _ in range(ROUNDS)]
    (now, results), (before, expected) = map(min, zip(*turns, strict=True))
    if results != expected:
        raise SystemExit("The releases disagree.")
    figures, invoices = Figures(), sum(len(keys) for keys, _, _ in results)
    figures.note(
        f"{len(results)} files, {invoices} invoices", now * 1e3, "ms", f"{before * 1e3:.0f} ms at first"
    )
    figures.at_least("Against the first release", before / now, "times", 2)
    return figures.exit_code


if __name__ == "__main__":
    sys.exit(main())
