import tracemalloc

import pytest
import re2

import decisis
from decisis import resource_guard
from decisis.core.compiler.logic import compile_content
from decisis.core.engine.bound_episode import BoundEpisode
from decisis.core.engine.evaluation import Evaluation
from decisis.core.refusals import Invalid
from tests.core.apps import batch, episode, outcomes, reference, run


def wide(count, columns=200):
    return [{"id": number, **{f"c{column}": number for column in range(columns)}} for number in range(count)]


@pytest.mark.parametrize("semantics", [1, 2])
def test_a_lookups_keys_are_paid_for_before_they_are_copied(semantics):
    rows = [{"id": number, "k": number} for number in range(6000)]
    content = batch("ref.exists(k, k == row.k)", reads=[reference("ref", key="k")], semantics=semantics)
    tracemalloc.start()
    with pytest.raises(Invalid, match="steps") as refused:
        run(content, rows, ref=rows)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert (refused.value.reason, peak < 30e6) == ("cost_exceeded", True)


def test_a_long_watchlist_compiles_each_pattern_once(monkeypatch):
    compiled, compile_ = [], re2.compile
    monkeypatch.setattr(re2, "compile", lambda *given: compiled.append(given[0]) or compile_(*given))
    patterns = [{"pattern": f"^Vendor {number}$"} for number in range(700)]
    lines = [{"id": number, "k": f"Vendor {number}"} for number in range(695, 705)]
    result = run(
        batch("!ref.exists(r, row.k.matches(r.pattern))", reads=[reference("ref")]), lines, ref=patterns
    )
    assert (outcomes(result), len(compiled)) == (["failed"] * 5 + ["passed"] * 5, 700)


def test_whole_rows_weigh_their_cells_in_edition_2_only():
    def reasons(semantics):
        content = batch("ref.all(r, r != row)", reads=[reference("ref")], semantics=semantics)
        return [rule.reason for rule in run(content, wide(1, 1000), ref=wide(101, 1000)).verdict(0).rules]

    assert (reasons(1), reasons(2)) == ([None], ["cost_exceeded"])


def test_edition_1_counts_the_steps_that_it_always_did():
    cards = ["ref.all(r, r != row)", "row.exists(k, k.matches('^c1$'))", "row.id in [1, 2] || size(row) > 1"]
    logic = compile_content(batch(*cards, reads=[reference("ref")], logic={"outputs": {"all": "rows"}}), 1)
    bound = BoundEpisode(logic, episode(wide(3, 4), ref=wide(2, 4)))
    # Nodes for each subject, steps for each item, and nodes of the terms that all subjects share.
    first, second, third = 5 * 3 + 4 * 6 + 1, 5 * 3 + 4 * 15, 12 * 3 + 3
    assert Evaluation(bound, bound.groups()).steps == first + second + third + (1 + 20) * 3


@pytest.fixture
def impatient(monkeypatch):
    monkeypatch.setattr(resource_guard, "_SECONDS_BETWEEN_LOOKS", 0)
    monkeypatch.setattr(resource_guard, "SECONDS_A_STEP", 0)
    monkeypatch.setattr(resource_guard, "SECONDS", 0)


def test_the_guard_fails_a_slow_run_of_edition_1_and_no_other(impatient):
    def decide(semantics):
        return decisis.load(batch("rows.all(r, r == row)", semantics=semantics)).decide({"lines": wide(9)})

    with pytest.raises(Invalid, match=r"card 'c0': the run takes more than its limit of 0 s") as refused:
        decide(1)
    assert (refused.value.reason, decide(2).summary.passed) == ("cost_exceeded", 9)


def test_the_guard_fails_outputs_that_would_not_fit_into_memory(monkeypatch):
    monkeypatch.setattr(resource_guard, "MEMORY_BYTES", 4 << 20)
    app = decisis.load(batch("true", logic={"outputs": {"all": "lines"}}, semantics=1))
    with pytest.raises(Invalid, match="output 'all': the run takes more than its limit of 4 MB"):
        app.decide({"lines": wide(30)})
