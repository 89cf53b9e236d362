import io
import zlib

import httpx
import openpyxl
import pytest

from tests.harness.apps import CLAIM, LOADS, TestApp, loads, ok, refused, together, varied
from tests.harness.postgres import running_postgres
from tests.harness.tasks import granted_key

XLSX = "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet"


@pytest.fixture(scope="module")
def postgres():
    with running_postgres() as server:
        yield server


def reading(require, *reads, **keys):
    return varied(CLAIM, contract={"reads": list(reads)}, cards=[{"id": "card", "require": require}], **keys)


def read(kind, ref, name="source", **more):
    return {"name": name, "kind": kind, "ref": ref, **more}


def create(api, family, name, data):
    return ok(api.post(f"/v1/{family}", json={"name": name, "data": data}), 201)


def upload(api, data):
    offer = ok(api.post("/v1/uploads"), 201)
    httpx.put(offer["url"], content=data, trust_env=False).raise_for_status()
    return offer["upload_id"]


def workbook(*rows):
    book, saved = openpyxl.Workbook(), io.BytesIO()
    for row in rows:
        book.active.append(row)
    book.save(saved)
    return saved.getvalue()


FILES = {
    "text/csv": "Loads, week 7\r\n\r\nID;Quantity\r\na;7,5\r\nb;1.200,25\r\n".encode("utf-16"),
    XLSX: workbook(["id", "quantity"], ["a", 7.5], ["b", 1200.25]),
    "application/x-ndjson": b'{"id": "a", "quantity": 7.5}\n{"id": "b", "quantity": 1200.25}\n',
}


@pytest.mark.parametrize("media_type", FILES)
def test_a_file_in_the_body_or_uploaded_decides_like_json(api, media_type):
    app = TestApp.live(api, LOADS)
    runs = [
        app.run(loads(a=7.5, b=1200.25)),
        ok(app.run_file(FILES[media_type], media_type), 201),
        app.run(upload_id=upload(api, FILES[media_type])),
    ]
    seen = [
        [
            (each["subject_key"], each["outcome"], each["outputs"])
            for each in ok(api.get(f"/v1/runs/{run['id']}/verdicts"))["verdicts"]
        ]
        for run in runs
    ]
    assert seen[0] == seen[1] == seen[2]


def test_an_upload_belongs_to_its_workspace(api, stack):
    upload_id = upload(stack.workspace().api, b"id,quantity\na,1\n")
    refused(TestApp.live(api, LOADS).post("/runs", upload_id=upload_id), 404)


@pytest.mark.parametrize(("family", "rows"), [("reference-data", "rows"), ("data-products", "results")])
def test_versions_are_immutable_and_rows_come_in_pages(api, family, rows):
    made = create(api, family, "codes", [{"n": n} for n in range(3)])
    assert (made["version"], made["row_count"], made["columns"]) == (1, 3, ["n"])
    refused(api.post(f"/v1/{family}", json={"name": "codes", "data": []}), 409, "name_taken")
    path, newer = f"/v1/{family}/codes", {"upload_id": upload(api, b"n\n9\n")}
    assert (api.put(path, json=newer) if rows == "rows" else api.post(f"{path}/versions", json=newer)).json()[
        "version"
    ] == 2
    first = ok(api.get(f"{path}/{rows}", params={"version": 1, "limit": 2}))
    rest = ok(api.get(f"{path}/{rows}", params={"version": 1, "cursor": first["pagination"]["next_cursor"]}))
    assert first["data"] + rest["data"] == [{"n": 0}, {"n": 1}, {"n": 2}]
    assert [each["row_count"] for each in ok(api.get(f"/v1/{family}"))["data"]] == [1]
    assert ok(api.delete(path)) == {"deleted": True, "id": made["id"]}
    refused(api.get(f"/v1/{family}/{made['id']}"), 404)


