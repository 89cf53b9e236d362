from tests.api.controls.payables import answer, lines
from tests.harness.apps import ok, refused


def found(client, q, **query):
    return ok(client.get("/v1/subjects", params={"q": q, **query}))


def keys_found(client, q):
    return sorted((each["app_id"], each["subject_key"]) for each in found(client, q)["data"])


def test_a_subject_is_found_across_apps_by_its_key_or_a_part_in_any_case(office, stack):
    plain, joined = (
        office.app(),
        office.app(logic={"subjects": {"from": "lines", "group_by": ["vendor", "id"]}}),
    )
    for app in (plain, joined):
        run = office.settle(app, lines(**{"Größe/7": 200, "Größe/70": 1}))
    both = sorted([(plain.id, "Größe/7"), (joined.id, "Alder/Größe%2F7")])
    assert keys_found(office.api, "  GRÖSSE/7 ") == both
    assert [len(keys_found(office.api, q)) for q in ("alder", "Alder/Größe%2F7", "Größe", "7")] == [
        2,
        1,
        0,
        0,
    ]
    first = found(office.api, "größe/7", limit=1)
    [second] = found(office.api, "größe/7", cursor=first["pagination"]["next_cursor"])["data"]
    assert (first["data"][0]["app_id"], second["app_id"]) == (plain.id, joined.id)
    assert (second["outcome"], second["decision"], second["run_id"]) == ("failed", "hold", run["id"])
    key, key_id = office.cast.key()
    office.cast.grant(plain.id, key_id, "read")
    assert keys_found(key, "größe/7") == [(plain.id, "Größe/7")]
    assert keys_found(stack.workspace().api, "größe/7") == []
    refused(office.api.get("/v1/subjects", params={"q": " "}), 400, "invalid_query")


def test_a_run_keeps_its_files_name_and_the_list_tells_dry_runs_apart(office):
    app, file = office.app(), b"id,amount,vendor,note\na,1,Alder,\n"
    ok(app.run_file(file, file_name="März.csv"), 201)
    headers = {
        "content-type": "text/csv",
        "content-disposition": "attachment; filename*=UTF-8''Pr%C3%BCfung.csv",
    }
    ok(office.api.post(f"{app.path}/runs?dry_run=true", content=file, headers=headers), 201)
    for dry_run, name in ((False, "März.csv"), (True, "Prüfung.csv")):
        listed = ok(app.get("/runs", dry_run=dry_run))
        assert (listed["total"], [run["file_name"] for run in listed["runs"]]) == (1, [name])


def test_a_verdict_shows_the_resolution_that_came_after_it(office):
    app = office.app()
    review = office.review(app, lines(a=None, b=1))
    ok(answer(office.owner, review))
    held, passed = ok(office.api.get(f"/v1/runs/{review['run_id']}/verdicts"))["verdicts"]
    assert (held["outcome"], held["resolution"]["outcome"], "resolution" in passed) == (
        "indeterminate",
        "passed",
        False,
    )
    assert held["resolution"]["decided_by"]["label"] == office.cast.workspace.owner_email
