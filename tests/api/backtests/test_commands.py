import json
import os
import shutil
from decimal import Decimal
from pathlib import Path

import pytest

from decisis.files.documents import read_document
from decisis.importers.manifest_yaml import manifest_yaml
from decisis_local.cli.main import main
from tests.harness.apps import ok
from tests.harness.backtests import moves

CAPPED = """
slug: capped
contract:
  reads:
    - {name: caps, kind: reference_table, ref: caps, key: zone%s}
logic:
  cards: [{id: cap, require: "input.amount <= caps[input.zone].cap"}]
gate: {acceptance: true}
"""
CASES = "cases: [{name: at the cap, input: {zone: a, amount: 99.5}, expected_decision: approve}]"
MONEY = ("--sum", "amount=total", "--by", "who=row.employee")


@pytest.fixture
def decisis(stack, workspace, monkeypatch, capsys, tmp_path):
    monkeypatch.setenv("DECISIS_URL", stack.url)
    monkeypatch.setenv("DECISIS_API_KEY", workspace.api_key)
    monkeypatch.setattr(
        "decisis_local.cli.remote.time", type("Waits", (), {"sleep": lambda _: stack.drain()})
    )
    monkeypatch.chdir(tmp_path)

    def run(*arguments, code=0):
        capsys.readouterr()
        with pytest.raises(SystemExit) as exit:
            main(list(map(str, arguments)))
        printed = capsys.readouterr()
        assert exit.value.code == code, printed
        return (
            json.loads(printed.out, parse_float=Decimal)
            if "--json" in arguments
            else printed.out + printed.err
        )

    return run


@pytest.fixture
def claims(decisis):
    """The sample app with one run, and `new.yaml`, which raises its limit from 400 to 450."""
    decisis("init", "claims")
    decisis("push", "claims", "--publish", "--enable")
    decisis("submit", "expense-claims", "claims/receipts.csv")
    Path("new.yaml").write_text(Path("claims/app.yaml").read_text().replace("limit: 400", "limit: 450"))


@pytest.fixture
def capped(decisis):
    Path("capped/tables").mkdir(parents=True)
    Path("capped/app.yaml").write_text(CAPPED % "")
    Path("capped/acceptance.yaml").write_text(CASES)
    Path("capped/tables/caps.csv").write_text("zone;cap\na;99,5\nb;\n")


def test_diff_gives_the_known_figures_of_the_real_invoices_though_one_day_came_twice(decisis, shared):
    old, days = (
        shared / "data" / "invoice-approval.yaml",
        sorted((shared / "data" / "online-retail").glob("*.csv")),
    )
    Path("new.yaml").write_text(old.read_text().replace("limit: 500", "limit: 1000"))
    asked = ("--sum", "amount=total", "--by", "country=row.Country", "--json")
    result = decisis("diff", old, "new.yaml", *days, days[2], *asked)["result"]
    assert (result["subjects"], result["flipped"]) == (646, 54)
    assert moves(result) == {
        ("approve", "approve"): (380, Decimal("85713.42")),
        ("hold", "hold"): (214, Decimal("116108.52")),
        ("hold", "approve"): (52, Decimal("33885.49")),
    }
    assert moves(result["segments"]["country"][0])["hold", "approve"] == (48, Decimal("31085.10"))


def test_backtest_and_diff_give_the_same_result(decisis, claims, api):
    Path("late.csv").write_text("claim,status\nC-102,fraud\nC-101,fine\n")
    ok(
        api.post(
            "/v1/reference-data",
            params={"name": "late"},
            content=Path("late.csv").read_bytes(),
            headers={"content-type": "text/csv"},
        ),
        201,
    )
    asked = (
        *MONEY,
        "--label-key",
        "claim",
        "--bad",
        "label.status == 'fraud'",
        "--sweep",
        "limit=100,700",
        "--json",
    )
    served = decisis(
        "backtest",
        "expense-claims",
        "new.yaml",
        *asked,
        "--labels",
        "late",
        "--since",
        "1d",
        "--flips",
        "a.csv",
    )
    offline = decisis(
        "diff",
        "claims",
        "new.yaml",
        "claims/receipts.csv",
        *asked,
        "--labels",
        "late.csv",
        "--flips",
        "b.csv",
    )
    scores = [
        [each.pop("acceptance_score") for each in side["result"]["sweep"]["points"]]
        for side in (served, offline)
    ]
    assert (served["result"], scores) == (offline["result"], [[Decimal("0.8")] * 2, [None] * 2])
    assert (moves(served["result"])["hold", "approve"], served["result"]["moves"][0]["bad"]) == (
        (1, Decimal("434.4")),
        1,
    )
    assert [Path(name).read_text().splitlines()[1].split(",")[2] for name in ("a.csv", "b.csv")] == [
        "C-102"
    ] * 2
    printed = decisis("backtest", "expense-claims", "new.yaml", *MONEY, "--flips", "a.parquet")
    assert ("434.40" in printed, "1 of 8 subjects flip over 1 run." in printed) == (True, True)
    assert Path("a.parquet").read_bytes().startswith(b"PAR1")


