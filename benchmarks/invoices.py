"""Seeded invoices, and an app of ten mixed cards that decides them."""

import csv
import io
import random
from typing import Any

FIELDS = {
    "id": "text",
    "net": "number",
    "tax": "number",
    "gross": "number",
    "quantity": "number",
    "weight": "number",
    "country": "text",
    "currency": "text",
    "order": "text",
    "tier": "text",
    "approved": "boolean",
}
CARDS = {
    "limit": "row.gross <= params.limit",
    "adds_up": "row.net + row.tax == row.gross",
    "tax_rate": "row.tax <= row.net * 0.2",
    "quantity": "row.quantity > 0 && row.quantity <= 150",
    "unit_weight": "row.weight / row.quantity < 40",
    "country": "row.country in ['DE', 'FR', 'NL']",
    "currency": "row.currency != 'RUB'",
    "order": "row.order.startsWith('PO-')",
    "approval": "row.approved || row.net < 1000",
    "tier": "row.net <= (row.tier == 'A' ? 5000 : 2500)",
}


def content(**changed_cards: str) -> dict[str, Any]:
    return {
        "contract": {"reads": [{"name": "invoices", "kind": "input", "fields": FIELDS}]},
        "logic": {
            "subjects": {"from": "invoices", "group_by": "id"},
            "params": {"limit": 4000},
            "cards": [{"id": name, "require": rule} for name, rule in (CARDS | changed_cards).items()],
        },
    }


def invoices(count: int, gaps: float = 0, seed: int = 1) -> list[dict[str, Any]]:
    """`gaps` is the share of cells that are null or missing."""
    chance = random.Random(seed)
    rows = []
    for number in range(count):
        net = chance.randrange(100, 500_000)
        tax = net * chance.choice([7, 19, 19, 21]) // 100
        row: dict[str, Any] = {
            "net": net / 100,
            "tax": tax / 100,
            "gross": (net + tax + (chance.random() < 0.03)) / 100,
            "quantity": chance.randrange(1, 170),
            "weight": chance.randrange(10, 30_000) / 10,
            "country": chance.choice(["DE", "DE", "FR", "NL", "US"]),
            "currency": chance.choice(["EUR"] * 8 + ["USD", "RUB"]),
            "order": f"{chance.choice(['PO'] * 9 + ['XX'])}-{chance.randrange(10**6)}",
            "tier": chance.choice("ABC"),
            "approved": chance.random() < 0.8,
        }
        for name in [name for name in row if chance.random() < gaps]:
            if chance.random() < 0.5:
                row[name] = None
            else:
                del row[name]
        rows.append({"id": f"INV-{number}", **row})
    return rows


def as_csv(rows: list[dict[str, Any]]) -> bytes:
    text = io.StringIO()
    writer = csv.DictWriter(text, list(FIELDS))
    writer.writeheader()
    writer.writerows(rows)
    return text.getvalue().encode()
