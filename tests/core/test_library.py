import os
import re
import subprocess
import sys
from decimal import Decimal
from pathlib import Path

import pytest

import decisis
from tests.core.apps import batch, reference, single

DOCS = Path(__file__).resolve().parents[2] / "docs"


def test_floats_are_read_by_their_repr():
    assert decisis.evaluate("a + b", {"a": 0.1, "b": 0.2}) == Decimal("0.3")


def test_an_unknown_names_its_reason_and_field():
    with pytest.raises(decisis.Indeterminate) as unknown:
        decisis.evaluate("order.total > 1", {"order": {}})
    assert (unknown.value.reason, unknown.value.field) == ("missing_field", "order.total")


@pytest.mark.parametrize("payload", [{"lines": [{"id": 1, "n": 0.1}]}, b'{"lines": [{"id": 1, "n": 0.1}]}'])
def test_an_app_decides_a_dict_or_bytes(payload):
    result = decisis.load({"slug": "small", **batch("row.n * 3 == 0.3")}).decide(payload)
    assert (result.summary.passed, next(iter(result.verdicts)).outcome) == (1, "passed")


def test_reads_and_the_time_can_be_given():
    app = decisis.load(single("date(now) == date(days[0].day)", reads=[reference("days")]))
    assert (
        app.decide({}, reads={"days": [{"day": "2001-02-03"}]}, now="2001-02-03T10:00:00Z").summary.passed
        == 1
    )
    with pytest.raises(decisis.Refusal, match=r"reads\.days: is missing"):
        app.decide({})


@pytest.mark.parametrize("payload", [b"{", b"[]", {"n": object()}, {"n": 10**50}])
def test_bad_input_is_a_refusal(payload):
    with pytest.raises(decisis.Refusal):
        decisis.load(single("true")).decide(payload)


def test_a_bad_app_is_a_compile_error():
    with pytest.raises(decisis.CompileError, match="line 1, column 6"):
        decisis.load(single("true and false"))


def test_the_examples_of_the_manual_run(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    Path("app.yaml").write_text(re.findall(r"```yaml\n(.*?)```", (DOCS / "rules.md").read_text(), re.S)[0])
    blocks = re.findall(r"```python\n(.*?)```", (DOCS / "python.md").read_text(), re.S)
    exec("\n".join(blocks), {})
    assert capsys.readouterr().out.splitlines() == re.findall(r"# prints: (.*)", "\n".join(blocks))


def test_reading_stored_runs_loads_no_heavy_library():
    modules = "decisis, decisis.core.content.models, "
    modules += "decisis.core.ledger.stored_verdicts, decisis.core.ledger.stored_episode"
    heavy = "{'lark', 're2', 'rapidfuzz', 'jsonschema', 'ruamel'}"
    program = f"import sys, {modules}; print(sorted({heavy} & set(sys.modules)))"
    environment = {**os.environ, "PYTHONPATH": str(Path(decisis.__file__).parents[1])}
    assert (
        subprocess.check_output([sys.executable, "-c", program], env=environment, text=True).strip() == "[]"
    )
