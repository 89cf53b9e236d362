import csv
import io
from datetime import UTC, datetime
from decimal import Decimal

import duckdb
import httpx
import pytest

from tests.harness.apps import CLAIM, INVOICES, LOADS, TestApp, loads, ok, refused, varied
from tests.harness.backtests import backtest, moves, started

QUANTITY = {"quantity": "row.quantity"}


@pytest.fixture
def app(api):
    """Its draft raises the limit from 100 to 200."""
    app = TestApp.live(api, LOADS)
    rows = [
        ("a", 50, "north"),
        ("b", 150, "north"),
        ("=c", 180.5, "Süd"),
        ("d", 120, None),
        ("e", 900, "north"),
    ]
    app.run({"loads": [dict(zip(("id", "quantity", "zone"), row, strict=True)) for row in rows]})
    app.draft(varied(LOADS, limit=200))
    return app


def test_five_days_of_real_invoices_give_the_known_figures_though_one_came_twice(api, stack, shared):
    app, days = TestApp.live(api, INVOICES), sorted((shared / "data" / "online-retail").glob("*.csv"))
    for day in [*days, days[1]]:
        ok(app.run_file(day.read_bytes()), 201)
    stack.forget_pending_work()
    asked = {
        "content": varied(INVOICES, limit=1000),
        "sum": {"amount": "total"},
        "by": {"country": "row.Country"},
    }
    result = backtest(stack, app, **asked)["result"]
    assert (result["runs"], result["subjects"], result["flipped"]) == (6, 646, 54)
    assert moves(result) == {
        ("approve", "approve"): (380, Decimal("85713.42")),
        ("hold", "hold"): (214, Decimal("116108.52")),
        ("hold", "approve"): (52, Decimal("33885.49")),
    }
    released = {each["value"]: moves(each).get(("hold", "approve")) for each in result["segments"]["country"]}
    assert {country: figures for country, figures in released.items() if figures} == {
        "United Kingdom": (48, Decimal("31085.10")),
        "EIRE": (2, Decimal("1324.53")),
        "France": (1, Decimal("855.86")),
        "Spain": (1, Decimal("620.00")),
    }
    assert len(released) > 4
    assert [
        (result["rules"][0][end]["passed"], result["rules"][0][end]["failed"]) for end in ("from", "to")
    ] == [(552, 94), (607, 39)]
    assert backtest(stack, app, **asked, count="every")["result"]["subjects"] == 646 + 167


def test_a_backtest_is_accepted_at_once_and_keeps_the_sides_that_it_started_with(app, stack):
    accepted = ok(app.post("/backtests", sum=QUANTITY), 202)
    assert (accepted["status"], accepted["progress"]) == ("queued", {"done": 0, "total": 0})
    assert "result" not in ok(app.get(f"/backtests/{accepted['id']}"))
    refused(app.get(f"/backtests/{accepted['id']}/flips"), 409, "backtest_not_completed")
    app.publish(varied(LOADS, limit=1))
    stack.drain()
    done = ok(app.api.get(f"/v1/backtests/{accepted['id']}"))
    assert (done["status"], done["progress"]) == ("completed", {"done": 1, "total": 1})
    assert done["result"]["moves"][0] == {
        "from": "hold",
        "to": "approve",
        "subjects": 3,
        "labelled": 0,
        "bad": 0,
        "sums": {"quantity": {"from": Decimal("450.5"), "to": Decimal("450.5"), "unknown": 0}},
    }
    assert (done["result"]["acts"], done["result"]["reviews"]) == (
        {"bill": {"from": 1, "to": 4}},
        {"from": 0, "to": 0},
    )
    assert [each["id"] for each in ok(app.get("/backtests"))["data"]] == [accepted["id"]]


def test_a_window_takes_the_sealed_live_runs_of_its_days(api, stack, travel):
    app = TestApp.live(api, CLAIM)
    app.run({"amount": 150})
    travel(2 * 86_400)
    today = datetime.now(UTC).date().isoformat()
    shadow = {"content": varied(CLAIM, limit=200), "window": {"from": today}}
    assert backtest(stack, app, **shadow)["result"]["runs"] == 0
    app.run({"amount": 160})
    app.run({"amount": 170}, dry_run=True)
    assert backtest(stack, app, **shadow)["result"]["flipped"] == 1
    windows = [{}, {"to": today}, {"to": "2001-01-01"}, {"from": "2999-01-01"}]
    assert [backtest(stack, app, version=1, window=each)["result"]["runs"] for each in windows] == [
        2,
        2,
        0,
        0,
    ]


