import json

import pytest

from decisis_local.cli.main import main
from tests.api.controls.payables import lines, payables
from tests.harness.apps import TestApp, ok, refused

CAPPED = {"id": "cap", "require": "row.amount <= caps[row.vendor].cap"}
OPEN_GATE = {"max_flipped_share": 1}


def capped(version=None, **keys):
    read = {"name": "caps", "kind": "reference_table", "ref": "caps", "key": "vendor"}
    read |= {"fields": {"vendor": "text", "cap": "number"}} | ({"version": version} if version else {})
    return payables(CAPPED, reads=[read], **keys)


def caps(cap):
    return [{"vendor": "Alder", "cap": cap}]


def test_a_table_that_is_not_there_is_named_and_stops_a_gate(office):
    app = TestApp(office.api)
    for saved in (app.draft(capped()), ok(app.post("/versions/1/publish"))):
        assert "contract.reads[1]: there is no reference table 'caps' yet." in saved["warnings"]
    app.draft(capped(gate=OPEN_GATE))
    assert "'caps'" in refused(app.post("/versions/2/publish"), 409, "gate_failed")["message"]
    office.table("caps", caps(1))
    app.draft(capped(2, gate=OPEN_GATE))
    assert "no version 2" in refused(app.post("/versions/2/publish"), 409, "gate_failed")["message"]


@pytest.mark.parametrize(
    ("file", "named"),
    [(b"vendor,cap\nAlder,1\nAlder,2\n", "repeated"), (b"vendor,limit\nAlder,1\n", "'cap'")],
)
def test_new_rows_warn_of_the_apps_that_they_break_and_a_dry_run_saves_nothing(office, file, named):
    office.table("caps", caps(100))
    app = TestApp.live(office.api, capped())
    TestApp.live(office.api, capped(1))

    def put(**query):
        headers = {"content-type": "text/csv"}
        return ok(office.api.put("/v1/reference-data/caps", content=file, headers=headers, params=query))

    [warning] = put(dry_run=True)["warnings"]
    assert (app.slug in warning, named in warning) == (True, True)
    assert ok(office.api.get("/v1/reference-data/caps"))["version"] == 1
    assert (put()["warnings"], office.settle(app, lines(a=1))["status"]) == ([warning], "failed")
    assert ok(office.api.put("/v1/reference-data/caps", json={"data": caps(5)}))["warnings"] == []


def test_a_pinned_table_decides_until_a_draft_moves_the_pin(office):
    office.table("caps", caps(100))
    unpinned = TestApp(office.api).publish(capped(gate=OPEN_GATE))["warnings"]
    assert any("pins no `version`" in warning for warning in unpinned)
    app = TestApp.live(office.api, capped(1))
    ok(office.api.put("/v1/reference-data/caps", json={"data": caps(10_000)}))
    office.settle(app, lines(a=5000))
    assert office.paid() == []
    app.publish(capped(2))
    office.settle(app, lines(a=5000))
    assert office.paid() == [("a", 5000)]


def test_a_rollback_names_the_draft_which_can_be_discarded(office):
    app = office.app(limit=1)
    app.publish(payables(limit=2))
    app.draft(payables(limit=3))
    back = ok(office.owner.post(f"{app.path}/versions/1/activate"))
    assert (back["draft_version"], "version 3" in back["warnings"][-1]) == (3, True)
    assert [each["by"] for each in ok(app.get("/versions/1"))["rollbacks"]] == [
        office.cast.workspace.owner_email
    ]
    assert app.run(lines(a=1), dry_run=True)["version"] == 3
    refused(office.api.delete(f"{app.path}/draft", headers={"if-match": "other"}), 409, "draft_changed")
    ok(office.api.delete(f"{app.path}/draft"))
    assert app.run(lines(a=1), dry_run=True)["version"] == 1
    refused(office.api.delete(f"{app.path}/draft"), 409, "no_draft")
    assert app.draft(payables(limit=4))["version"] == 4


def test_pushing_the_active_content_discards_the_draft_and_says_so(office, tmp_path, monkeypatch, capsys):
    app = office.app(limit=1)
    app.draft(payables(limit=3))
    (file := tmp_path / "app.json").write_text(json.dumps(payables(limit=1) | {"slug": app.slug}))
    monkeypatch.setenv("DECISIS_URL", office.stack.url)
    monkeypatch.setenv("DECISIS_API_KEY", office.cast.workspace.api_key)
    with pytest.raises(SystemExit, match="0"):
        main(["push", str(file)])
    said = capsys.readouterr().out
    assert (ok(app.get("/logic"))["draft"], "version 2, was discarded" in " ".join(said.split())) == (
        None,
        True,
    )


def test_overriding_the_gate_takes_words_and_the_version_keeps_the_findings(office):
    app = office.app(gate={"max_flipped_share": 0})
    office.settle(app, lines(a=50))
    app.draft(payables(limit=1))
    publish = f"{app.path}/versions/2/publish"
    for reason in (" ", "\u200b", "."):
        refused(office.owner.post(publish, json={"override_reason": reason}), 422)
    ok(office.owner.post(publish, json={"override_reason": "The board lowered it."}))
    [finding] = ok(app.get("/versions/2"))["overridden_findings"]
    assert (finding["gate"], finding["flips"][0]["subjectKey"]) == ("max_flipped_share", "a")


def test_a_run_grant_reads_and_runs_and_no_more(office):
    app = office.app()
    key, key_id = office.cast.key()
    office.cast.grant(app.id, key_id, "run")
    ok(key.post(f"{app.path}/runs", json={"input": lines(a=1)}), 201)
    assert ok(key.get(f"{app.path}/runs"))["total"] == 1
    for attempt in (
        key.patch(app.path, json={"content": payables(limit=10**6)}),
        key.post(f"{app.path}/disable"),
    ):
        refused(attempt, 403, "insufficient_app_grant")


def test_a_key_with_a_grant_and_no_scopes_reads_all_of_a_run_under_its_app(office):
    app, other = office.app(), office.app()
    key, key_id = office.cast.key()
    office.cast.grant(app.id, key_id, "read")
    run, foreign = app.run(lines(a=1)), other.run(lines(a=1))
    for part in ("verdicts", "verdicts?format=csv", "verdicts/summary", "events", "record"):
        answer = key.get(f"{app.path}/runs/{run['id']}/{part}")
        assert (answer.status_code, answer.text) == (200, office.api.get(f"/v1/runs/{run['id']}/{part}").text)
        refused(key.get(f"{app.path}/runs/{foreign['id']}/{part}"), 404)
    url = ok(key.get(f"{app.path}/runs/{run['id']}/reconstruction"))["url"]
    assert office.stack.client().get(url).content.startswith(b"PK")


def test_a_second_person_publishes(office):
    editor, (second, _) = office.owner, office.cast.member("owner")
    app = TestApp(editor, payables(gate={"second_person": True}))
    for body in ({}, {"override_reason": "It is urgent."}):
        refused(app.post("/versions/1/publish", **body), 403, "second_person_required")
    ok(second.patch(app.path, json={"content": payables(gate={"second_person": True})}))
    ok(second.post(f"{app.path}/versions/1/publish"))
    app.draft(payables())
    refused(app.post("/versions/2/publish"), 403, "second_person_required")
