import pytest

from decisis import clock
from tests.harness.apps import LOADS, TestApp, loads, ok, refused, varied
from tests.harness.reviews import current, held, resolve

QUESTION = {
    "kind": "data_request",
    "question": "Which cost centre?",
    "input_contract": {
        "type": "object",
        "required": ["centre"],
        "properties": {"centre": {"type": "string"}},
    },
}


def test_the_inbox_is_filtered_paged_and_newest_first(api, stack, cast):
    _, user_id = cast.member("senior_member")
    app, other = TestApp.live(api, LOADS), TestApp.live(api, LOADS)
    reviews = held(stack, app, loads(a=None, b=None, c=None))
    held(stack, other, loads(d=None))
    ok(api.post(f"/v1/reviews/{reviews['b']['id']}/assign", json={"assignee_user_id": user_id}))
    ok(api.post(f"/v1/reviews/{reviews['a']['id']}/cancel"))

    def listed(**params):
        found = ok(api.get("/v1/reviews", params=params))
        return "".join(each["subject_key"] for each in found["reviews"]), found["total"]

    assert (listed(), listed(limit=2, offset=1), listed(app_id=app.slug)) == (
        ("dcba", 4),
        ("cb", 4),
        ("cba", 3),
    )
    assert listed(assignee_user_id=user_id) == listed(status="assigned") == ("b", 1)
    assert (listed(status="open"), listed(app_id="unknown")) == (("dc", 2), ("", 0))
    assert app.subjects()["a"]["review_id"] is None


def test_another_workspace_sees_no_review(api, stack):
    review = held(stack, TestApp.live(api, LOADS), loads(a=None))["a"]
    stranger = stack.workspace().api
    refused(resolve(stranger, review), 404)
    assert ok(stranger.get("/v1/reviews"))["total"] == 0


def test_a_callers_question_is_journaled_and_fires_no_act(api, stack, events):
    app = TestApp.live(api, LOADS)
    run = app.run(loads(a=200))
    review = ok(app.post("/reviews", **QUESTION, run_id=run["id"]), 201)
    ok(
        api.post(
            f"/v1/reviews/{review['id']}/resolve", json={"values": {"centre": "B7", "outcome": "passed"}}
        )
    )
    assert (events("app.action.execute"), app.subjects()["a"]["outcome"]) == ([], "failed")
    assert ok(api.get(f"/v1/runs/{run['id']}/events"))["events"][-1]["data"]["values"]["centre"] == "B7"
    refused(TestApp.live(api, LOADS).post("/reviews", **QUESTION, run_id=run["id"]), 404)


@pytest.mark.parametrize(
    ("change", "status", "place"),
    [
        ({"input_contract": None}, 422, "body"),
        ({"input_contract": {"type": "thing"}}, 422, "input_contract"),
        ({"expires_at": "2001-01-01T00:00:00Z"}, 422, "expires_at"),
        ({"team_id": "nobody"}, 422, "team_id"),
        ({"context": {"text": "x" * 70_000}}, 413, "context"),
    ],
)
def test_a_wrong_question_is_refused_at_its_place(api, change, status, place):
    answer = TestApp(api, LOADS).post("/reviews", **QUESTION | change)
    assert refused(answer, status)["message"].startswith(place)


@pytest.mark.parametrize("mode", ["rules", "assisted"])
def test_an_override_expires_and_frees_its_subject(api, owner, stack, travel, mode):
    app = TestApp.live(api, LOADS | {"mode": mode})
    held(stack, app, loads(a=200))
    review = ok(app.post("/reviews", question="?", subject_key="a", expires_at=clock.later(60)), 201)
    stack.sweep()
    assert current(api, review)["status"] == "open"
    travel(61)
    refused(resolve(owner, review), 409, "review_closed")
    stack.sweep()
    assert (current(api, review)["status"], app.subjects()["a"]["review_id"]) == ("expired", None)


def test_a_failed_run_raises_an_exception_that_is_no_precedent(api, stack, events):
    table = ok(api.post("/v1/reference-data", json={"name": "rates", "data": [{"k": "x"}, {"k": "x"}]}), 201)
    content = varied(LOADS)
    content["contract"]["reads"].append(
        {"name": "rates", "kind": "reference_table", "ref": table["id"], "key": "k"}
    )
    app = TestApp.live(api, content)
    run = app.run(loads(a=1))
    [event] = events("app.exception.raised")
    [review] = ok(app.get("/exceptions"))["reviews"]
    assert (event["review_id"], event["error"], review["run_id"]) == (review["id"], run["error"], run["id"])
    ok(api.post(f"/v1/reviews/{review['id']}/resolve", json={"values": {"note": "Mended the table."}}))
    assert ok(app.get("/precedents")) == {"precedents": []}


def test_precedents_come_nearest_first(api, stack):
    app = TestApp.live(api, LOADS)
    reviews = held(stack, app, loads(blank=None, garbled="twelve", new=None))
    for key in ("blank", "garbled"):
        ok(resolve(api, reviews[key]))

    def found(**params):
        return [each["subject_key"] for each in ok(app.get("/precedents", **params))["precedents"]]

    assert found() == found(similar_to="not a valid value") == ["garbled", "blank"]
    assert found(similar_to=reviews["new"]["id"]) == ["blank", "garbled"]