def test_labels_say_how_the_moved_subjects_turned_out(app, stack):
    table = "id,status\nb,default\n=c,paid\nd,paid\nd,default\ne,default\nstranger,paid\n"
    headers = {"content-type": "text/csv"}
    ok(app.api.post("/v1/reference-data", params={"name": "repayments"}, content=table, headers=headers), 201)
    labels = {"ref": "repayments", "key": "id", "bad": "label.status == 'default'"}
    done = backtest(stack, app, labels=labels)
    found = {(each["from"], each["to"]): (each["labelled"], each["bad"]) for each in done["result"]["moves"]}
    assert found == {("hold", "approve"): (2, 1), ("approve", "approve"): (0, 0), ("hold", "hold"): (1, 1)}
    assert done["result"]["warnings"] == [
        "labels.bad is neither true nor false for 1 keys, which count as unlabelled."
    ]
    assert [each["bad"] for each in ok(app.api.get(done["path"] + "/flips"))["data"]] == [True, False, None]
    assert (
        "'ID2'"
        in refused(app.post("/backtests", labels=labels | {"key": "ID2"}), 422, "missing_column")["message"]
    )


def test_a_sweep_moves_the_active_version_where_there_is_no_draft(api, stack):
    app = TestApp.live(api, LOADS)
    app.run(loads(a=40, b=120))
    ok(app.expect({"subject_key": "a", "expected_outcome": "passed"}))
    sweep = backtest(stack, app, sum=QUANTITY, sweep={"param": "limit", "from": 0, "to": 150, "steps": 4})[
        "result"
    ]["sweep"]
    assert [
        (each["value"], each["flips"], each["decisions"], each["acceptance_score"])
        for each in sweep["points"]
    ] == [
        (0, 1, {"hold": 2}, 0),
        (50, 0, {"approve": 1, "hold": 1}, 1),
        (100, 0, {"approve": 1, "hold": 1}, 1),
        (150, 1, {"approve": 2}, 1),
    ]
    assert sweep["points"][3]["sums"] == {"quantity": {"approve": {"sum": 160, "unknown": 0}}}
    assert sweep["stable_range"] == {"from": 50, "to": 100}


def test_the_result_tells_how_often_the_candidate_agrees_with_people(api, owner, stack):
    asking = [{"id": "limit", "require": "row.quantity <= params.limit", "on_fail": "review"}]
    app = TestApp.live(api, varied(LOADS, cards=asking))
    app.run(loads(a=110, b=120, c=130, d=900, e=140))
    stack.drain()
    answers = {"a": "passed", "b": "passed", "c": "failed", "d": "failed"}
    for review in app.reviews():
        if outcome := answers.get(review["subject_key"]):
            ok(owner.post(f"/v1/reviews/{review['id']}/resolve", json={"values": {"outcome": outcome}}))
    result = backtest(stack, app, content=varied(LOADS, cards=asking, limit=200))["result"]
    assert result["reviews"] == {"from": 5, "to": 1}
    assert result["agreement"] | {"rate": round(result["agreement"]["rate"], 2)} == {
        "reviewed": 4,
        "agreed": 2,
        "disagreed": 1,
        "still_held": 1,
        "rate": Decimal("0.67"),
    }


def capped(**read):
    reads = [{"name": "caps", "kind": "reference_table", "ref": "caps", **read}]
    return varied(
        CLAIM, contract={"reads": reads}, cards=[{"id": "cap", "require": "input.amount <= caps[0].cap"}]
    )


def test_a_candidate_gets_the_rows_of_a_table_that_it_adds_or_changes_and_all_else_is_frozen(api, stack):
    for name, cap in (("caps", 100), ("higher", 300)):
        ok(api.post("/v1/reference-data", json={"name": name, "data": [{"cap": cap}]}), 201)
    app, plain = TestApp.live(api, capped()), TestApp.live(api, varied(CLAIM, acts=[]))
    for amount in (50, 150, 250):
        app.run({"amount": amount})
        plain.run({"amount": amount})
    ok(api.put("/v1/reference-data/caps", json={"data": [{"cap": 200}]}))
    candidates = [capped(), capped(version=2), capped(ref="higher")]
    assert [backtest(stack, app, content=each)["result"]["flipped"] for each in candidates] == [0, 1, 2]
    done = backtest(stack, plain, content=capped())
    assert "200" in ok(api.get(done["path"] + "/flips/1"))["candidate"]["rules"][0]["explanation"]
    refused(app.post("/backtests", content=capped(ref="gone")), 422, "source_not_found")
    refused(app.post("/backtests", content=capped(version=9)), 422, "source_not_found")


def test_flips_are_paged_filtered_and_ordered(app, stack):
    path = backtest(stack, app, sum=QUANTITY, by={"zone": "row.zone"})["path"] + "/flips"

    def keys(**query):
        return [each["subject_key"] for each in ok(app.api.get(path, params=query))["data"]]

    first = ok(app.api.get(path, params={"order": "quantity", "limit": 2}))
    assert [each["sums"]["quantity"]["to"] for each in first["data"]] == [Decimal("180.5"), 150]
    assert keys(order="quantity", cursor=first["pagination"]["next_cursor"]) == ["d"]
    assert keys(order="quantity", direction="asc") == ["d", "b", "=c"]
    assert (keys(**{"from": "hold", "to": "approve"}), keys(to="hold")) == (["b", "=c", "d"], [])
    assert [keys(segment="zone", value=each) for each in ("Süd", "null", "x' OR 1=1")] == [["=c"], ["d"], []]
    for query in ({"order": "quantty"}, {"segment": "zone"}, {"segment": "z", "value": "x"}, {"cursor": "?"}):
        refused(app.api.get(path, params=query), 400, "invalid_query")


