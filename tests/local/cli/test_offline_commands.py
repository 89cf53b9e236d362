import os
import subprocess
import sys
from decimal import Decimal
from pathlib import Path
from typing import NamedTuple
from xml.etree import ElementTree

import pytest

from decisis.core import codec
from decisis_local.cli.main import main

SAMPLE = ("app.yaml", "receipts.csv")
SET = ("--acceptance", "acceptance.yaml")
SWEEP = ("--param", "limit", "--values", "300,400,450")
SINGLE = """
input_contract: {properties: {zip: {type: string}}}
logic:
  cards: [{id: small, require: "input.amount <= 100 && input.zip != '10115'"}]
"""
INVOICES = """
contract:
  reads:
    - name: lines
      kind: input
      fields: {InvoiceNo: text, Quantity: number, UnitPrice: number, CustomerID: text}
logic:
  subjects: {from: lines, group_by: InvoiceNo}
  params: {limit: 500}
  cards:
    - {id: limit, require: "sum(rows.map(r, r.Quantity * r.UnitPrice)) <= params.limit"}
    - {id: returns, require: "rows.all(r, r.Quantity > 0)"}
    - {id: customer, require: "row.CustomerID != '17850.0'"}
"""


class Ran(NamedTuple):
    code: int
    out: str
    err: str

    @property
    def json(self):
        return codec.decode(self.out.encode())


@pytest.fixture
def cli(tmp_path, monkeypatch, capsys):
    """Runs a command in a folder that holds the sample app."""

    def run(*arguments):
        with pytest.raises(SystemExit) as exit_:
            main(list(map(str, arguments)))
        return Ran(exit_.value.code, *capsys.readouterr())

    monkeypatch.chdir(tmp_path)
    assert run("init", ".").code == 0
    return run


def edited(name, old, new, target=None):
    Path(target or name).write_text(Path(name).read_text().replace(old, new))
    return target or name


def test_the_sample_is_decided_explained_and_exported(cli):
    answer = cli("run", *SAMPLE, "--json", "--csv", "out.csv").json
    assert [answer["summary"][name] for name in ("passed", "failed", "indeterminate")] == [3, 4, 1]
    assert answer["verdicts"][0]["outputs"] == {"total": Decimal("113.4")}
    assert Path("out.csv").read_text().splitlines()[2].startswith("C-102,failed,hold,false")
    assert "claim-limit: total is 434.4" in cli("run", *SAMPLE).out


def test_nothing_of_the_users_is_overwritten(cli):
    before = Path(edited("receipts.csv", "89.90", "1")).read_text()
    assert cli("init", ".").code == cli("run", *SAMPLE, "--csv", "receipts.csv").code == 1
    assert Path("receipts.csv").read_text() == before


def test_check_passes_then_fails_with_a_junit_report(cli):
    assert cli("check", *SAMPLE, *SET, "--json").json["pass"] is True
    edited("app.yaml", "limit: 400", "limit: 700")
    assert cli("check", *SAMPLE, *SET, "--junit", "report.xml").code == 4
    failed = ElementTree.parse("report.xml").findall("testcase[failure]")
    assert [case.get("name") for case in failed] == ["check", "C-107"]


def test_diff_sweep_and_strength_answer_in_both_forms(cli):
    diff = ("diff", "app.yaml", edited("app.yaml", "limit: 400", "limit: 450", "new.yaml"), "receipts.csv")
    assert [flip["subjectKey"] for flip in cli(*diff, "--json").json["flips"]] == ["C-102"]
    assert "1 of 8 subjects flip" in cli(*diff).out
    assert [point["flips"] for point in cli("sweep", *SAMPLE, *SWEEP, "--json").json["points"]] == [1, 0, 1]
    assert "+++" in cli("sweep", *SAMPLE, *SWEEP, *SET).out
    survivors = cli("strength", *SAMPLE, *SET, "--json").json["survivors"]
    assert {each["subject_key"] for each in survivors} == {"C-102", "C-104"}
    assert "params.limit becomes 440" in cli("strength", *SAMPLE, *SET).out