def test_replay_reads_frozen_rows_after_table_product_and_database_have_all_changed(api, owner, postgres):
    postgres.run("CREATE TABLE credit AS SELECT 'o''brien' AS buyer, 100.10::numeric AS most")
    create(api, "reference-data", "limits", [{"buyer": "o'brien", "most": 100}])
    create(api, "data-products", "budgets", [{"most": 100}])
    connection = ok(owner.post("/v1/connections", json={"name": "erp", **postgres.login}), 201)
    assert postgres.login["password"] not in str(connection) + owner.get("/v1/connections").text
    content = varied(
        CLAIM,
        contract={
            "reads": [
                read("reference_table", "limits", "limits", key="buyer"),
                read("data_product", "budgets", "budgets"),
                read(
                    "database",
                    "erp",
                    "credit",
                    query="SELECT most FROM credit WHERE buyer = :buyer",
                    parameters=["buyer"],
                ),
            ]
        },
        cards=[
            {"id": name, "require": f"input.amount <= {name}[{at}].most"}
            for name, at in (("limits", "input.buyer"), ("budgets", 0), ("credit", 0))
        ],
    )
    app = TestApp(api)
    refused(owner.patch(app.path, json={"content": content}), 403, "resource_grant_required")
    grant = ok(owner.post(f"{app.path}/grants", json={"kind": "database", "ref": "erp"}), 201)
    app.publish(content)
    ok(app.post("/enable"))
    given = {"buyer": "o'brien", "amount": 50}
    before = app.run(given)
    sources = [rule["evidence"][-1]["locator"].rsplit(":", 2)[0] for rule in before["rules"]]
    assert (before["outcome"], sources) == ("passed", ["ref:limits", "dp:budgets", "db:erp:credit"])
    postgres.run("UPDATE credit SET most = 1")
    ok(api.put("/v1/reference-data/limits", json={"data": [{"buyer": "o'brien", "most": 1}]}))
    ok(api.post("/v1/data-products/budgets/versions", json={"data": [{"most": 1}]}), 201)
    assert [rule["outcome"] for rule in app.run(given)["rules"]] == ["failed"] * 3
    assert ok(app.post("/replays", versionSelector="active", window={}))["summary"]["same"] == 2
    ok(owner.delete(f"{app.path}/grants/{grant['id']}"))
    assert app.run(given)["error"]["reason"] == "resource_grant_required"


def test_a_table_is_stored_once_however_many_runs_freeze_it(api, aws_calls):
    create(api, "reference-data", "codes", [{"code": f"{n * 7919:x}"} for n in range(3000)])
    app = TestApp.live(api, reading("size(source) > 0", read("reference_table", "codes")))
    for amount in (1, 2):
        app.run({"amount": amount})
    stored = [call.parameters["Body"].getvalue() for call in aws_calls if call.operation == "PutObject"]
    assert sum(b'"1eef"' in zlib.decompress(body) for body in stored) == 1


def test_a_source_that_cannot_be_read_fails_the_run_with_no_episode(api, stack):
    app = TestApp(api)
    assert (
        "no reference table 'later'"
        in app.draft(reading("size(source) > 0", read("reference_table", "later")))["warnings"][-1]
    )
    ok(app.post("/versions/1/publish"))
    ok(app.post("/enable"))
    run = app.run()
    assert (run["status"], run["error"]["reason"]) == ("failed", "source_not_found")
    assert ok(api.get(f"/v1/runs/{run['id']}/record"))["record"]["episode_hash"] is None


def test_an_author_names_only_what_it_may_read_or_the_app_was_granted(api, owner, stack):
    create(api, "reference-data", "salaries", [{"a": 1}])
    app, secret = TestApp.live(api, CLAIM), TestApp.live(api, LOADS)
    author = stack.client(granted_key(owner, app, "operate"))
    for kind, ref in (("reference_table", "salaries"), ("app", secret.slug)):
        body = {"content": reading("size(source) > 0", read(kind, ref))}
        refused(author.patch(app.path, json=body), 403, "resource_grant_required")
        refused(author.post(f"{app.path}/replay/verdict-diff", json=body), 403, "resource_grant_required")
        ok(owner.post(f"{app.path}/grants", json={"kind": kind, "ref": ref}), 201)
        ok(author.patch(app.path, json=body))


def test_an_app_read_waits_for_the_other_apps_fan_out(api, owner, stack, travel):
    source = TestApp.live(api, LOADS)
    app = TestApp.live(
        api, reading("source['a'].outcome == 'passed'", read("app", source.slug, key="subject_key"))
    )
    decided = source.run(loads(a=1))
    run = app.run({}, 202)
    assert run["progress"]["stage"] == "waiting"
    stack.drain()
    travel(5)
    stack.sweep()
    assert (
        ok(app.get(f"/runs/{run['id']}"))["rules"][0]["evidence"][0]["locator"]
        == f"app:{decided['id']}:a:outcome"
    )
    refused(owner.delete(source.path), 409, "app_in_use")
    circular = varied(LOADS)
    circular["contract"]["reads"].append(read("app", app.slug))
    refused(source.post(f"/versions/{source.draft(circular)['version']}/publish"), 409, "read_cycle")


def test_concurrent_runs_of_an_app_that_reads_itself_go_one_at_a_time(api, stack, travel):
    content = varied(LOADS, cards=[{"id": "first", "require": "size(earlier[row.quantity]) == 0"}])
    content["contract"]["reads"].append(read("app", "once", "earlier", index=["quantity"]))
    app = TestApp.live(api, content, "once")
    together(5, lambda n: app.post("/runs", input=loads(**{f"s{n}": 7})))
    for _ in range(5):
        travel(5)
        stack.sweep()
    assert sorted(each["outcome"] for each in app.subjects().values()) == [*["failed"] * 4, "passed"]


def test_a_body_past_the_limit_is_refused_by_name(api):
    message = refused(TestApp.live(api, LOADS).run_file(b"a" * 4_100_000), 413)["message"]
    assert "4 MB" in message
