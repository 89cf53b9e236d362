"""`import`, `export-table`, tables in files, and the checks."""

import re
from pathlib import Path

import pytest

import decisis
from tests.importers.models import decision, dmn, input_data, literal
from tests.local.cli.test_offline_commands import cli  # noqa: F401

MANUAL = Path(__file__).parents[3] / "docs/tables.md"
APPROVER, SCORECARD = re.findall(r"```yaml\n(.*?)```", MANUAL.read_text(), re.DOTALL)
pytestmark = pytest.mark.usefixtures("cli")


@pytest.fixture
def command(request):
    return request.getfixturevalue("cli")


def test_a_model_is_imported_and_runs(command):
    Path("pay.dmn").write_bytes(
        dmn(input_data("Monthly"), decision("Yearly", literal("12 * Monthly"), "Monthly"))
    )
    Path("one.json").write_text('{"Monthly": 10}')
    assert command("import", "pay.dmn", "-o", "pay").code == 0
    assert command("run", "pay", "one.json", "--json").json["verdicts"][0]["outputs"] == {"Yearly": 120}
    again = command("import", "pay.dmn", "-o", "pay", "--json")
    assert (again.code, again.json["error"]["reason"]) == (1, "file_exists")


@pytest.mark.parametrize(("team", "given"), [("Desk", "Desk"), ("null", None)])
def test_an_imported_sheet_holds_what_it_has_no_answer_for(command, team, given):
    Path("teams.csv").write_text(f"Amount,Team\nunder 300,{team}\n500+,Boss\n")
    assert command("import", "teams.csv", "-o", "teams").code == 0
    verdicts = [
        decisis.load("teams").decide(each).verdicts[0] for each in ({"Amount": 1}, {"Amount": 400}, {})
    ]
    assert [each.outcome for each in verdicts] == ["passed", "indeterminate", "indeterminate"]
    assert verdicts[0].outputs == {"Team": given}


def test_rows_of_a_file_get_the_types_that_a_table_tests(command):
    Path("fees.csv").write_text("Zone,Weight,Day,Output: Fee\n'10',over 1000,>= 2027-03-15,7\n")
    Path("rows.csv").write_text("Zone;Weight;Day\n10;1.200,50;16.03.2027\n10;n/a;17.03.2027\n")
    command("import", "fees.csv", "-o", "fees")
    verdicts = command("run", "fees", "rows.csv", "--json").json["verdicts"]
    assert [(each["outcome"], each["outputs"]["Fee"]) for each in verdicts] == [
        ("passed", 7),
        ("indeterminate", None),
    ]


def test_a_refusal_exits_with_1_and_writes_nothing(command):
    Path("m.dmn").write_bytes(dmn(decision("Risk", literal("some x in [1] satisfies x"))))
    ran = command("import", "m.dmn", "-o", "out", "--json")
    assert (ran.code, ran.json["error"]["node"], Path("out").exists()) == (1, "Risk", False)


def test_a_table_that_goes_to_excel_and_back_keeps_the_content_hash(command):
    Path("app.yaml").write_text(APPROVER)
    before = command("check", ".", "--json").json["content_hash"]
    assert command("export-table", ".", "approver", "-o", "approver.xlsx").code == 0
    Path("app.yaml").write_text(
        re.sub(
            r"approver:\n.*?(?=  decision)", "approver: {file: approver.xlsx}\n", APPROVER, flags=re.DOTALL
        )
    )
    assert command("check", ".", "--json").json["content_hash"] == before == decisis.load(".").content_hash
    assert "Did you mean 'approver'" in command("export-table", ".", "aprover", "-o", "x.xlsx").err


def test_a_typed_sheet_reads_lets_rows_and_what_the_manifest_says(command):
    Path("teams.csv").write_text("total,Kind,Team\nunder 300,any,Desk\n300+,any,Boss\n")
    table = (
        "  tables: {team: {file: teams.csv, inputs: [{name: Kind, value: size(rows)}]}}\n  decision: team\n"
    )
    Path("app.yaml").write_text(Path("app.yaml").read_text().replace("logic:\n", f"logic:\n{table}"))
    summary = command("run", ".", "receipts.csv", "--json").json["summary"]
    assert (
        sum(summary["tables"][0]["hits"].values()) + summary["tables"][0]["undecided"] == summary["subjects"]
    )
    assert summary["decisions"]["Desk"] + summary["decisions"].get("Boss", 0) == summary["passed"] == 3
    Path("teams.csv").write_text("total,Kind,Team\nunder 300,any,Desk\nlots,any,Boss\n")
    assert "logic.tables.team: teams.csv: Cell A3" in " ".join(command("check", ".").err.split())


def test_check_lists_findings_and_strict_fails_on_them(command):
    Path("app.yaml").write_text(APPROVER)
    assert (
        command("check", ".", "--strict").code,
        command("check", ".", "--json").json["table_findings"],
    ) == (0, [])
    Path("app.yaml").write_text(APPROVER.replace("not('IT', 'R&D')", "'HR'"))
    ran = command("check", ".", "--json")
    [finding] = ran.json["table_findings"]
    assert (ran.code, finding["kind"], finding["example"]) == (0, "gap", {"amount": 1001, "centre": "other"})
    assert finding["message"] in MANUAL.read_text()
    assert command("check", ".", "--strict").code == 4


def test_the_manuals_scorecard():
    Path("app.yaml").write_text(SCORECARD)
    [verdict] = decisis.load(".").decide({"years_employed": 0.5, "debt": 30, "income": 100}).verdicts
    assert (verdict.decision, verdict.outputs, verdict.reason_codes) == (
        "refer",
        {"score": 30},
        ["SHORT_EMPLOYMENT"],
    )
