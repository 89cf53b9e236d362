"""Made-up invoices. They come from a seed, so each demo shows the same."""

import random
from decimal import Decimal
from typing import Any

PRICES = {
    "pallet": Decimal("11.40"),
    "film": Decimal("23.90"),
    "carton": Decimal("1.85"),
    "tape": Decimal("2.30"),
}
_SUPPLIERS = ("Alder Packaging", "Brook & Fen", "Corvid Supplies", "Dunmore Trading")
_A_WEEK = 20


def week(number: int) -> list[dict[str, Any]]:
    """A week's invoice lines. A few are overpriced, lack an order, or name an item with no agreed price."""
    chance = random.Random(number)
    lines = []
    for count in range(1, _A_WEEK + 1):
        head = {
            "invoice": f"INV-{number}{count:02}",
            "supplier": chance.choice(_SUPPLIERS),
            "order_no": None if chance.random() < 0.08 else f"PO-{chance.randrange(4000, 5000)}",
        }
        for item in chance.sample(sorted(PRICES), chance.randint(1, 3)):
            markup = Decimal("1.06") if chance.random() < 0.05 else 1
            line = {"quantity": chance.randint(2, 44), "unit_price": round(PRICES[item] * markup, 2)}
            lines.append(head | {"item": "strapping" if chance.random() < 0.03 else item} | line)
    return lines


def known_cases() -> tuple[list[dict[str, Any]], list[dict[str, Any]]]:
    """Four invoices whose right outcome is plain to see, and the acceptance cases that say so."""
    table = (
        ("small", "pallet", 10, "11.40", "passed"),
        ("large", "film", 60, "23.90", "failed"),
        ("overpriced", "tape", 10, "2.40", "failed"),
        ("unpriced", "strapping", 1, "9.00", "indeterminate"),
    )
    common = {"supplier": _SUPPLIERS[0], "order_no": "PO-4000"}
    lines = [
        common | {"invoice": key, "item": item, "quantity": quantity, "unit_price": Decimal(price)}
        for key, item, quantity, price, _ in table
    ]
    return lines, [{"subject_key": row[0], "expected_outcome": row[-1]} for row in table]
