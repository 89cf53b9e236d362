"""Webhooks, destinations and bindings, and what they deliver."""

import pytest
from playwright.sync_api import expect

from tests.api.webhooks.subscribing import add_webhook, hex_hmac, spend_all_retries
from tests.harness.apps import LOADS, TestApp, loads, ok
from tests.harness.receiver import Receiver


@pytest.fixture
def app(api):
    acts = [{"name": "pay", "outcome": "passed"}]
    paying = TestApp.live(api, LOADS | {"contract": LOADS["contract"] | {"acts": acts}})
    ok(api.patch(f"{paying.path}/presentation", json={"display_name": "Freight"}))
    return paying


@pytest.fixture
def receiver():
    with Receiver(500) as listening:
        yield listening


def test_a_failed_delivery_is_explained_and_sent_again_at_once(console, stack, app, receiver):
    console.sign_in()
    console.open("/settings/webhooks")
    console.button("New webhook").click()
    console.field("URL").fill(receiver.url)
    console.confirm("Save")
    expect(console.dialog.get_by_role("alert")).to_have_text("Choose at least one event.")
    console.field("Act is due").check()
    console.confirm("Save")
    console.confirm("Done")
    expect(console.rows("Webhooks")).to_contain_text("Nothing sent yet")

    app.run(loads(L7=1))
    stack.drain()
    console.page.reload()
    expect(console.rows("Webhooks")).to_contain_text("Failing")
    console.check("webhooks")
    console.main.get_by_role("link", name="Deliveries").click()
    cells = console.rows("Deliveries").locator("td")
    expect(cells).to_contain_text(["Act is due", "Freight", "L7", "answered 500"])
    console.check("deliveries")
    console.button("Details: Act is due for L7").click()
    expect(console.dialog).to_contain_text('"act": "pay"')
    console.check("delivery")
    console.confirm("Close")

    receiver.answer(204)
    console.button("Send again: Act is due for L7").click()
    expect(console.rows("Deliveries")).to_contain_text("Sending")
    stack.drain()
    expect(console.rows("Deliveries")).to_contain_text("Delivered")
    console.button("Given up").click()
    console.page.reload()
    expect(console.main).to_contain_text("None with this status")
    console.tab("Webhooks")
    expect(console.rows("Webhooks")).to_contain_text("Delivering")


def test_sending_again_to_a_paused_webhook_is_refused_with_the_reason(console, stack, api, app, receiver):
    receiver.answer(204)
    add_webhook(api, receiver)
    app.run(loads(L7=1))
    stack.drain()
    console.sign_in()
    console.open("/settings/webhooks")
    console.button("Edit").click()
    console.field("Send events to it").uncheck()
    console.confirm("Save")
    expect(console.rows("Webhooks")).to_contain_text("Paused")
    console.main.get_by_role("link", name="Deliveries").click()
    console.expect_refusal(409)
    console.button("Send again: Act is due for L7").click()
    expect(console.toast).to_contain_text("The webhook is not active")
    stack.drain()
    console.page.reload()
    expect(console.rows("Deliveries")).to_contain_text("Delivered")


def test_a_binding_sends_one_apps_acts_with_headers_and_its_dead_letter_is_sent_again(
    console, stack, travel, app, receiver
):
    console.sign_in()
    console.open("/settings/delivery")
    console.button("New destination").click()
    console.field("Name").fill("ERP")
    console.field("URL").fill(receiver.url)
    console.field("Headers (optional)").fill("Bearer abc")
    console.confirm("Save")
    expect(console.dialog.get_by_role("alert")).to_contain_text("line 1 as a name, a colon and a value")
    console.field("Headers (optional)").fill("Authorization: Bearer a:b\n")
    console.confirm("Save")
    console.confirm("Done")
    console.button("Edit ERP").click()
    console.confirm("Save")
    console.button("New binding").click()
    console.field("Name").fill("Payments")
    console.field("Of the app").select_option(label="Freight")
    console.field("Act").select_option("pay")
    console.check("binding")
    console.confirm("Save")
    expect(console.rows("Bindings")).to_contain_text("Freight")

    app.run(loads(L7=1))
    spend_all_retries(stack, travel)
    console.page.reload()
    expect(console.rows("Bindings")).to_contain_text("Some given up")
    console.check("delivery-settings")
    receiver.answer(204)
    console.button("Send again: Act is due for L7").click()
    expect(console.main).to_contain_text("Nothing was given up")
    stack.drain()
    assert receiver.requests[-1].headers["authorization"] == "Bearer a:b"

    console.expect_refusal(409)
    console.button("Delete ERP").click()
    console.confirm("Delete")
    expect(console.dialog.get_by_role("alert")).to_contain_text(
        "The binding 'Payments' sends to this destination"
    )
    console.confirm("Cancel")
    console.main.get_by_role("link", name="Deliveries").click()
    expect(console.rows("Deliveries")).to_contain_text("Delivered")


def test_a_second_try_after_a_lost_answer_makes_no_second_webhook(console, stack, app, receiver):
    def lose_the_answer(route):
        route.fetch()
        route.fulfill(status=504, json={})

    console.sign_in()
    console.open("/settings/webhooks")
    console.button("New webhook").click()
    console.field("URL").fill(receiver.url)
    console.field("Act is due").check()
    console.page.route("**/v1/webhooks", lose_the_answer, times=1)
    console.expect_refusal(504)
    console.confirm("Save")
    console.dialog.get_by_role("alert").wait_for()
    console.confirm("Save")
    expect(console.toast).to_contain_text("Set a new one under Edit")

    console.button("Edit").click()
    console.field("New signing secret (optional)").fill("a secret of ours")
    console.confirm("Save")
    console.dialog.wait_for(state="detached")
    app.run(loads(L7=1))
    stack.drain()
    [sent] = receiver.requests
    assert sent.headers["x-talonic-signature"] == "sha256=" + hex_hmac("a secret of ours", sent.body)
