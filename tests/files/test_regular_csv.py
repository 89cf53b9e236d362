import random

import pytest

from decisis.core.refusals import Refusal
from decisis.files import delimited, regular_csv
from decisis.files.tables import read_table

USUAL = ["a", "12", "3.5", "", " b ", '"x,y"', '"say ""hi"""', ' "padded"', "Größe", '="004"', "\u200b"]
ODD = ['"two\nlines"', '"open', '5" disk', '"a"b', "x,y", "\r", "\n", "\n,,\n", "\nid,n,t\n", '"a\r\nb"']


def read(data):
    try:
        table = read_table(data, expected=["id", "n"])
    except Refusal as refusal:
        return refusal.message
    return [table.row(position) for position in range(table.size)]


@pytest.mark.parametrize("block", [30, 16_000])
def test_the_quick_way_reads_what_the_careful_one_does(block, monkeypatch):
    chance, quick, build = random.Random(block), [], delimited.build_coded_table
    monkeypatch.setattr(regular_csv, "_BLOCK_BYTES", block)
    monkeypatch.setattr(
        delimited, "build_coded_table", lambda *given: quick.append(build(*given)) or quick[-1]
    )
    for _ in range(300):
        rows = [[f"k{number}", *chance.choices(USUAL, k=2)] for number in range(chance.randrange(1, 40))]
        if chance.random() < 0.5:
            chance.choice(rows)[chance.randrange(3)] = chance.choice(ODD + USUAL)
        top = chance.choice([[], [], [], [["Report", "", ""]], [["", "", ""]], [["Title"]]])
        end = chance.choice(["\n", "\r\n"])
        data = (end.join(map(",".join, [*top, ["id", "n", "t"], *rows])) + end * chance.randrange(3)).encode()
        found = read(data)
        with monkeypatch.context() as careful:
            careful.setattr(delimited, "_MOST_CODED_BYTES", 0)
            assert found == read(data), data
    assert 100 < len(quick) < 250
