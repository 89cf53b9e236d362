"""Users' text on every screen."""

from playwright.sync_api import expect

from tests.harness.apps import LOADS, TestApp, loads, ok, varied

MARKUP = "<img src=x onerror=alert(1)>/?#&%"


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
        # The code editor pads its placeholders with images that have no source.
        assert console.main.locator("img:not(.cm-widgetBuffer)").count() == 0, place
        assert console.page.evaluate("() => document.documentElement.scrollWidth") == 360, place

    console.open(f"/runs/{run['id']}")
    expect(console.rows("Verdicts").locator("td").last).to_have_text(MARKUP)
    console.rows("Verdicts").get_by_role("link", name=MARKUP).click()
    expect(console.dialog.get_by_role("heading").first).to_have_text(MARKUP)
    assert console.dialog.locator("img").count() == 0
    console.dialog.get_by_role("link", name="Its whole story").click()
    expect(console.rows("Rows of the subject")).to_contain_text(MARKUP)


def test_the_policy_stops_a_script_that_gets_into_the_page(console):
    console.sign_in()
    console.page.evaluate(
        "() => document.body.append(Object.assign(document.createElement('script'), {text: 'ran = 1'}))"
    )
    assert console.page.evaluate("() => window.ran") is None
    assert "Content Security Policy" in console.errors.pop()
