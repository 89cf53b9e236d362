"""Finding a subject from any page, and its whole story."""

import pytest
from playwright.sync_api import expect

from decisis.core.access import SYSTEM
from decisis.features.pruning.pruning import prune_runs
from decisis.features.pruning.removal import start_removal
from decisis.store.scope import Scope
from tests.api.controls.payables import Office, answer, approval, lines, payables
from tests.harness.apps import ok
from tests.harness.log import sequenced
from tests.harness.receiver import Receiver

KEY = "Größe/7 %"
# The earliest moment at which a key can reach the page: the task after the one that drew it.
SLASH_AT_ONCE = """new MutationObserver((_, observer) => {
    if (!document.querySelector("[role=search]")) return;
    observer.disconnect();
    setTimeout(() => document.body.dispatchEvent(new KeyboardEvent("keydown", {key: "/", bubbles: true})));
}).observe(document, {childList: true, subtree: true})"""


@pytest.fixture
def office(stack, workspace):
    with Receiver() as receiver:
        yield Office(stack, workspace, receiver)


def search(console, text):
    console.field("Find a subject").fill(text)
    console.page.keyboard.press("Enter")


def panel(console, name):
    return console.page.get_by_role("group", name=name).first


def test_an_auditor_accounts_for_a_payment(console, office):
    app = office.app(approval("large", 1000) | {"sentence": "Large invoices need an approval."})
    review = office.review(app, lines(note="First copy", **{KEY: 5000}))
    signer = ok(answer(office.person(), review, note="Checked the order"))["resolved_by"]["label"]
    [act] = office.acts()
    app.publish(payables(limit=9000))
    office.settle(app, lines(note="Second copy", **{KEY: 5000}))
    console.sign_in("viewer")
    console.page.keyboard.press("/")
    console.page.keyboard.type(f" {KEY.lower()}\n")
    expect(console.rows("Subjects")).to_contain_text("pay")
    console.check("search")
    console.rows("Subjects").get_by_role("link").click()

    expect(console.rows("Decisions")).to_contain_text(["rules of version 2", signer, "sent to review"])
    expect(panel(console, "Acts")).to_contain_text("pay to a webhookDelivered")
    expect(panel(console, "Acts")).to_contain_text(act["idempotency_key"])
    expect(console.rows("Rows of the subject")).to_contain_text("Second copy")
    console.rows("Decisions").last.get_by_role("link").click()
    console.page.reload()
    expect(console.rows("Rows of the subject")).to_contain_text("First copy")
    expect(panel(console, "Who signed")).to_contain_text(signer)
    expect(panel(console, "Who signed")).to_contain_text("Checked the order")
    console.check("subject")
    console.main.get_by_text("All rules of version 1").click()
    expect(console.main.locator("details[open]").last).to_contain_text("Large invoices need an approval.")
    with console.page.expect_download() as saved:
        console.button("Download the bundle").click()
    assert saved.value.suggested_filename == f"run-{review['run_id'][-8:]}.zip"
    expect(console.button("Ask to override")).to_have_count(0)


def test_a_key_works_as_soon_as_the_page_shows(console):
    console.page.add_init_script(SLASH_AT_ONCE)
    console.sign_in()
    expect(console.field("Find a subject")).to_be_focused()


def test_a_search_that_is_slow_fails_or_finds_nothing_says_so(console, office):
    app = office.app()
    office.settle(app, lines(a=1, b=1))
    console.sign_in()
    with console.slow("GET", "**/v1/subjects?q=a*") as held:
        search(console, "a")
        held.wait()
        search(console, "c")
        expect(console.main).to_contain_text("No subject has that key")
    with console.failing("GET", "**/v1/subjects?*"):
        search(console, "b")
        expect(console.main.get_by_role("alert")).to_contain_text("The service is busy")
    console.button("Try again").click()
    expect(console.rows("Subjects").get_by_role("link")).to_have_text(["b"])
    console.open(f"/subjects/{app.id}/c")
    expect(console.main).to_contain_text("It has no standing decision")


def test_an_override_is_asked_for_and_the_story_outlives_its_app(console, office):
    app = office.app()
    office.settle(app, lines(a=500))
    console.sign_in("member")
    console.open(f"/subjects/{app.id}/a")
    console.button("Ask to override").click()
    console.field("Why should it be decided otherwise?").fill("The limit was waived.")
    with console.failing("POST", "**/reviews"):
        console.confirm("Ask")
        expect(console.dialog.get_by_role("alert")).to_be_visible()
    console.confirm("Ask")
    console.main.get_by_role("link", name="Open its review").click()
    expect(console.page.get_by_role("article")).to_contain_text("The limit was waived.")

    console.settle()
    ok(office.owner.delete(app.path))
    console.expect_refusal(404)
    console.main.get_by_role("link", name="Its whole story").click()
    expect(console.main).to_contain_text("Its app was deleted.")
    expect(console.rows("Rows of the subject")).to_contain_text("500")


def test_a_pruned_run_says_what_is_gone_and_what_remains(console, office, stack, workspace):
    app = office.app()
    review = office.review(app, lines(a=None))
    ok(answer(office.owner, review, "failed", note="Gone soon"))
    sequenced(stack)
    prune_runs(Scope(workspace.id), app.id, [review["run_id"]], SYSTEM, cause="erasure")
    start_removal(Scope(workspace.id))
    stack.drain()
    console.sign_in()
    console.open(f"/subjects/{app.id}/a")
    expect(console.rows("Decisions").first).to_contain_text(workspace.owner_email)
    expect(console.main).to_contain_text("This run was pruned.")
    expect(console.button("Download the bundle")).to_have_count(0)
    console.open(f"/reviews/{review['id']}?status=resolved")
    expect(console.page.get_by_role("article")).to_contain_text("Its run was pruned")
    console.main.get_by_role("link", name="Its run").click()
    expect(console.main).to_contain_text("Subjects1")
    expect(console.main).to_contain_text("This run was pruned.")
    console.check("run-pruned")
    console.tab("Journal")
    expect(console.main).to_contain_text("Its data and verdicts were removed")
    expect(console.main).not_to_contain_text("Gone soon")
    console.tab("Seal")
    expect(console.main).to_contain_text("It is entry 1 of 1 in the log")
