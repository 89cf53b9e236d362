"""A run's page, and users' text on every screen."""

import json
import zipfile

from playwright.sync_api import expect

from decisis.features.deciding.size import INLINE_ROWS
from tests.harness.apps import LOADS, TestApp, loads, ok, varied

MARKUP = "<img src=x onerror=alert(1)>/?#&%"


def test_a_large_run_is_read_a_page_at_a_time(console, stack, api):
    app = TestApp(api, LOADS)
    rows = [{"id": f"L{number}", "quantity": number % 200} for number in range(6000)]
    rows += rows[:1] * INLINE_ROWS  # More rows of one subject, so that the run is queued.
    console.sign_in()
    console.open(f"/apps/{app.id}/runs")
    answers = []
    console.page.on("response", lambda answer: "/verdicts" in answer.url and answers.append(answer))
    console.choose_file("loads.json", json.dumps(rows).encode())
    expect(console.main).to_contain_text("This page updates by itself")
    stack.drain()

    expect(console.main).to_contain_text("1–50 of 6,000")
    console.button("Next").click()
    expect(console.rows("Verdicts").first).to_contain_text("L50")
    console.field("Card").select_option(label="quantity-tolerance: failed (2,970)")
    expect(console.rows("Verdicts").first).to_contain_text("L101")
    console.field("Subject").fill("L5999")
    console.field("Subject").press("Enter")
    console.button("L5999").click()
    expect(console.dialog).to_contain_text(":quantity199")
    assert [len(answer.json()["verdicts"]) for answer in answers] == [50, 50, 50, 1]

    console.button("Close").click()
    with console.page.expect_download() as saved:
        console.button("Export CSV").click()
    _, only = saved.value.path().read_text().splitlines()
    assert only.startswith("L5999,failed")


def test_the_seal_is_checked_in_the_browser(console, api):
    run = TestApp.live(api, LOADS).run(loads(a=1))
    console.sign_in("viewer")
    console.open(f"/runs/{run['id']}/journal")
    expect(console.main.locator("ol strong")).to_have_text(
        ["run.accepted", "episode.frozen", "run.completed"]
    )
    console.tab("Seal")
    expect(console.main).to_contain_text("The seal holds")
    with console.page.expect_download() as saved:
        console.button("Download the bundle").click()
    assert zipfile.is_zipfile(saved.value.path())

    sealed = ok(api.get(f"/v1/runs/{run['id']}/record"))
    other_signature = sealed["seal"].rpartition(".")[0] + "." + "A" * 86
    for change, why in [
        ({"record": sealed["record"] | {"version": 2}}, "not the one that was signed"),
        ({"seal": other_signature}, "signature is wrong"),
    ]:
        console.page.route("**/record", lambda route, _, body=sealed | change: route.fulfill(json=body))
        console.page.reload()
        expect(console.main.get_by_role("alert")).to_contain_text(why)


def test_markup_stays_text_and_every_screen_fits_a_phone(console, stack, api):
    card = {"id": "plain", "sentence": MARKUP, "require": "row.quantity <= params.limit || row.id == 1"}
    content = varied(LOADS, cards=[card])
    content["logic"]["outputs"] = {"cell": "row.id"}
    app = TestApp.live(api, content)
    ok(api.patch(f"{app.path}/presentation", json={"display_name": MARKUP, "description": MARKUP}))
    run = app.run(loads(**{MARKUP: 120}))
    app.draft(varied(content, limit=150))
    ok(app.expect({"subject_key": MARKUP, "expected_outcome": "failed", "note": MARKUP}))
    stack.drain()
    console.page.set_viewport_size({"width": 360, "height": 740})
    console.sign_in()

    tabs = ["rules", "edit", "runs", "acceptance", "sweep", "suggestions", "versions", "diff"]
    for place in [
        "/apps",
        "/reviews",
        "/settings/grants",
        f"/runs/{run['id']}/seal",
        *(f"/apps/{app.id}/{tab}" for tab in tabs),
    ]:
        console.open(place)
        console.settle()
        expect(console.main).to_contain_text(MARKUP)
        assert console.main.locator("img").count() == 0, place
        assert console.page.evaluate("() => document.documentElement.scrollWidth") == 360, place

    console.rows("Flips").get_by_role("link", name=MARKUP).click()
    expect(console.rows("Verdicts").locator("td").last).to_have_text(MARKUP)
    console.button(MARKUP).click()
    expect(console.dialog.get_by_role("heading").first).to_have_text(MARKUP)
    assert console.dialog.locator("img").count() == 0


def test_the_policy_stops_a_script_that_gets_into_the_page(console):
    console.sign_in()
    console.page.evaluate(
        "() => document.body.append(Object.assign(document.createElement('script'), {text: 'ran = 1'}))"
    )
    assert console.page.evaluate("() => window.ran") is None
    assert "Content Security Policy" in console.errors.pop()
