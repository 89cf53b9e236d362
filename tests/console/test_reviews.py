"""The inbox, and what each role is offered."""

from decimal import Decimal

import pytest
from playwright.sync_api import expect

from tests.api.controls.payables import answer, approval, lines, payables
from tests.console.browsing import PHONE
from tests.harness.apps import LOADS, TestApp, loads, ok, varied

STARTING = ["Dry run", "Live run", "Type JSON", "Choose a file"]


@pytest.fixture
def app(stack, api):
    """With three open reviews."""
    app = TestApp.live(api, varied(LOADS, mode="assisted", acts=[]))
    app.run(loads(a=None, b=None, c=None))
    stack.drain()
    return app


def listed(console):
    return console.page.get_by_role("list", name="Reviews").get_by_role("button")


def asked(console):
    return console.page.get_by_role("article").get_by_role("heading").first


def press(console, *keys):
    for key in keys:
        console.page.keyboard.press(key)


def test_a_senior_member_clears_the_inbox_from_the_keyboard(console, app):
    first, second, third = (review["subject_key"] for review in app.reviews())
    email = console.sign_in("senior_member")
    console.open("/reviews")
    question = asked(console)
    expect(question).to_contain_text(f"{first} is held")

    press(console, "j", "f", "n")
    console.page.keyboard.type("jpk no papers")
    press(console, "Escape", "j", "k")
    expect(console.field("Note (optional)")).to_have_value("jpk no papers")
    press(console, "Control+Enter")
    expect(question).to_contain_text(f"{third} is held")
    expect(console.page.get_by_role("group", name="Precedents")).to_contain_text("jpk no papers")
    press(console, "p", "Enter")
    expect(question).to_contain_text(f"{first} is held")
    press(console, "Control+Enter", "p", "Enter")
    expect(console.main).to_contain_text("Nothing is waiting")

    standing = app.subjects()
    assert [standing[key]["outcome"] for key in (first, second, third)] == ["passed", "failed", "passed"]
    assert standing[second]["decided_by"] == {"type": "human", "label": email}


def test_a_proposal_is_used_and_the_rule_that_follows_goes_to_the_draft(console, stack, app):
    for review in app.reviews():
        ok(app.api.post(f"/v1/reviews/{review['id']}/resolve", json={"values": {"outcome": "passed"}}))
    app.run(loads(d=None))
    stack.drain()
    console.sign_in()
    console.open("/reviews")
    expect(console.main).to_contain_text("Proposed from precedents")
    console.field("Suggest a rule from this answer").check()
    console.field("Note (optional)").fill("As before")
    console.check("review-proposal")
    press(console, "Escape", "a", "Enter")
    expect(console.main).to_contain_text("Nothing is waiting")
    [resolved] = [review for review in app.reviews("resolved") if review["subject_key"] == "d"]
    assert resolved["values"] == {"outcome": "passed", "note": "As before"}
    assert (resolved["feedback"]["proposal_verdict"], resolved["feedback"]["generalize"]) == (
        "accepted",
        True,
    )

    stack.drain()
    console.open(f"/apps/{app.id}/suggestions")
    console.button("Add to the draft").first.click()
    console.page.get_by_role("link", name="Publish draft 2").wait_for()
    assert app.run(loads(e=None), dry_run=True)["summary"]["passed"] == 1


def test_the_form_follows_the_reviews_contract(console, api):
    app = TestApp.live(api, LOADS)
    properties = {"amount": {"type": "number"}, "urgent": {"type": "boolean"}, "tags": {"type": "array"}}
    contract = {"type": "object", "required": ["amount", "urgent"], "properties": properties}
    ok(app.post("/reviews", kind="data_request", question="How much?", input_contract=contract), 201)
    console.sign_in("senior_member")
    console.open("/reviews")
    console.field("No").check()
    console.field("Amount").fill("1,200")
    console.button("Resolve").click()
    expect(console.main.get_by_role("alert").last).to_contain_text("Amount: write a number")
    console.field("Amount").fill("1200.100000000000000001")
    console.button("Resolve").click()
    expect(console.main).to_contain_text("Nothing is waiting")
    [review] = app.reviews("resolved")
    assert review["values"] == {"amount": Decimal("1200.100000000000000001"), "urgent": False}