def test_flips_come_as_csv_and_parquet(app, stack, tmp_path):
    path = backtest(stack, app, sum=QUANTITY, by={'the "zone"': "row.zone"})["path"] + "/flips"
    sheet = app.api.get(path, params={"format": "csv", "order": "quantity"}).content.decode("utf-8-sig")
    rows = [
        (row["subject_key"], row["to:quantity"], row['segment:the "zone"'])
        for row in csv.DictReader(io.StringIO(sheet))
    ]
    assert rows == [("'=c", "180.5", "Süd"), ("b", "150", "north"), ("d", "120", "")]
    answer = app.api.get(path, params={"format": "parquet", "to": "approve"})
    (tmp_path / "flips.parquet").write_bytes(httpx.get(answer.headers["location"], trust_env=False).content)
    table = duckdb.connect().read_parquet(str(tmp_path / "flips.parquet"))
    assert [(row[2], row[7][0], *row[-2:]) for row in table.fetchall()] == [
        ("b", "outcome", 150, "north"),
        ("=c", "outcome", Decimal("180.5"), "Süd"),
        ("d", "outcome", 120, None),
    ]


def test_one_flip_has_the_explanations_of_both_sides(app, stack):
    path = backtest(stack, app)["path"]
    flip = ok(app.api.get(f"{path}/flips/1"))
    assert (flip["subject_key"], flip["changed"]) == ("b", ["outcome", "decision", "auto", "acts"])
    said = [flip[side]["rules"][0]["explanation"] for side in ("baseline", "candidate")]
    assert ("100" in said[0], "200" in said[1], flip["candidate"]["outcome"]) == (True, True, "passed")
    refused(app.api.get(f"{path}/flips/4"), 404)


def test_a_cancelled_backtest_stays_cancelled_and_a_completed_one_cannot_be(app, stack):
    path = started(app)
    stack.deliver_a_round()
    assert (
        ok(app.api.post(f"{path}/cancel"))["status"]
        == ok(app.api.post(f"{path}/cancel"))["status"]
        == "cancelled"
    )
    stack.sweep(restarted=True)
    assert ok(app.api.get(path))["status"] == "cancelled"
    refused(app.api.post(backtest(stack, app)["path"] + "/cancel"), 409, "backtest_ended")


def test_a_result_expires(app, stack, travel):
    path = backtest(stack, app)["path"]
    travel(14 * 86_400 + 1)
    refused(app.api.get(path), 404)
    assert ok(app.get("/backtests"))["data"] == []


def test_a_backtest_is_not_found_under_another_app_and_a_retry_starts_no_second(app, api):
    ids = {
        ok(api.post(f"{app.path}/backtests", json={}, headers={"idempotency-key": "k"}), 202)["id"]
        for _ in range(2)
    }
    [backtest_id] = ids
    refused(TestApp(api, LOADS).get(f"/backtests/{backtest_id}"), 404)


def test_a_backtest_writes_nothing_but_its_own_records_and_files(app, stack, aws_calls):
    stack.drain()
    aws_calls.clear()
    backtest(stack, app, content=varied(LOADS, limit=300), sum=QUANTITY)
    buckets = {call.parameters["Bucket"] for call in aws_calls if call.operation == "PutObject"}
    assert [name for name in buckets if "result" not in name.lower()] == [] != list(buckets)
    written = [call.parameters for call in aws_calls if call.operation in ("PutItem", "TransactWriteItems")]
    items = [
        each.get("Put", each).get("Item") for call in written for each in call.get("TransactItems", [call])
    ]
    kinds = {
        item["sk"]["S"].partition("#")[0] for item in items if item and "credential" not in item["pk"]["S"]
    }
    assert kinds == {"backtest", "shard", "open"}


@pytest.mark.parametrize(
    ("body", "status", "said"),
    [
        ({"sum": {"x": "row.quantity +"}}, 422, "sum.x: "),
        ({"by": {"x": "zone"}}, 422, "by.x: line 1, column 1: unknown name"),
        ({"sweep": {"param": "limt", "values": [1]}}, 422, "Did you mean 'limit'"),
        ({"labels": {"ref": "none", "key": "id", "bad": "true"}}, 422, "labels.ref: there is no"),
        ({"labels": {"ref": "none", "key": "id", "bad": "lable.x"}}, 422, "labels.bad: "),
        ({"window": {"from": "2027-02-01", "to": "2027-01-01"}}, 422, "window: "),
        ({"count": "all"}, 422, "count: "),
        ({"content": LOADS, "version": 1}, 422, "not both"),
        ({"content": LOADS | {"mode": "external"}}, 422, "External"),
        ({"baseline_version": 9}, 404, "No such version"),
    ],
)
def test_a_wrong_request_is_refused_before_anything_starts(app, body, status, said):
    assert said in refused(app.post("/backtests", **body), status)["message"]
    assert ok(app.get("/backtests"))["data"] == []
