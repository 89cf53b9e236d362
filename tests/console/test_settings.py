"""Members, teams, keys, grants and OAuth clients."""

from playwright.sync_api import expect

from tests.api.hosted.publisher import table
from tests.harness.apps import LOADS, TestApp, loads, ok


def secret(console, position=0):
    return console.dialog.locator("code").nth(position).inner_text()


def test_a_member_is_invited_promoted_and_removed(console):
    console.sign_in()
    console.open("/settings")
    console.button("Invite").click()
    console.field("Email").fill("ada@example.com")
    with console.failing("POST", "**/v1/team/invite"):
        console.confirm("Invite")
        expect(console.dialog.get_by_role("alert")).to_contain_text("The service is busy")
    console.confirm("Invite")
    console.confirm("Done")
    expect(console.rows("Members").filter(has_text="ada@").locator("td").nth(1)).to_have_text("Member")
    console.button("Change role of ada@example.com").click()
    console.field("Role").select_option("senior_member")
    console.confirm("Save")
    expect(console.rows("Members").filter(has_text="ada@")).to_contain_text("Senior Member")
    expect(console.button("Change role of ada@example.com")).to_be_focused()
    console.check("members")
    console.button("Remove ada@example.com").click()
    console.confirm("Remove")
    expect(console.rows("Members")).to_have_count(1)


def test_the_page_of_a_list_outlives_a_reload_and_the_back_button(console, owner):
    for number in range(54):
        ok(owner.post("/v1/review-teams", json={"name": f"Team {number:02}"}), 201)
    console.sign_in()
    console.open("/settings/teams")
    pager = console.page.locator(".pager")
    for shown in ["26–50", "51–54"]:
        console.button("Next").click()
        expect(pager).to_contain_text(shown)
        console.settle()
    console.page.reload()
    expect(console.rows("Review teams")).to_have_count(4)
    console.tab("Members")
    console.page.go_back()
    expect(console.rows("Review teams")).to_have_count(4)
    console.button("Previous").click()
    expect(console.rows("Review teams")).to_have_count(25)
    expect(pager).to_contain_text("26–50")


def test_a_team_whose_save_failed_halfway_is_finished_and_not_made_twice(console, owner, workspace):
    ok(owner.post("/v1/team/invite", json={"email": "ada@example.com", "role": "viewer"}), 201)
    console.sign_in()
    console.open("/settings/teams")
    console.button("New team").click()
    console.field("Name").fill("Controllers")
    console.field(workspace.owner_email).check()
    console.field("ada@example.com (role too low to resolve)").check()
    with console.failing("POST", "**/v1/review-teams/*/members"):
        console.confirm("Save")
        console.dialog.get_by_role("alert").wait_for()
    console.check("team")
    console.confirm("Save")
    expect(console.rows("Review teams")).to_contain_text("ada@example.com")

    console.button("Edit Controllers").click()
    console.field("ada@example.com (role too low to resolve)").uncheck()
    console.confirm("Save")
    expect(console.rows("Review teams")).not_to_contain_text("ada@example.com")
    [team] = ok(owner.get("/v1/review-teams"))["data"]
    assert team["member_ids"] == [ok(owner.get("/v1/me"))["user_id"]]
    console.button("Delete Controllers").click()
    console.confirm("Delete")
    expect(console.main).to_contain_text("No teams")


def test_a_key_is_confined_in_the_step_that_makes_it(console, stack, api):
    ours, other = TestApp(api, display_name="Ours"), TestApp.live(api, LOADS)
    run = other.run(loads(a=1))
    console.sign_in()
    console.open("/settings/keys")
    console.button("New key").click()
    console.field("Name").fill("ERP")
    console.confirm("Create key")
    expect(console.dialog.get_by_role("alert")).to_have_text("Choose at least one app.")
    console.field("Ours").check()
    console.check("new-key")
    with console.slow("POST", "**/v1/account/keys") as held:
        console.confirm("Create key")
        held.wait()
        console.open("/apps")
        console.dialog.wait_for(state="detached")
    holder = stack.client(secret(console))
    console.confirm("Done")
    paths = [ours.path, other.path, f"/v1/runs/{run['id']}"]
    assert [holder.get(path).status_code for path in paths] == [200, 403, 403]

    console.open("/settings/keys")
    expect(console.rows("Keys").first).to_contain_text("Only Ours (read)")
    console.check("keys")
    console.button("Revoke ERP").click()
    console.confirm("Revoke")
    expect(console.rows("Keys").first).to_contain_text("Revoked")
    assert holder.get(ours.path).status_code == 401


def test_a_grant_says_what_a_key_with_scopes_still_reaches(console, stack, api, owner):
    app = TestApp.live(api, LOADS)
    run = app.run(loads(a=1))
    table(api, "limits", 1)
    key = ok(owner.post("/v1/account/keys", json={"name": "ERP", "scopes": ["read"]}), 201)
    console.sign_in()
    console.open("/settings/grants")
    console.button("Grant a key").click()
    console.field("Key").select_option(key["id"])
    expect(console.dialog).to_contain_text("A grant does not confine this key: it can still read the runs")
    console.confirm("Grant")
    expect(console.rows("Keys that may call")).to_contain_text(["ERP"])
    assert stack.client(key["key"]).get(f"/v1/runs/{run['id']}").status_code == 200

    console.button("Grant a source").click()
    console.field("Source").select_option(label="limits (reference table)")
    console.confirm("Grant")
    expect(console.rows("Sources that")).to_contain_text(["limits"])
    console.check("grants")
    for name, said in [("limits", "No source is granted"), ("ERP", "No key is granted")]:
        console.button(f"Revoke {name}").click()
        console.confirm("Revoke")
        expect(console.main).to_contain_text(said)


def test_an_oauth_client_gets_tokens_until_it_is_deleted(console, stack):
    console.sign_in()
    console.open("/settings/oauth")
    console.button("New client").click()
    console.field("Name").fill("Warehouse")
    console.confirm("Create client")
    form = {
        "grant_type": "client_credentials",
        "client_id": secret(console),
        "client_secret": secret(console, 1),
    }
    console.check("oauth-secret")
    console.confirm("Done")
    assert ok(stack.client().post("/oauth/token", data=form))["scope"] == "apps:read"
    console.check("oauth")
    console.button("Delete Warehouse").click()
    console.confirm("Delete")
    expect(console.main).to_contain_text("No clients")
    assert stack.client().post("/oauth/token", data=form).json()["error"] == "invalid_client"


def test_one_press_of_escape_does_not_lose_what_was_typed(console):
    console.sign_in()
    console.open("/settings")
    console.button("Invite").click()
    console.page.keyboard.press("Escape")
    expect(console.button("Invite")).to_be_focused()
    console.page.keyboard.press("Enter")
    console.field("Email").press_sequentially("ada@")
    console.page.keyboard.press("Escape")
    expect(console.dialog.get_by_role("alert")).to_contain_text("Press Escape again")
    expect(console.field("Email")).to_have_value("ada@")
    console.page.keyboard.press("Escape")
    expect(console.dialog).to_have_count(0)
