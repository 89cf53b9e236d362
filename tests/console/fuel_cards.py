"""A fuel card provider's export, as such files come: a title, semicolons, decimal commas, Windows-1252."""

import random
from decimal import Decimal
from typing import NamedTuple

TANKS = {"B-KL 204": 80, "B-KL 311": 70, "M-ÖZ 77": 105, "HH-TR 9": 60, "K-ST 4410": 90, "K-ST 4411": 90}
FLEET = "".join(f"{plate};{litres}\r\n" for plate, litres in [("Plate", "Tank (l)"), *TANKS.items()]).encode(
    "cp1252"
)

_DEPOTS = {"B": "Berlin", "M": "München", "HH": "Hamburg", "K": "Köln"}
_HEADER = "Statement No.;Date;Plate;Depot;Product;Litres;Odometer (km);Gross amount €"


class Purchase(NamedTuple):
    statement: str
    day: str
    plate: str
    product: str
    litres: Decimal
    odometer: int | None
    amount: Decimal

    @property
    def depot(self):
        return _DEPOTS[self.plate.partition("-")[0]]


def purchases(month, statements=40):
    chance, found = random.Random(month), []
    for number in range(1, statements + 1):
        plate = chance.choice(list(TANKS))
        for _ in range(chance.randint(2, 11)):
            product = chance.choices(["Diesel", "AdBlue", "Shop"], [85, 13, 2])[0]
            most = {"Diesel": TANKS[plate] + 1, "AdBlue": 15, "Shop": 0}[product]
            litres = Decimal(chance.randint(most * 40, most * 100)) / 100
            amount = round(litres * Decimal("1.749"), 2) or Decimal(chance.randint(300, 4000)) / 100
            odometer = None if chance.random() < 0.015 else chance.randint(20_000, 240_000)
            day = f"{chance.randint(1, 28):02}.{month:02}.2026"
            found.append(Purchase(f"0{month:02}{number:04}", day, plate, product, litres, odometer, amount))
    return found


def export(purchases):
    def german(number, places=2):
        return "" if number is None else f"{number:,.{places}f}".translate(str.maketrans(",.", ".,"))

    rows = (
        [*each[:3], each.depot, each.product, german(each.litres), each.odometer or "", german(each.amount)]
        for each in purchases
    )
    lines = ["Fuel card transactions;;;;;;;", "Customer 40-1187;;;;;;;", ";;;;;;;", _HEADER]
    return "\r\n".join([*lines, *(";".join(map(str, row)) for row in rows), ""]).encode("cp1252")