def test_an_assigned_review_stays_in_the_inbox_with_a_name_and_another_is_withdrawn(console, app):
    first, second, third = app.reviews()
    colleague = console.sign_in("senior_member")
    console.sign_in("senior_member")
    console.open("/reviews")
    console.button("Assign").click()
    console.field("Person").select_option(label=colleague)
    console.confirm("Assign")
    expect(listed(console).first).to_contain_text(f"Assigned to {colleague}")
    expect(console.page.get_by_role("link", name="Reviews")).to_contain_text("3")
    listed(console).nth(1).click()
    console.button("Assign").click()
    console.confirm("Assign")
    expect(listed(console).nth(1)).to_contain_text("Assigned to you")
    console.check("reviews")

    console.button("Mine").click()
    expect(listed(console).locator("strong")).to_have_text([second["subject_key"]])
    console.button("Unassigned").click()
    expect(listed(console).locator("strong")).to_have_text([third["subject_key"]])
    console.button("Withdraw").click()
    console.confirm("Withdraw")
    expect(console.main).to_contain_text("No review is unassigned")
    left = [review["id"] for review in app.reviews("assigned") + app.reviews("cancelled")]
    assert left == [first["id"], second["id"], third["id"]]


def test_the_loser_of_a_race_sees_who_answered_what_and_that_hers_was_not_saved(console, app, workspace):
    first, second, _ = app.reviews()
    console.sign_in("senior_member")
    console.open("/reviews")
    console.field("Passed").check()
    console.field("Note (optional)").fill("Looks fine")
    ok(answer(workspace.owner, first, "failed", note="Forged"))
    console.expect_refusal(409)
    console.button("Resolve").click()
    alert = console.main.get_by_role("alert")
    expect(alert).to_contain_text(f"Your answer was not saved. {workspace.owner_email} answered first.")
    expect(alert).to_contain_text("PassedNoteLooks fine")
    expect(console.page.get_by_role("article")).to_contain_text("FailedNoteForged")
    console.check("review-lost")
    console.button("Go on to the next").click()
    expect(asked(console)).to_contain_text(f"{second['subject_key']} is held")
    expect(console.main).to_contain_text("2 waiting")


def test_a_save_that_fails_after_she_moved_on_names_the_review_and_keeps_her_answer(console, app):
    first, second, _ = (review["subject_key"] for review in app.reviews())
    console.sign_in("senior_member")
    console.open("/reviews")
    console.field("Note (optional)").fill("Called them")
    with console.slow("POST", "**/resolve", then_fail=503) as held:
        press(console, "Escape", "p", "Enter", "j")
        held.wait()
        expect(asked(console)).to_contain_text(f"{second} is held")
    expect(console.toast).to_contain_text(f"Your answer to {first} may not have been saved.")
    console.toast.get_by_role("link", name="Open it").click()
    expect(console.field("Note (optional)")).to_have_value("Called them")
    console.page.reload()
    expect(console.field("Passed")).to_be_checked()

    with console.slow("POST", "**/resolve") as held:
        console.button("Resolve").click()
        held.wait()
        press(console, "j", "j")
    expect(listed(console)).to_have_count(2)
    expect(listed(console).last).to_have_attribute("aria-current", "true")


def test_an_answer_that_was_saved_though_its_reply_was_lost_counts_as_hers(console, app, workspace):
    first = app.reviews()[0]
    console.sign_in()
    console.open("/reviews")
    console.field("Passed").check()
    with console.failing("POST", "**/resolve", status=504):
        console.button("Resolve").click()
        expect(console.main.get_by_role("alert")).to_contain_text("may not have been saved")
    ok(answer(workspace.owner, first))
    console.expect_refusal(409)
    console.button("Resolve").click()
    expect(console.toast).to_contain_text(f"{first['subject_key']} is resolved.")


