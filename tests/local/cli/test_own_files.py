"""The commands on a user's own file."""

import shlex
from pathlib import Path

import pytest

import decisis
from tests.files.reading import sheet
from tests.local.cli.test_offline_commands import SINGLE, cli  # noqa: F401 (a fixture)

# ruff: noqa: F811

GERMAN = (
    "Export vom Montag\n\nKunde Nr;Rechnung Nr;PLZ;Betrag (€);Fällig;Geprüft;in\n"
    "17;2027001;01067;1.200,50;13.02.2027;ja;x\n17;2027001;01067;3,5;01.03.2027;nein;y\n"
    "18;2027002;10115;n/a;02.03.2027;ja;z\n"
)


def test_init_proposes_fields_and_a_key_with_which_the_file_is_decided(cli):
    Path("in.csv").write_bytes(GERMAN.encode("cp1252"))
    proposed = cli("init", "mine", "--from", "in.csv", "--encoding", "cp1252", "--json").json
    assert proposed["group_by"] == "rechnung_nr"
    assert proposed["fields"] == {
        "kunde_nr": {"type": "text", "column": "Kunde Nr"},
        "rechnung_nr": {"type": "text", "column": "Rechnung Nr"},
        "plz": {"type": "text", "column": "PLZ"},
        "betrag": {"type": "number", "column": "Betrag (€)", "decimal": ","},
        "fallig": {"type": "date", "column": "Fällig", "format": "DD/MM/YYYY"},
        "gepruft": {"type": "boolean", "column": "Geprüft"},
        "in_7": {"type": "text", "column": "in"},
    }
    ran = cli("run", "mine", "in.csv", "--json")
    decided = {each["subject_key"]: each["outcome"] for each in ran.json["verdicts"]}
    assert (decided, ran.err) == ({"2027001": "failed", "2027002": "indeterminate"}, "")


@pytest.mark.parametrize(
    ("data", "types"),
    [
        (b'[{"sku": 5, "tags": ["a"], "at": "2027-01-31T09:00:00Z", "": null}]', "text list timestamp text"),
        (sheet([["no", "n", "x"], [1, 2.5, "#N/A"]], formats={"A2": "000"}), "text number text"),
        ('"a: #{b}\n\'c",名前,null,1st\nx,q,z,w\n'.encode(), "text text text text"),
        (b"net,tax\n1,2\n", "number number"),
    ],
    ids=["json", "workbook", "odd headers", "only numbers"],
)
def test_the_proposed_app_runs_on_its_file_whatever_that_holds(cli, data, types):
    Path("in").write_bytes(data)
    fields = cli("init", "x", "--from", "in", "--json").json["fields"]
    assert " ".join(field["type"] for field in fields.values()) == types
    assert cli("run", "x", "in", "--json").json["summary"]["subjects"] == 1


@pytest.mark.parametrize(
    ("header", "total"),
    [
        ("Qty,Unit price,Days open", 6),
        ("Menge,Einzelpreis,Betrag", 5),
        ("Total quantity,Total price,Unit cost", 3),
        ("Deductible,Claimed ($),Days open", 3),
        ("a,b,c", 5),
    ],
)
def test_init_proposes_a_total_that_a_backtest_can_sum(cli, header, total):
    Path("in.csv").write_text(f"invoice,{header}\nA,2,3,5\n")
    suggested = shlex.split(cli("init", "mine", "--from", "in.csv").out.splitlines()[-1])
    [move] = cli(*suggested[1:], "--json").json["result"]["moves"]
    assert move["sums"]["amount"]["from"] == total


def test_rows_that_an_object_wraps_are_decided_whatever_its_key(cli):
    Path("in.json").write_text('{"claims": [{"id": 1, "paid": 1200.5}, {"id": 2, "paid": 12}]}')
    cli("init", "mine", "--from", "in.json")
    verdicts = cli("run", "mine", "in.json", "--json").json["verdicts"]
    assert [each["outcome"] for each in verdicts] == ["failed", "passed"]


