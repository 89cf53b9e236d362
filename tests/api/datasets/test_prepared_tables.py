from decisis.features.reads import prepared_tables
from tests.api.datasets.test_sources import create, read, reading
from tests.harness.apps import TestApp, ok


def test_a_table_is_fetched_once_for_each_content_and_only_a_few_are_kept(api, monkeypatch):
    fetched, unpack = [], prepared_tables.unpack_table
    monkeypatch.setattr(prepared_tables, "unpack_table", lambda *given: fetched.append(1) or unpack(*given))
    monkeypatch.setattr(prepared_tables, "MOST_BYTES", 20_000)
    create(api, "reference-data", "limits", [{"code": "x", "most": 5}])
    content = reading("input.amount <= source['x'].most", read("reference_table", "limits", key="code"))
    app = TestApp.live(api, content)

    def outcomes(most):
        ok(api.put("/v1/reference-data/limits", json={"data": [{"code": "x", "most": most}]}))
        return [app.run({"amount": amount})["decision"] for amount in (4, 6)], len(fetched)

    assert outcomes(5.5) == (["approve", "hold"], 1)
    assert outcomes(7) == (["approve", "approve"], 2)
    assert outcomes(5.5) == (["approve", "hold"], 3)