def test_a_single_decision_app_decides_each_row_or_one_object(cli):
    Path("single.yaml").write_text(SINGLE)
    Path("rows.csv").write_text("Amount;ZIP\n99,5;20095\n100,5;20095\n1;10115\n;20095\n")
    Path("one.json").write_text('{"amount": 1, "zip": "20095"}')
    Path("set.yaml").write_text("cases: [{expected_decision: hold, run_id: 'row:1'}]")
    verdicts = cli("run", "single.yaml", "rows.csv", "--json").json["verdicts"]
    assert [each["outcome"] for each in verdicts] == ["passed", "failed", "failed", "indeterminate"]
    assert cli("run", "single.yaml", "one.json", "--json").json["summary"]["passed"] == 1
    assert cli("check", "single.yaml", "rows.csv", "--acceptance", "set.yaml").code == 0


def test_other_reads_come_from_files(cli):
    edited("app.yaml", "  acts:", "    - {name: caps, kind: reference_table, ref: caps, key: kind}\n  acts:")
    edited("app.yaml", "total <= params.limit", "total <= caps['claim'].most")
    Path("caps.csv").write_text("kind,most\nclaim,1000\n")
    assert "--read caps=FILE" in cli("run", *SAMPLE).err
    assert cli("run", *SAMPLE, "--read", "caps=caps.csv", "--json").json["summary"]["passed"] == 5


def test_each_kind_of_failure_has_its_exit_code_and_names_the_file(cli):
    missing = cli("run", "app.yaml", "nowhere.csv")
    assert (missing.code, missing.err) == (1, "error: nowhere.csv: No such file or directory.\n")
    renamed = cli("run", "app.yaml", edited("receipts.csv", "amount", "sum", "bad.csv"), "--json")
    assert (renamed.code, renamed.json["error"]["reason"]) == (1, "missing_column")
    assert cli("check", *SAMPLE).code == 2
    broken = cli("check", edited("app.yaml", "total <= params.limit", "total <= 1 and true"))
    assert broken.code == 3
    assert broken.err.startswith("error: app.yaml: logic.cards[0].require")


def test_users_text_is_neither_markup_nor_an_escape_sequence(cli):
    edited("receipts.csv", "C-107", "[/red]:x:\x1b[2J\x9b")
    assert "[/red]:x:\\x1b[2J\\x9b" in cli("run", *SAMPLE).out
    assert cli("run", *SAMPLE, "--json").out.isascii()


def test_offline_commands_import_nothing_of_aws(cli):
    commands = [("init", "x"), ("run", *SAMPLE), ("check", *SAMPLE, *SET), ("strength", *SAMPLE, *SET)]
    commands += [("diff", "app.yaml", *SAMPLE), ("sweep", *SAMPLE, *SWEEP)]
    script = (
        "import sys\nfrom decisis_local.cli.main import build_app\n"
        f"for each in {commands}: build_app()(list(each), standalone_mode=False)\n"
        "assert not {'boto3', 'botocore', 'moto'} & set(sys.modules)"
    )
    environment = {**os.environ, "PYTHONPATH": os.pathsep.join(sys.path)}
    ran = subprocess.run([sys.executable, "-c", script], env=environment, capture_output=True, check=False)
    assert ran.returncode == 0, ran.stderr


def test_the_diff_over_real_invoices_gives_the_known_figures(shared, cli):
    Path("old.yaml").write_text(INVOICES)
    days = sorted((shared / "data/online-retail").glob("*.csv"))
    diff = cli("diff", "old.yaml", edited("old.yaml", "500", "1000", "new.yaml"), *days, "--json").json
    assert (diff["runsCompared"], diff["summary"]) == (5, {"totalSubjects": 646, "flippedSubjects": 54})
    assert list(diff["ruleDeltas"][0].values())[2:] == [552, 607, 94, 39]
