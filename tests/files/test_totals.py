import pytest

from decisis.core.refusals import Invalid
from decisis.files.tables import read_table
from tests.files.test_tables import workbook

HEADER = "id,supplier,amount\n"
ROWS = "A,Shell,10.10\nB,Aral,25\nC,Esso,40\n"


@pytest.mark.parametrize(
    ("text", "row"),
    [
        (HEADER + ROWS + "Total,,75.10\n", 4),
        (HEADER + ROWS + "GRAND TOTAL:,,99\nPrinted on Monday\n", 4),
        (HEADER + ROWS + ",Sum,75.10\n", 4),
        (HEADER + ROWS + "Total for March,3 suppliers,75.10\n", 4),
        (HEADER + ROWS + "Yhteensä,,75.10\n", 4),
        (HEADER + ROWS + ",,75.10\n", 4),
        (HEADER + "Total,,75.10\n" + ROWS, 1),
        (HEADER + ROWS + "Subtotal,,75.10\nD,Agip,1\n", 4),
        ("id;amount\nA;1.000,50\nB;2\nSumme;1.002,50 €\n", 3),
        ("id,amount\nA,5\nTotal,5\n", 2),
        (HEADER + "A,I-1,120\nA,I-2,80\nTotal for A,,200\nB,I-3,5\n", 3),
        (HEADER + "Alder,I-1,120\nAlder Total,,120\nB,I-3,5\n", 2),
        (HEADER + "Alder,I-1,1\nAlder,I-2,2\nAlder Ergebnis,2,3\nB,I-3,5\n", 3),
        (HEADER + "A,I-1,120\nA,I-2,80\nA,Total,200\nB,I-3,5\n", 3),
        (HEADER + "A,I-1,0.33\nA,I-2,0.33\nSubtotal (North),,0.67\nB,I-3,5\n", 3),
        (HEADER + "Z,I-0,9\nTotal Alder,,200\nAlder,I-1,120\nAlder,I-2,80\nB,I-3,5\n", 2),
        (HEADER + "A,I-1,120\nA,I-2,80\nA,,200\nB,I-3,5\nB,,5\nC,I-4,1\n", 3),
    ],
)
def test_a_row_of_totals_is_refused_and_named(text, row):
    with pytest.raises(Invalid, match=f"Row {row + 1} .* totals"):
        read_table(text.encode())


def test_the_row_is_numbered_as_a_spreadsheet_shows_it():
    with pytest.raises(Invalid, match=r"Row 8 \(Total"):
        read_table(f"Fuel in March\n\n{HEADER}{ROWS}\nTotal,,75.10\n".encode())


def test_a_sheets_row_of_totals_is_refused():
    with pytest.raises(Invalid, match=r"\(Total, 0.3\)"):
        read_table(workbook([["id", "amount"], ["A", 0.1], ["B", 0.2], ["Total", 0.1 + 0.2]]))


@pytest.mark.parametrize("label", ["Total", "A Total"])
def test_a_total_that_was_never_calculated_is_refused_too(label):
    rows = [["id", "no", "amount"], ["A", "x", 1], ["A", "y", 2], [label, None, "=SUBTOTAL(9,C2:C3)"]]
    with pytest.raises(Invalid, match="Row 4 "):
        read_table(workbook(rows))


@pytest.mark.parametrize(
    "text",
    [
        HEADER + ROWS + "D,Total,75.10\n",
        HEADER + ROWS + "D,Agip,75.10\n",
        HEADER + "A,Shell,10\nB,Aral,20\nC,,30\n",
        "supplier,amount\nShell,1\nTotal,1\nAral,2\n",
        "supplier,amount\nShell,1\nAral,2\nTotal Logistics,7\n",
        "supplier,order,amount\nShell,P-1,5\nTotal Energies,,5\nAral,P-2,2\n",
        "supplier,order,amount\nShell,P-1,5\nAral,P-2,2\nTotal Energies,P-3,7\nEsso,P-4,1\n",
        "supplier,city,amount\nShell,Bonn,1\nAral,Kiel,2\nTotal,Paris,7\n",
    ],
)
def test_data_that_only_resembles_one_is_kept(text):
    assert read_table(text.encode()).size == text.count("\n") - 1
