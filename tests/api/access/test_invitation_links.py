import pytest

from tests.api.access.cast import body, new_email, refusal
from tests.harness.apps import together

UNUSABLE = (404, "not_found")


@pytest.fixture
def invited(owner):
    return body(owner.post("/v1/team/invite", json={"email": new_email(), "role": "member"}), 201)


@pytest.fixture
def unverified(stack):
    """Makes clients whose tokens say nothing of verification, as those of Entra ID and Okta do."""
    return lambda email=None: stack.client(stack.session(email or new_email(), email_verified=None))


def accept(person, invitation):
    token = invitation["invitation_url"].partition("/#invitation=")[2]
    return person.post("/v1/invitations/accept", json={"token": token})


def test_an_address_that_is_not_verified_gets_a_seat_only_through_the_link(workspace, invited, unverified):
    person = unverified(invited["email"])
    assert body(person.get("/v1/me"))["workspaces"] == []
    for _repeat in range(2):
        assert body(accept(person, invited)) == {"id": workspace.id, "name": "Test", "role": "member"}
    assert person.get("/v1/apps").status_code == 200


def test_a_member_is_known_by_the_invited_address_and_not_by_an_unverified_one(invited, unverified):
    body(accept(person := unverified(), invited))
    assert body(person.get("/v1/me"))["label"] == invited["email"]


def test_a_link_seats_one_person_and_ends_the_invitation_by_address(stack, invited, unverified):
    people = [unverified() for _ in range(4)]
    assert sorted(each.status_code for each in together(4, lambda n: accept(people[n], invited))) == [
        200,
        404,
        404,
        404,
    ]
    assert body(stack.client(stack.session(invited["email"])).get("/v1/me"))["workspaces"] == []


def test_a_link_is_spent_once_the_verified_address_has_joined(stack, invited, unverified):
    body(accept(stack.client(stack.session(invited["email"])), invited))
    assert refusal(accept(unverified(), invited)) == UNUSABLE


def test_a_link_expires_and_a_new_one_replaces_it(owner, invited, unverified, travel):
    path = f"/v1/team/members/{invited['user_id']}/invitation"
    second = body(owner.post(path))
    assert refusal(accept(unverified(), invited)) == UNUSABLE
    travel(7 * 86_400)
    assert refusal(accept(unverified(), second)) == UNUSABLE
    body(accept(unverified(), body(owner.post(path))))
    assert refusal(owner.post(path)) == (409, "already_member")


def test_a_link_ends_with_its_member(owner, invited, unverified):
    body(owner.delete(f"/v1/team/members/{invited['user_id']}"))
    assert refusal(accept(unverified(), invited)) == UNUSABLE


def test_a_key_a_member_and_a_cut_link_do_not_spend_it(api, owner, invited, unverified):
    assert refusal(accept(api, invited)) == (403, "session_required")
    assert refusal(accept(owner, invited)) == (409, "already_member")
    for cut in (5, 60):
        assert refusal(accept(unverified(), {"invitation_url": invited["invitation_url"][:-cut]})) == UNUSABLE
    body(accept(unverified(), invited))


def test_the_first_owner_gets_a_link_too(stack, unverified):
    wanted = {"name": "New", "owner_email": new_email()}
    made = body(stack.client(stack.master_key).post("/v1/workspaces", json=wanted), 201)
    assert body(accept(unverified(), made)) == {"id": made["id"], "name": "New", "role": "owner"}
