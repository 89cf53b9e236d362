from tests.harness.apps import CLAIM, INVOICES, TestApp, ok, varied
from tests.harness.backtests import backtest


def proposed(app):
    found = ok(app.get("/logic/measures"))
    return [{each["name"]: each["expression"] for each in found[kind]} for kind in ("sums", "segments")]


def test_what_the_rules_compute_is_proposed_before_plain_columns(api):
    sums, segments = proposed(TestApp(api, INVOICES))
    assert list(sums) == ["total", "Total of Quantity", "Total of UnitPrice"]
    assert segments == {"CustomerID": "row.CustomerID"}


def test_a_single_decision_offers_the_fields_that_its_cards_read(api):
    cards = [{"id": "small", "when": "input.kind == 'meal'", "require": "input.amount <= params.limit"}]
    assert proposed(TestApp(api, varied(CLAIM, cards=cards))) == [
        {"amount": "input.amount"},
        {"kind": "input.kind"},
    ]


def test_the_proposals_serve_a_backtest_of_dry_runs_whatever_the_columns_are_called(api, stack):
    fields = {"No.": "text", 'Size "m²"': "number", "rate": "number", "in": "text"}
    require = """sum(rows.map(r, r['Size "m²"'] * r.rate)) <= 100"""
    app = TestApp(
        api,
        {
            "contract": {"reads": [{"name": "rooms", "kind": "input", "fields": fields}]},
            "logic": {
                "subjects": {"from": "rooms", "group_by": "No."},
                "cards": [{"id": "a", "require": require}],
            },
        },
    )
    app.run({"rooms": [dict(zip(fields, ("1", 3, 7, "Bern"), strict=True))] * 2}, dry_run=True)
    sums, segments = proposed(app)
    asked = {"baseline_version": 1, "sum": sums, "by": segments}
    assert backtest(stack, app, **asked)["result"]["runs"] == 0
    result = backtest(stack, app, dry_runs=True, **asked)["result"]
    assert {name: each["to"] for name, each in result["moves"][0]["sums"].items()} == {
        'Total of Size "m²" \N{MULTIPLICATION SIGN} rate': 42,
        'Total of Size "m²"': 6,
        "Total of rate": 14,
    }
    assert [each["value"] for each in result["segments"]["in"]] == ["Bern"]


def test_a_column_goes_by_its_heading_and_a_personal_one_is_not_proposed(api):
    content = varied(INVOICES)
    content["contract"]["reads"][0]["fields"] |= {
        "Quantity": {"type": "number", "column": "Qty (pcs)"},
        "CustomerID": {"type": "text", "personal": True},
    }
    sums, segments = proposed(TestApp(api, content))
    assert (list(sums), segments) == (["total", "Total of Qty (pcs)", "Total of UnitPrice"], {})
