"""The example runs as its page says, and its figures agree with the policy worked out by hand."""

import csv
import os
import re
import shutil
import subprocess
import sys
from collections import Counter
from pathlib import Path

from tests.harness.commands import path_with_decisis

EXAMPLE = Path(__file__).parents[3] / "examples/credit_policy"


def by_hand(loan, points_for_a_slip):
    if not loan["income"]:
        return "hold"
    years, late, amount = int(loan["years_employed"]), int(loan["late_payments"]), int(loan["amount"])
    fifths, income = 5 * int(loan["debt"]), int(loan["income"])
    score = 5 if years < 1 else 15 if years < 5 else 25
    score += 35 if fifths <= income else 0 if fifths > 2 * income else 25 if loan["housing"] == "owns" else 15
    score += 40 if not late else points_for_a_slip if late < 3 else 0
    if (score >= 90 and amount <= 30000) or (score >= 70 and amount <= 15000):
        return "approve"
    return "refer" if score >= 45 else "decline"


def test_the_page_runs_and_its_moves_are_right(tmp_path):
    folder = shutil.copytree(EXAMPLE, tmp_path / "example")
    page = (folder / "README.md").read_text()
    script = "\n".join(re.findall(r"```sh\n(.*?)```", page, re.DOTALL)).replace("python", sys.executable)
    environment = os.environ | path_with_decisis(tmp_path)
    done = subprocess.run(
        ["bash", "-ec", script], cwd=folder, env=environment, capture_output=True, text=True
    )
    assert done.returncode == 0, done.stderr
    [shown] = re.findall(r"```text\n(.*?)```", page, re.DOTALL)
    assert " ".join(shown.split()) in " ".join(done.stdout.split())
    with (folder / "data/applications.csv").open() as file:
        moves = Counter((by_hand(loan, 20), by_hand(loan, 30)) for loan in csv.DictReader(file))
    assert {
        (old, new): int(count) for old, new, count in re.findall(r"^(\w+) +(\w+) +(\d+) ", shown, re.M)
    } == moves
