import csv
import io
from decimal import Decimal

import pytest

from decisis.core.verdicts import Subject
from decisis.files.export import verdicts_csv


def exported(key, **outputs):
    subject = Subject(
        key,
        "failed",
        "hold",
        False,
        Decimal(1),
        (),
        ("A", "B"),
        outputs,
        False,
        False,
        None,
        (),
        {"r": "failed"},
    )
    return next(csv.DictReader(io.StringIO(verdicts_csv([subject]).decode("utf-8-sig"), newline="")))


def test_a_row_holds_the_verdict_its_outputs_and_each_rule():
    assert exported("Köln, 1", total=Decimal("-22.20"), unknown=None) == {
        "subject_key": "Köln, 1",
        "outcome": "failed",
        "decision": "hold",
        "auto": "false",
        "confidence": "1",
        "blocked_by": "",
        "reason_codes": "A, B",
        "output:total": "-22.2",
        "output:unknown": "",
        "rule:r": "failed",
    }


@pytest.mark.parametrize("text", ["=1+1", "+1", "-1+1", "@SUM(A1)", "\t=1", " =1"])
def test_text_never_becomes_a_formula(text):
    row = exported(text, note=text)
    assert row["subject_key"] == row["output:note"] == f"'{text}"