def test_an_amount_whose_decimal_mark_is_open_is_refused_until_it_is_named(cli):
    Path("in.csv").write_text('invoice,amount\nA,"1,200"\n')
    assert "Until then this file is refused" in cli("init", "mine", "--from", "in.csv").err
    assert cli("run", "mine", "in.csv", "--json").json["error"]["reason"] == "ambiguous_column"
    app = Path("mine/app.yaml")
    app.write_text(app.read_text().replace("amount: number", 'amount: {type: number, decimal: "."}'))
    assert cli("run", "mine", "in.csv", "--json").json["verdicts"][0]["outputs"] == {"total": 1200}


def test_init_warns_when_it_finds_no_key(cli):
    Path("in.csv").write_text("what,amount\nRent,5\nRent,6\n")
    assert "rows with the same what are one subject" in cli("init", "mine", "--from", "in.csv").err


def test_init_guesses_no_order_of_day_and_month(cli):
    Path("in.csv").write_text("id,due\na,01/02/2027\n")
    ran = cli("init", "mine", "--from", "in.csv", "--json")
    assert ran.json["fields"]["due"] == {"type": "text"}
    assert "format: MM/DD/YYYY" in ran.err
    assert "# Column 'due': '01/02/2027' can be read" in Path("mine/app.yaml").read_text()


@pytest.mark.parametrize(("folder", "rows"), [(".", "id\na\n"), ("new", "id,amount\n")])
def test_init_writes_nothing_over_an_app_or_from_no_rows(cli, folder, rows):
    Path("in.csv").write_text(rows)
    before = Path("app.yaml").read_text()
    assert cli("init", folder, "--from", "in.csv").code == 1
    assert (Path("app.yaml").read_text(), Path("new").exists()) == (before, False)


def test_the_library_loads_a_folder_as_the_commands_do(cli):
    assert decisis.load(".").content_hash == cli("check", ".", "--json").json["content_hash"]


@pytest.mark.parametrize(
    "command",
    [
        "run . in.csv",
        "diff . . in.csv",
        "sweep . in.csv --param limit --values 1",
        "check . in.csv --acceptance acceptance.yaml",
        "strength . in.csv --acceptance acceptance.yaml",
    ],
)
def test_every_command_takes_an_encoding_and_warns_once_without(cli, command):
    Path("in.csv").write_bytes(Path("receipts.csv").read_text().replace("hotel", "hôtel").encode("cp850"))
    assert cli(*command.split()).err.count("read as Windows-1252") == 1
    named = cli(*command.split(), "--encoding", "cp850")
    assert (named.code, "Windows-1252" in named.err) == (0, False)
    assert cli(*command.split(), "--encoding", "klingon").code == 2


@pytest.mark.parametrize(
    ("data", "message"),
    [
        (sheet([["zip", "amount"], ["#N/A", 5]]), "cell A2 has no value to read: #N/A"),
        (b"zip,amount\n1,5\n#REF!,5\n", "row:1 has no value to read: #REF!"),
        (sheet([["zip", "amount"], [1, 5], [2, None]], merged=["B2:B3"]), "merged over B2:B3"),
    ],
    ids=["error", "error as text", "merged"],
)
def test_rows_that_are_runs_take_no_value_that_a_cell_does_not_have(cli, data, message):
    Path("single.yaml").write_text(SINGLE)
    Path("in").write_bytes(data)
    assert message in cli("run", "single.yaml", "in", "--json").json["error"]["message"]


def test_rows_that_are_runs_warn_of_a_column_that_they_lack(cli):
    Path("single.yaml").write_text(SINGLE)
    Path("in.csv").write_text("zip,amont\n1,5\n")
    assert "input.amount, which no row has. Did you mean 'amont'?" in cli("run", "single.yaml", "in.csv").err
