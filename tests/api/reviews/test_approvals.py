from tests.harness.apps import LOADS, TestApp, loads, ok, refused, varied
from tests.harness.reviews import held, resolve

CARD = LOADS["logic"]["cards"][0] | {"on_fail": "review", "review": {"kind": "approval", "team": "Finance"}}


def team(api, name, *user_ids):
    made = ok(api.post("/v1/review-teams", json={"name": name}), 201)
    for user_id in user_ids:
        ok(api.post(f"/v1/review-teams/{made['id']}/members", json={"user_id": user_id}), 201)
    return made["id"]


def test_an_approval_takes_a_person_of_its_team_who_did_not_start_the_run(api, owner, stack, cast, events):
    (starter, starter_id), (approver, approver_id) = (
        cast.member("senior_member"),
        cast.member("senior_member"),
    )
    finance = team(api, "Finance", starter_id, approver_id)
    app = TestApp.live(api, varied(LOADS, cards=[CARD]))
    ok(starter.post(f"{app.path}/runs", json={"input": loads(a=200)}), 201)
    stack.drain()
    [review] = ok(api.get("/v1/reviews", params={"team_id": finance, "kind": "approval"}))["reviews"]
    for client, reason in ((api, "person_required"), (starter, "own_run"), (owner, "team_required")):
        refused(resolve(client, review), 403, reason)
    refused(resolve(cast.surface(approver, app.id, "apps:operate"), review), 403, "person_required")
    refused(starter.post(f"/v1/reviews/{review['id']}/assign", json={"team_id": None}), 403)
    assert events("app.action.execute") == []
    ok(resolve(approver, review))
    assert [act["subject_key"] for act in events("app.action.execute")] == ["a"]


def test_an_override_cannot_get_around_the_team_of_a_cancelled_approval(api, stack, cast):
    outsider, _ = cast.member("senior_member")
    finance, other = team(api, "Finance"), team(api, "Other")
    app = TestApp.live(api, varied(LOADS, cards=[CARD]))
    review = held(stack, app, loads(a=200))["a"]
    ok(outsider.post(f"/v1/reviews/{review['id']}/cancel"))
    override = ok(app.post("/reviews", question="Pay it?", subject_key="a", team_id=other), 201)
    assert override["team_id"] == finance
    refused(resolve(outsider, override), 403, "team_required")


def test_the_approvals_of_a_deleted_team_wait_to_be_routed_again(api, stack, cast):
    person, user_id = cast.member("senior_member")
    finance = team(api, "Finance", user_id)
    review = held(stack, TestApp.live(api, varied(LOADS, cards=[CARD])), loads(a=200))["a"]
    ok(api.delete(f"/v1/review-teams/{finance}"))
    refused(resolve(person, review), 403, "team_required")
    ok(api.post(f"/v1/reviews/{review['id']}/assign", json={"team_id": team(api, "Audit", user_id)}))
    ok(resolve(person, review))


def test_teams_are_named_once_and_keep_their_members(api, cast):
    _, user_id = cast.member("member")
    path = f"/v1/review-teams/{team(api, 'Finance', user_id, user_id)}"
    team(api, "Audit")
    refused(api.post("/v1/review-teams", json={"name": "Finance"}), 409, "name_taken")
    refused(api.patch(path, json={"name": "Audit"}), 409, "name_taken")
    assert ok(api.patch(path, json={"name": "Treasury"}))["member_ids"] == [user_id]
    assert [each["name"] for each in ok(api.get("/v1/review-teams"))["data"]] == ["Treasury", "Audit"]
    refused(api.post(f"{path}/members", json={"user_id": "nobody"}), 404)
    assert [each["user_id"] for each in ok(api.get(f"{path}/members"))["data"]] == [user_id]
    ok(api.delete(f"{path}/members/{user_id}"))
    assert ok(api.get(f"{path}/members"))["data"] == []


def test_an_override_turns_a_settled_subject_and_stands(api, owner, stack, events):
    app = TestApp.live(api, LOADS)
    held(stack, app, loads(a=200))
    asking = {"question": "Bill it anyway?", "subject_key": "a", "context": {"outputs": {"quantity": 1}}}
    override = ok(app.post("/reviews", **asking), 201)
    refused(app.post("/reviews", **asking), 409, "review_open")
    refused(app.post("/reviews", question="?", subject_key="unseen"), 404)
    refused(resolve(api, override), 403, "person_required")
    ok(resolve(owner, override))
    assert held(stack, app, loads(a=200)) == {}
    assert [act["outputs"] for act in events("app.action.execute")] == [{"quantity": 200}]
    counts = {"subjects": 1, "passed": 1, "failed": 0, "indeterminate": 0, "acted": 1, "in_review": 0}
    assert ok(app.get("/subjects/summary")) == counts
