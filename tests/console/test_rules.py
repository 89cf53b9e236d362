"""All of a version's content can be read."""

from copy import deepcopy

from playwright.sync_api import expect

from tests.console.editing import group
from tests.harness.apps import INVOICES, LOADS, TestApp, varied


def everything():
    content = deepcopy(INVOICES) | {
        "thresholds": {"ceilings": {"total": 25000}},
        "gate": {"max_flipped_share": 0.025, "days": 30, "second_person": False},
        "triggers": {"api": False, "schedule": {"cron": "0 6 * * 1", "timezone": "Europe/Berlin"}},
        "overrides": "none",
        "identity": {"publisher": "Payables"},
    }
    logic = content["logic"]
    logic["decisions"] = {"passed": "release", "failed": "block"}
    rows = [["<= 1000", "'Payables'"], ["> 1000", "'CFO'"]]
    logic["tables"] = {
        "signer": {"inputs": [{"name": "Total", "value": "total"}], "outputs": ["team"], "rows": rows}
    }
    logic["cards"][0] |= {"on_fail": "review", "review": {"kind": "approval", "team_from": "signer"}}
    content["contract"]["reads"][0]["fields"]["Buyer"] = {"type": "text", "personal": True}
    return content


def test_a_viewer_reads_every_part(console, api):
    app = TestApp(api, everything())
    console.sign_in("viewer")
    console.open(f"/apps/{app.id}/rules")
    expected = {
        "Cards": ["total is at most limit", "on every line, Quantity is more than 0", "asks for an approval"],
        "Named values": ["the total of (Quantity × UnitPrice)"],
        "Table signer": ["<= 1000Payables", "The result is unknown"],
        "Data: lines": ["Text, personal"],
        "Decisions": ["Passed meansrelease", "Failed meansblock", "pay, for a subject that passed, once"],
        "Safeguards": [
            "At most 2.5% of the subjects of the last 30 days may flip",
            "total above 25000 is held",
            "Every Monday at 06:00 (Europe/Berlin)",
            "OverridesNot allowed",
        ],
        "Hosting": ["Payables"],
    }
    for panel, texts in expected.items():
        for text in texts:
            expect(group(console.page, panel)).to_contain_text(text)
    console.check("rules")


def test_the_version_shown_is_in_the_address(console, api):
    app = TestApp.live(api, LOADS)
    app.draft(varied(LOADS, limit=150))
    console.sign_in()
    console.open(f"/apps/{app.id}/rules")
    expect(group(console.page, "Parameters")).to_contain_text("limit100")
    console.button("Draft").click()
    console.page.reload()
    expect(group(console.page, "Parameters")).to_contain_text("limit150")


def test_expressions_are_shown_while_their_words_are_late_and_a_failed_load_is_retried(console, api):
    app = TestApp(api, LOADS)
    console.sign_in()
    with console.failing("GET", "**/versions/1"):
        console.open(f"/apps/{app.id}/rules")
        expect(console.main).to_contain_text("This could not be loaded")
    with console.slow("POST", "**/v1/conditions") as held:
        console.button("Try again").click()
        held.wait()
        expect(console.main).to_contain_text("row.quantity <= params.limit")
    expect(console.main).to_contain_text("quantity is at most limit")