def test_a_long_inbox_misses_none_that_are_open_and_a_reload_keeps_the_place(console, stack, api):
    app = TestApp.live(api, varied(LOADS, acts=[]))
    app.run(loads(**dict.fromkeys(f"L{number}" for number in range(108))))
    stack.drain()
    reviews = app.reviews()
    console.sign_in()
    console.open("/reviews")
    expect(console.main).to_contain_text("108 waiting")
    assert listed(console).count() < 30
    for review in reviews[:5]:
        ok(answer(api, review))
    to_the_end = "list => list.scrollTo(0, list.scrollHeight)"
    with console.failing("GET", "**/v1/reviews?*cursor=*"):
        console.page.locator(".queue-rows").evaluate(to_the_end)
        expect(console.main.get_by_role("alert")).to_contain_text("The service is busy")
    console.button("Show more").click()
    hundred_and_first = listed(console).filter(
        has=console.page.get_by_text(reviews[100]["subject_key"], exact=True)
    )
    hundred_and_first.click()
    console.page.reload()
    expect(listed(console).locator("strong")).to_have_text([each["subject_key"] for each in reviews[100:]])
    console.button("Show the newest").click()
    expect(asked(console)).to_contain_text(f"{reviews[5]['subject_key']} is held")


def test_an_approval_waits_for_a_second_person_who_may_change_an_output(console, stack, workspace):
    cards = [approval("large", 100, may_set=["amount"]), approval("huge", 500, team="CFO")]
    app = TestApp.live(workspace.api, payables(*cards))
    ok(workspace.api.post("/v1/review-teams", json={"name": "CFO"}), 201)
    ok(workspace.owner.post(f"{app.path}/runs", json={"input": lines(a=900)}), 201)
    stack.drain()
    console.sign_in()
    console.open("/reviews")
    expect(console.main).to_contain_text("You started this run, so a second person must give the approval.")
    expect(console.button("Resolve")).to_have_count(0)

    email = console.sign_in("senior_member")
    console.open("/reviews")
    console.field("Passed").check()
    console.field("Change amount (optional)").fill("800.10")
    console.check("review-approval")
    console.button("Resolve").click()
    expect(console.main).to_contain_text("Only a member of CFO can give this approval.")
    expect(console.page.get_by_role("list", name="Approvals")).to_contain_text(f"Signed {email}")
    assert app.reviews()[0]["context"]["outputs"] == {"amount": Decimal("800.10")}


def test_on_a_phone_the_list_and_a_review_take_turns(console, app):
    console.page.set_viewport_size(PHONE)
    console.sign_in()
    console.open("/reviews")
    listed(console).last.click()
    expect(console.button("Resolve")).to_be_visible()
    expect(listed(console)).to_have_count(0)
    console.button("All reviews").click()
    expect(listed(console)).to_have_count(3)


@pytest.mark.parametrize(
    ("role", "pages", "buttons"),
    [
        ("viewer", [], []),
        ("member", [], STARTING),
        ("senior_member", ["Impact", "Sweep"], ["Disable", *STARTING]),
    ],
)
def test_controls_above_the_role_are_not_offered(console, app, role, pages, buttons):
    app.draft(varied(LOADS, limit=1))
    console.sign_in(role)
    console.open(f"/apps/{app.id}/runs")
    tabs = console.page.get_by_role("navigation", name="Pages").get_by_role("link")
    expect(tabs).to_have_text(["Rules", "Runs", "Acceptance", *pages, "Suggestions", "Versions"])
    expect(console.main.get_by_role("button")).to_have_text(buttons)
    console.open("/settings/keys")
    expect(tabs).to_have_text(["Members", "Review teams", "Retention"])
    expect(console.rows("Members")).to_have_count(2)
    expect(console.main.get_by_role("button")).to_have_count(0)
    console.open("/reviews")
    expect(console.main).to_contain_text("Does it pass?")
    expect(console.button("Resolve")).to_have_count(int(role == "senior_member"))


def test_an_override_shows_the_failed_cards_and_who_has_approved(console, stack, api, owner, workspace):
    approval = {"id": "seen", "require": "false", "on_fail": "review", "review": {"kind": "approval"}}
    cards = [*LOADS["logic"]["cards"], approval, approval | {"id": "seen-twice"}]
    app = TestApp.live(api, varied(LOADS, cards=cards))
    app.run(loads(a=200))
    stack.drain()
    first = ok(
        app.post("/reviews", question="Bill it anyway?", subject_key="a", context={"why": "Urgent"}), 201
    )
    ok(owner.post(f"/v1/reviews/{first['id']}/resolve", json={"values": {"outcome": "passed"}}))
    console.sign_in("senior_member")
    console.open("/reviews")
    for text in ("Hold any load above the limit.", f"Signed {workspace.owner_email}", "Urgent"):
        expect(console.page.get_by_role("article")).to_contain_text(text)
