import pytest

from decisis.features.access import app_tokens
from decisis.store.scope import Scope
from tests.api.access.cast import body, refusal

NO_GRANT = (403, "insufficient_app_grant")
CARD = {"id": "known", "sentence": "Hold unknown customers.", "require": "input.customer in customers"}


@pytest.fixture
def app(cast):
    return cast.app("granted")


def slugs(caller):
    return [entry["slug"] for entry in body(caller.get("/v1/apps"))["apps"]]


def test_the_first_grant_makes_a_key_strict_by_every_name_of_an_app(cast, app):
    key, key_id = cast.key("read", "write")
    other = body(key.get(f"/v1/apps/{cast.app('other')}"))

    granted = cast.grant("granted", key_id, "read")

    assert "still follow this key's scopes (read, write)" in granted["warnings"][0]
    assert slugs(key) == ["granted"]
    assert key.get("/v1/apps/granted").status_code == key.get(f"/v1/apps/{app.upper()}").status_code == 200
    assert {refusal(key.get(f"/v1/apps/{other[name]}")) for name in ("id", "app_id", "slug")} == {NO_GRANT}


def test_revoking_a_keys_last_grant_does_not_widen_it(cast, owner, app):
    key, key_id = cast.key("read", "write")
    granted = cast.grant(app, key_id, "read")

    assert body(owner.delete(f"/v1/apps/{app}/clients/{granted['id']}")) == {
        "deleted": True,
        "id": granted["id"],
    }

    assert refusal(key.get(f"/v1/apps/{app}")) == NO_GRANT
    assert slugs(key) == body(owner.get(f"/v1/apps/{app}/clients"))["data"] == []
    cast.grant(app, key_id, "read")
    assert key.get(f"/v1/apps/{app}").status_code == 200


def test_deleting_a_keys_only_app_does_not_widen_it_even_to_a_namesake(cast, owner, app):
    key, key_id = cast.key("read", "write")
    cast.grant(app, key_id, "operate")
    assert body(owner.delete(f"/v1/apps/{app}")) == {"deleted": True, "id": app}
    cast.app("granted")
    assert refusal(key.get("/v1/apps/granted")) == NO_GRANT
    assert slugs(key) == []


def test_granting_twice_makes_one_row(cast, owner, app):
    _, key_id = cast.key()
    first = cast.grant(app, key_id, "decide")
    again = body(owner.post(f"/v1/apps/{app}/clients", json={"key_id": key_id, "level": "decide"}))
    assert (again["id"], again["warnings"]) == (first["id"], [])
    [row] = body(owner.get(f"/v1/apps/{app}/clients"))["data"]
    assert (row["key_id"], row["level"]) == (key_id, "decide")


def test_a_grant_is_revoked_only_through_its_own_app(cast, owner, app):
    granted = cast.grant(app, cast.key()[1], "read")
    assert owner.delete(f"/v1/apps/{cast.app('other')}/clients/{granted['id']}").status_code == 404


def test_only_the_workspaces_live_keys_can_be_picked_and_granted(stack, cast, api, owner, app):
    _, revoked_id = cast.key()
    owner.delete(f"/v1/account/keys/{revoked_id}")
    service, foreign = cast.service(app, "apps:read"), stack.workspace().api
    service_id, foreign_id, own_id = (body(each.get("/v1/me"))["id"] for each in (service, foreign, api))

    def grant(key_id):
        return owner.post(f"/v1/apps/{app}/clients", json={"key_id": key_id, "level": "read"}).status_code

    assert [key["id"] for key in body(owner.get("/v1/apps/pickable-clients"))["data"]] == [own_id]
    assert [grant(each) for each in (revoked_id, service_id, foreign_id, "")] == [409, 422, 404, 404]


def test_a_confined_key_names_a_source_only_once_the_app_holds_its_grant(cast, api, owner, app):
    table = body(api.post("/v1/reference-data", json={"name": "customers", "data": [{"id": "c1"}]}), 201)
    read = {"name": "customers", "kind": "reference_table", "ref": "customers", "key": "id"}
    draft = {"content": {"contract": {"reads": [read]}, "logic": {"cards": [CARD]}}}
    key, key_id = cast.key()
    cast.grant(app, key_id, "operate")
    assert refusal(key.patch(f"/v1/apps/{app}", json=draft)) == (403, "resource_grant_required")

    assert table["id"] in [each["id"] for each in body(owner.get("/v1/apps/pickable-resources"))["data"]]
    granted = body(
        owner.post(f"/v1/apps/{app}/grants", json={"kind": "reference_table", "ref": table["id"]}), 201
    )
    assert [each["id"] for each in body(owner.get(f"/v1/apps/{app}/grants"))["data"]] == [granted["id"]]
    body(key.patch(f"/v1/apps/{app}", json=draft))

    def dry_run():
        return body(
            key.post(f"/v1/apps/{app}/runs", json={"input": {"customer": "c1"}, "dry_run": True}), 201
        )

    assert dry_run()["outcome"] == "passed"
    body(owner.delete(f"/v1/apps/{app}/grants/{granted['id']}"))
    assert dry_run()["status"] == "failed"


def test_a_surface_token_follows_its_origins_its_person_and_the_clock(cast, app, travel):
    person, user_id = cast.member("senior_member")
    surface = cast.surface(person, app, "apps:read", "apps:operate", origins=["https://surface.example"])

    def pin(origin="https://surface.example"):
        return surface.post(f"/v1/apps/{app}/pin", headers={"origin": origin})

    assert pin().status_code == 200
    assert refusal(pin("https://other.example")) == (401, "unauthenticated")
    cast.set_role(user_id, "member")
    assert refusal(pin()) == (403, "insufficient_tier")
    travel(15 * 60 + 1)
    assert refusal(pin()) == (401, "unauthenticated")


def test_a_service_key_sees_its_app_alone_until_it_is_revoked(cast, workspace, app):
    cast.app("other")
    service, scope = cast.service(app, "apps:read"), Scope(workspace.id)
    assert slugs(service) == ["granted"]
    assert refusal(service.post(f"/v1/apps/{app}/pin")) == (403, "insufficient_grant")
    scope.commit(app_tokens.revoked_service_key(scope, body(service.get("/v1/me"))["id"]))
    assert service.get("/v1/apps").status_code == 401
