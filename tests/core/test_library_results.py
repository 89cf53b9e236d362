import copy
import csv
import io
import pickle
from decimal import Decimal

import pytest
from openpyxl import Workbook
from pydantic import TypeAdapter

import decisis
from decisis.core.engine import subjects, typed_reads
from decisis.core.engine.explanation import Explainer
from decisis.core.verdicts import Verdict
from decisis.files.export import verdicts_csv
from tests.core.apps import batch, reference, run, single

CONTENT = batch(
    {"require": "row.n < 3", "code": "HIGH"},
    {"when": "row.n > 1", "require": "row.n != 2"},
    logic={"outputs": {"half": "row.n / 2", "both": "[row.n, 0.5]"}},
    lines={"fields": {"id": "text", "n": "number"}},
)
LINES = [{"id": "a", "n": 1}, {"id": "b", "n": 4}, {"id": "c"}]
RATES = [{"code": "x", "rate": 2}, {"code": "y", "rate": 9}]


def rated(**fields):
    return decisis.load(
        single("rates[input.code].rate < 5", reads=[reference("rates", key="code", **fields)])
    )


@pytest.mark.parametrize("array_rows", [1, 1000])
def test_columns_are_those_of_the_csv_export(array_rows, monkeypatch):
    monkeypatch.setattr(subjects, "ARRAY_ROWS", array_rows)
    columns = decisis.load(CONTENT).decide({"lines": LINES}).columns()
    assert list(columns) == next(csv.reader(io.StringIO(verdicts_csv(run(CONTENT, LINES).subjects).decode())))
    assert columns == {
        "subject_key": ["a", "b", "c"],
        "outcome": ["passed", "failed", "indeterminate"],
        "decision": ["approve", "hold", "hold"],
        "auto": [True, False, False],
        "confidence": [1, 1, 1],
        "blocked_by": ["", "", ""],
        "reason_codes": ["", "HIGH", ""],
        "output:half": [Decimal("0.5"), 2, None],
        "output:both": [[1, Decimal("0.5")], [4, Decimal("0.5")], None],
        "rule:c0": ["passed", "failed", "indeterminate"],
        "rule:c1": ["not_applicable", "passed", "indeterminate"],
    }
    assert {type(number) for number in [*columns["output:half"][:2], *columns["output:both"][0]]} == {Decimal}


@pytest.mark.parametrize("lines", [[], LINES[:1]])
def test_columns_of_no_subject_or_one_are_the_callers_to_change(lines):
    app = decisis.load(CONTENT)
    for column in app.decide({"lines": lines}).columns().values():
        column.append("mine")
    assert [len(column) for column in app.decide({"lines": lines}).columns().values()] == [len(lines)] * 11


def test_a_verdict_is_explained_only_when_its_rules_are_read(monkeypatch):
    pages, explain = [], Explainer.verdicts
    monkeypatch.setattr(Explainer, "verdicts", lambda *given: pages.append(1) or explain(*given))
    verdicts = list(decisis.load(CONTENT).decide({"lines": LINES}).verdicts)
    read = [(each.outcome, each.decision, each.outputs["half"]) for each in verdicts]
    assert (read[1], pages) == (("failed", "hold", 2), [])
    assert ([each.rules[0].explanation for each in verdicts][1], pages) == ("row.n is 4", [1])


@pytest.mark.parametrize(
    "use",
    [
        *[Verdict.model_dump, Verdict.model_dump_json, repr, str, dict, vars, copy.copy, copy.deepcopy],
        lambda verdict: verdict,
        lambda verdict: pickle.loads(pickle.dumps(verdict)),
        lambda verdict: verdict.model_copy(update={"decision": "other"}),
        lambda verdict: TypeAdapter(list[Verdict]).dump_json([verdict]),
        lambda verdict: verdict.model_dump(exclude_unset=True, mode="json"),
        lambda verdict: setattr(verdict, "decision", "other") or verdict.model_dump(),
        lambda verdict: setattr(verdict, "rules", []) or verdict.model_dump(),
    ],
)
def test_a_verdict_that_is_not_yet_explained_is_a_whole_model(use):
    deferred, whole = (
        decisis.load(CONTENT).decide({"lines": LINES}).verdicts[1],
        run(CONTENT, LINES).verdicts[1],
    )
    assert isinstance(deferred, Verdict)
    assert use(whole) == use(deferred)


def test_a_prepared_table_is_typed_once_and_can_be_replaced_for_one_decision(monkeypatch):
    plain = rated()
    app = plain.with_reads(rates=RATES)
    app.decide({"code": "x"})
    with monkeypatch.context() as patch:
        patch.setattr(typed_reads, "convert", None)
        assert [app.decide({"code": code}).verdicts[0].outcome for code in "xyz"] == [
            *["passed", "failed", "indeterminate"]
        ]
    assert app.decide({"code": "y"}, reads={"rates": [{"code": "y", "rate": 1}]}).summary.passed == 1
    with pytest.raises(decisis.Refusal, match=r"reads\.rates: is missing"):
        plain.decide({"code": "x"})


def test_a_prepared_table_is_a_copy_and_repeats_its_warnings():
    rows = [dict(RATES[0]), {"rate": 1}]
    app = rated().with_reads({"rates": rows})
    rows[0]["rate"] = 99
    for _ in range(2):
        decided = app.decide({"code": "x"})
        assert (decided.summary.passed, len(decided.warnings)) == (1, 1)


@pytest.mark.parametrize(
    ("reads", "message"),
    [
        ({"rates": RATES * 2}, "is repeated"),
        ({"rate": RATES}, "Did you mean 'rates'"),
        ({"rates": 1}, "list"),
    ],
)
def test_a_bad_table_is_refused_when_it_is_prepared(reads, message):
    with pytest.raises(decisis.Refusal, match=message):
        rated().with_reads(reads)


def test_a_prepared_table_reads_a_two_digit_year_by_each_decisions_time():
    read = reference("days", fields={"day": {"type": "date", "format": "DD/MM/YY"}})
    app = decisis.load(single("true", reads=[read], logic={"outputs": {"year": "days[0].day.getFullYear()"}}))
    app = app.with_reads(days=[{"day": "01/02/60"}])
    years = [app.decide({}, now=f"{year}-01-01").columns()["output:year"] for year in (2027, 2050)]
    assert years == [[1960], [2060]]


def test_a_path_is_a_file_of_rows_and_a_text_stays_json(tmp_path):
    (tmp_path / "lines.csv").write_text("ID;n\na;1\nb;4\nc;\n")
    book = Workbook()
    for row in [("id", "n"), ("a", 1), ("b", 4), ("c", None)]:
        book.active.append(row)
    book.save(tmp_path / "lines.xlsx")
    app = decisis.load(CONTENT)
    expected = app.decide({"lines": [{"n": None, **line} for line in LINES]}).columns()
    assert [app.decide(tmp_path / name).columns() for name in ("lines.csv", "lines.xlsx")] == [expected] * 2
    with pytest.raises(decisis.Refusal, match="not valid JSON"):
        app.decide(str(tmp_path / "lines.csv"))


def test_a_reads_rows_may_be_a_file_but_a_single_decisions_input_is_no_table(tmp_path):
    (tmp_path / "rates.csv").write_text("code,rate\nx,2\n")
    app = rated().with_reads(rates=tmp_path / "rates.csv")
    assert app.decide({"code": "x"}).summary.passed == 1
    with pytest.raises(decisis.Refusal, match=r"rates\.csv: the app has no read that takes a file's rows"):
        app.decide(tmp_path / "rates.csv")
