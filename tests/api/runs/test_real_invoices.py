"""Five days of a retailer's invoices, over HTTP. The expected figures were computed apart from Decisis."""

from decimal import Decimal

from tests.harness.apps import INVOICES, TestApp, ok, varied

DAYS = {
    "2010-12-01": (143, 92, 38, 13, "58635.56", 11),
    "2010-12-02": (167, 94, 67, 6, "46207.28", 11),
    "2010-12-03": (108, 42, 56, 10, "45620.46", 12),
    "2010-12-05": (95, 69, 25, 1, "31383.95", 12),
    "2010-12-06": (133, 83, 39, 11, "53860.18", 8),
}


def everything(app, runs):
    parts = ("", "/verdicts?limit=200", "/events", "/record")
    return {
        "runs": [[ok(app.api.get(f"/v1/runs/{run['id']}{part}")) for part in parts] for run in runs],
        "diff": ok(app.post("/replay/verdict-diff")),
        "replay": ok(app.post("/replays", versionSelector="active", window={})),
        "catalog": ok(app.api.get("/v1/apps")),
        "keys": ok(app.api.get("/v1/signing-keys")),
    }


def test_every_figure_holds_and_reads_the_same_after_a_kill(shared, served):
    app = TestApp.live(served.api, INVOICES)
    runs = [ok(app.run_file((shared / f"data/online-retail/{day}.csv").read_bytes()), 201) for day in DAYS]
    app.draft(varied(INVOICES, limit=1000))
    before = everything(app, runs)
    for (run, verdicts, *_), expected in zip(before["runs"], DAYS.values(), strict=True):
        counts = [run["summary"][name] for name in ("subjects", "passed", "failed", "indeterminate")]
        total = sum(Decimal(verdict["outputs"]["total"]) for verdict in verdicts["verdicts"])
        flips = sum(flip["runId"] == run["id"] for flip in before["diff"]["flips"])
        assert (*counts, f"{total:.2f}", flips) == expected
    diff = before["diff"]
    assert (diff["runsCompared"], diff["summary"]) == (5, {"totalSubjects": 646, "flippedSubjects": 54})
    [delta] = diff["ruleDeltas"]
    moved = [delta[name] for name in ("ruleId", "passesBefore", "failsBefore", "passesAfter", "failsAfter")]
    assert moved == ["invoice-limit", 552, 94, 607, 39]
    assert (before["replay"]["summary"]["same"], before["replay"]["summary"]["agreement_rate"]) == (5, 1)
    served.restart()
    assert everything(app, runs) == before
