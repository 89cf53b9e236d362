"""Writes made-up loan applications, and how each loan turned out: python generate.py DIR"""

import csv
import random
import sys
from pathlib import Path

APPLICATIONS = 5000


def application(chance: random.Random, number: int) -> dict[str, object]:
    income = 1000 * chance.randint(20, 120)
    return {
        "id": f"L{number:05}",
        "amount": 500 * chance.randint(2, 50),
        "income": income if chance.random() > 0.02 else "",
        "debt": int(income * chance.random() * 0.6),
        "years_employed": chance.randint(0, 12),
        "late_payments": chance.choice([0, 0, 0, 0, 1, 1, 2, 3, 5]),
        "housing": chance.choice(["owns", "rents"]),
    }


def outcome(chance: random.Random, loan: dict[str, object]) -> dict[str, object]:
    """Late payments and a new job make a default likelier."""
    risk = 0.02 + 0.06 * int(str(loan["late_payments"])) + 0.08 * (loan["years_employed"] == 0)
    return {"id": loan["id"], "status": "default" if chance.random() < risk else "repaid"}


def write(path: Path, rows: list[dict[str, object]]) -> None:
    with path.open("w", newline="") as file:
        writer = csv.DictWriter(file, list(rows[0]))
        writer.writeheader()
        writer.writerows(rows)


def main(folder: Path) -> None:
    chance = random.Random(1)
    loans = [application(chance, number) for number in range(1, APPLICATIONS + 1)]
    folder.mkdir(parents=True, exist_ok=True)
    write(folder / "applications.csv", loans)
    write(folder / "repayments.csv", [outcome(chance, loan) for loan in loans])


if __name__ == "__main__":
    main(Path(sys.argv[1]))
