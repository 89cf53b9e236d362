"""A table that is bound to a slot is checked against the rules that will read it."""

import pytest

from tests.harness.apps import ok


def bind(app, rows):
    ok(app.api.post("/v1/reference-data", json={"name": "other", "data": rows}), 201)
    ok(app.bind(limits="other"))
    return ok(app.get("/install/diff"))["misfits"]


def test_a_table_that_would_fail_every_run_is_not_approved(app):
    assert ok(app.get("/install/diff"))["misfits"] == []
    [misfit] = bind(app, [{"id": "a", "most": 1}, {"id": "a", "most": 2}])

    assert (misfit["slot"], misfit["fails_runs"]) == ("limits", True) and "'a'" in misfit["message"]
    refusal = ok(app.as_owner("approve"), 409)
    assert (refusal["reason"], refusal["details"]["slots"]) == ("slot_misfit", ["limits"])
    assert app.state()["approved_bindings"] == {"limits": app.table_id}


@pytest.mark.parametrize(
    ("row", "lacking"), [({"id": "a", "mots": 1}, "most"), ({"code": "a", "most": 1}, "id")]
)
def test_a_column_that_the_rules_need_and_the_table_lacks_is_named(pending, row, lacking):
    [misfit] = bind(pending, [row])

    assert not misfit["fails_runs"] and f"'{lacking}'" in misfit["message"]
    assert misfit["message"] in ok(pending.as_owner("approve"))["warnings"]


def test_the_reads_of_a_hosted_app_name_the_bound_table(app):
    [read] = ok(app.api.get("/v1/reads"))["reads"]
    assert (read["app_id"], read["kind"], read["ref"]) == (app.id, "reference_table", app.table_id)