def test_diff_takes_new_rows_for_the_candidate_and_leaves_out_old_files(decisis, capped):
    Path("higher.csv").write_text("zone,cap\na,200\n")
    for name in ("old.csv", "recent.csv"):
        Path(name).write_text("zone,amount\na,50\na,150\n")
    os.utime("old.csv", (0, 0))
    reads = (
        "--read",
        "caps=capped/tables/caps.csv",
        "--new-read",
        "caps=higher.csv",
        "--sum",
        "x=input.amount",
    )
    result = decisis("diff", "capped", "capped", "old.csv", "recent.csv", *reads, "--since", "7d", "--json")[
        "result"
    ]
    assert moves(result) == {("hold", "approve"): (1, 150), ("approve", "approve"): (1, 50)}


@pytest.mark.parametrize(
    "options",
    [
        ("--sum", "total"),
        ("--by", "row.x == 1"),
        ("--labels", "x.csv"),
        ("--flips", "x.txt"),
        ("--since", "May"),
    ],
)
def test_wrong_options_are_wrong_usage(decisis, options):
    decisis("backtest", "any", *options, code=2)


def test_push_waits_for_the_gates_backtest(decisis, claims, monkeypatch):
    monkeypatch.setattr("decisis.features.gate.flipped_share.MAX_RUNS", 0)
    draft = Path("new.yaml").read_text()
    for share, code, said in ((0.1, 1, "1 of 8 subjects flip"), (0.2, 0, "version 2 (published)")):
        Path("new.yaml").write_text(draft.replace("{days: 90}", f"{{days: 90, max_flipped_share: {share}}}"))
        assert said in decisis("push", "new.yaml", "--publish", code=code)


def test_one_folder_serves_check_and_every_workspace(decisis, capped, stack, monkeypatch):
    assert decisis("check", "capped", "--json")["matched"] == 1
    first = decisis("push", "capped", "--publish", "--json")
    assert (first["status"], first["tables"], first["cases"]) == (
        "published",
        [{"name": "caps", "version": 1}],
        1,
    )
    assert decisis("push", "capped", "--json")["tables"] == []
    assert decisis("pull", "capped", "pulled", "--json")["warnings"] == []
    assert (
        decisis("pull", "capped", "pulled", "--json")["files"],
        decisis("push", "pulled", "--json")["tables"],
    ) == ([], [])
    monkeypatch.setenv("DECISIS_API_KEY", stack.workspace().api_key)
    assert decisis("push", "pulled", "--publish", "--json")["content_hash"] == first["content_hash"]


def test_pull_replaces_a_file_that_differs_only_by_force(decisis, capped):
    decisis("push", "capped")
    shutil.copytree("capped", "mine")
    Path("mine/acceptance.yaml").write_text("cases: []")
    assert "Nothing was written" in decisis("pull", "capped", "mine", code=1)
    assert Path("mine/acceptance.yaml").read_text() == "cases: []"
    decisis("pull", "capped", "mine", "--force")
    assert decisis("check", "mine", "--json")["matched"] == 1


def test_push_saves_no_table_that_would_break_an_app(decisis, capped, api):
    decisis("push", "capped", "--publish")
    Path("capped/tables/caps.csv").write_text("zone,cap\na,1\na,2\n")
    assert decisis("push", "capped", "--json", code=1)["error"]["reason"] == "table_breaks_app"
    assert ok(api.get("/v1/reference-data/caps"))["version"] == 1


def test_a_pinned_version_holds_the_files_rows_in_every_workspace(decisis, capped):
    Path("capped/app.yaml").write_text(CAPPED % ", version: 2")
    assert decisis("push", "capped", "--publish", "--json")["tables"] == [{"name": "caps", "version": 2}]
    assert decisis("push", "capped", "--json")["tables"] == []
    Path("capped/tables/caps.csv").write_text("zone,cap\na,500\n")
    assert "pin version 3" in decisis("push", "capped", code=1)


def test_check_names_skipped_cases_and_strict_fails_on_them(decisis):
    decisis("init", "claims")
    with Path("claims/acceptance.yaml").open("a") as cases:
        cases.write("  - {subject_key: C-999, expected_outcome: passed}\n")
    asked = ("check", "claims", "claims/receipts.csv", "--acceptance", "claims/acceptance.yaml")
    assert "C-999" in decisis(*asked)
    assert "C-999" in decisis(*asked, "--strict", code=4)


def test_pulled_yaml_reads_back_to_the_same_values():
    texts = [
        "007",
        "1e3",
        "true",
        "",
        " x",
        "a: b",
        "line\nbreak",
        "2027-01-31",
        "~",
        "0x1F",
        "1_000",
        "é\u2028",
    ]
    document = {
        "texts": texts,
        "numbers": [Decimal(each) for each in ("0.10", "1E+3", "-5", "1E-7")],
        "null": None,
    }
    assert repr(read_document(manifest_yaml(document), "x.yaml")) == repr(document).replace(
        "Decimal('-5')", "-5"
    )
