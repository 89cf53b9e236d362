from concurrent.futures import ThreadPoolExecutor

import pytest

from tests.api.access.cast import body, new_email, refusal


def invite(owner, email, role="viewer"):
    return owner.post("/v1/team/invite", json={"email": email, "role": role})


def statuses(caller):
    return {member["email"]: member["status"] for member in body(caller.get("/v1/team/members"))["data"]}


def test_an_invitation_binds_at_sign_in_whatever_the_case_of_the_address(stack, workspace, owner):
    email = new_email()
    invited = body(invite(owner, f" {email.title()} ", "member"), 201)
    assert (invited["email"], statuses(owner)[email]) == (email, "invited")

    me = body(stack.client(stack.session(email.upper())).get("/v1/me"))

    assert (me["user_id"], me["role"], me["workspace_id"]) == (invited["user_id"], "member", workspace.id)
    assert statuses(owner)[email] == "active"


@pytest.mark.parametrize("flag", [False, "false", None])
def test_an_unverified_address_claims_no_invitation(stack, owner, flag):
    email = new_email()
    invite(owner, email)
    person = stack.client(stack.session(email, email_verified=flag))
    assert refusal(person.get("/v1/team/members")) == (403, "workspace_required")


def test_a_member_is_bound_to_the_subject_and_not_to_the_address(stack, workspace, owner):
    subject = body(owner.get("/v1/me"))["id"]
    same_address = stack.client(stack.session(workspace.owner_email, sub="someone-else"))
    new_address = stack.client(stack.session(new_email(), sub=subject))
    assert body(same_address.get("/v1/me"))["workspaces"] == []
    assert body(new_address.get("/v1/me"))["role"] == "owner"


def test_a_member_invited_again_under_a_new_address_keeps_one_seat(stack, workspace, owner):
    email, subject = new_email(), body(owner.get("/v1/me"))["id"]
    invite(owner, email, "viewer")
    assert body(stack.client(stack.session(email, sub=subject)).get("/v1/me"))["role"] == "owner"
    assert list(statuses(owner)) == [workspace.owner_email]


def test_first_requests_that_race_all_find_the_seat(cast):
    person, _ = cast.member("member")
    with ThreadPoolExecutor(6) as pool:
        assert set(pool.map(lambda _: body(person.get("/v1/me"))["role"], range(6))) == {"member"}


def test_an_address_is_invited_once_also_in_a_race(workspace, owner):
    email = new_email()
    assert refusal(invite(owner, workspace.owner_email)) == (409, "already_member")
    with ThreadPoolExecutor(4) as pool:
        assert sorted(pool.map(lambda _: invite(owner, email).status_code, range(4))) == [201, 409, 409, 409]


def test_a_demotion_holds_on_the_very_next_request(cast):
    person, user_id = cast.member("owner")
    assert person.get("/v1/account/keys").status_code == 200
    assert body(cast.set_role(user_id, "senior_member"))["role"] == "senior_member"
    assert refusal(person.get("/v1/account/keys")) == (403, "owner_required")


def test_a_role_changed_before_the_first_sign_in_is_the_one_that_binds(cast):
    person, user_id = cast.member("owner")
    cast.set_role(user_id, "viewer")
    assert body(person.get("/v1/me"))["role"] == "viewer"


@pytest.mark.parametrize("signed_in", [True, False])
def test_a_removed_person_has_no_workspace(cast, owner, signed_in):
    person, user_id = cast.member("member")
    if signed_in:
        body(person.get("/v1/team/members"))
    assert body(owner.delete(f"/v1/team/members/{user_id}")) == {"deleted": True, "id": user_id}
    assert refusal(person.get("/v1/team/members")) == (403, "workspace_required")


def test_the_last_owner_stays_until_another_has_signed_in(cast, owner):
    user_id = body(owner.get("/v1/me"))["user_id"]
    heir, _ = cast.member("owner")
    assert refusal(cast.set_role(user_id, "viewer")) == (409, "last_owner")
    assert refusal(owner.delete(f"/v1/team/members/{user_id}")) == (409, "last_owner")
    heir.get("/v1/me")
    assert owner.delete(f"/v1/team/members/{user_id}").status_code == 200


@pytest.mark.aws
def test_two_owners_who_step_down_at_once_leave_one(stack, cast, owner):
    other, other_id = cast.member("owner")
    own_id, _ = body(owner.get("/v1/me"))["user_id"], other.get("/v1/me")
    answers = []

    def let_the_other_go_first(call, proceed):
        if call.function == "access.set_role" and call.writes and not answers:
            answers.append(None)
            answers[0] = other.put(f"/v1/team/members/{other_id}/workspace-role", json={"role": "viewer"})
        return proceed()

    with stack.aws.intercepting(let_the_other_go_first):
        assert refusal(cast.set_role(own_id, "viewer")) == (409, "last_owner")
    assert answers[0].status_code == 200


def test_the_header_picks_among_a_persons_workspaces(stack, workspace, owner):
    second, third = stack.workspace(), stack.workspace()
    invite(second.owner, workspace.owner_email, "viewer")

    def keys_in(workspace_id):
        return owner.get("/v1/account/keys", headers={"x-workspace-id": workspace_id})

    assert refusal(owner.get("/v1/account/keys")) == (403, "workspace_required")
    assert keys_in(workspace.id).status_code == 200
    assert refusal(keys_in(second.id)) == (403, "owner_required")
    assert refusal(keys_in(third.id)) == (403, "workspace_required")
    roles = {each["id"]: each["role"] for each in body(owner.get("/v1/me"))["workspaces"]}
    assert roles == {workspace.id: "owner", second.id: "viewer"}


def test_another_workspaces_member_is_unknown(stack, cast):
    _, user_id = cast.member("viewer")
    stranger = stack.workspace().owner
    assert stranger.delete(f"/v1/team/members/{user_id}").status_code == 404
    assert (
        stranger.put(f"/v1/team/members/{user_id}/workspace-role", json={"role": "owner"}).status_code == 404
    )
