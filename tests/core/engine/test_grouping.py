from decimal import Decimal

import pytest

import decisis

APP = """
slug: invoices
display_name: Invoices
contract:
  reads:
    - {name: lines, kind: input, fields: {invoice: text, amount: number, currency: text}}
logic:
  subjects: {from: lines, group_by: invoice}
  cards:
    - {id: in-euros, sentence: Pay only in euros., require: "row.currency == 'EUR'"}
  outputs: {total: "sum(rows.map(r, r.amount))"}
"""
KEYS = {
    "together": lambda line: f"k{line // 7}",
    "apart": lambda line: f"k{line % 7}",
    "together but padded": lambda line: f"k{line // 7}" + " " * (line % 7 > 3),
    "one comes back": lambda line: f"k{0 if line == 20 else line // 7}",
}


@pytest.mark.parametrize("size", [30, 1500])
@pytest.mark.parametrize("order", KEYS)
def test_a_subject_has_all_its_rows_of_a_file_wherever_they_stand(order, size, tmp_path):
    lines = [(KEYS[order](line), line + 1, "USD" if line == 9 else "EUR") for line in range(size)]
    (tmp_path / "app.yaml").write_text(APP)
    (tmp_path / "lines.csv").write_text(
        "invoice,amount,currency\n" + "".join(f"{key},{amount},{unit}\n" for key, amount, unit in lines)
    )
    totals = {}
    for key, amount, _ in lines:
        totals[key.strip()] = totals.get(key.strip(), Decimal(0)) + amount

    found = decisis.load(tmp_path / "app.yaml").decide(tmp_path / "lines.csv").columns()

    assert list(zip(found["subject_key"], found["output:total"], strict=True)) == list(totals.items())
    held = [key for key, each in zip(totals, found["outcome"], strict=True) if each != "passed"]
    assert held == [lines[9][0].strip()]
