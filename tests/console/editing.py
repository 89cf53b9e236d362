"""The editor of an app, as a person uses it."""

from playwright.sync_api import expect

from tests.harness.apps import ok

PASTE = """text => {
    const clipboardData = new DataTransfer();
    clipboardData.setData("text/plain", text);
    document.activeElement.dispatchEvent(new ClipboardEvent("paste", {clipboardData, bubbles: true}));
}"""


def edit(console, app, query=""):
    console.sign_in()
    console.open(f"/apps/{app.id}/edit{query}")
    console.button("Save draft").wait_for()


def part(console, name):
    group(console.page, "Part of the app").get_by_role("button", name=name).click()


def group(within, name):
    return within.get_by_role("group", name=name, exact=True)


def choose(within, label, option):
    within.get_by_label(label, exact=True).select_option(label=option)


def press(within, name):
    within.get_by_role("button", name=name, exact=True).click()


def expression(console, label="Require"):
    return console.field(f"{label}, as an expression")


def problems(console):
    return console.page.get_by_role("region", name="Problems")


def add_named(console, button, name):
    console.button(button).click()
    console.dialog.get_by_label("Name").fill(name)
    console.confirm("Add")


def paste(console, text):
    console.page.evaluate(PASTE, text)


def save(console, app):
    """The draft's content, once it is saved."""
    with console.page.expect_response(lambda answer: answer.request.method == "PATCH") as answered:
        console.button("Save draft").click()
    expect(console.main).to_contain_text("No unsaved changes")
    return ok(app.get(f"/versions/{answered.value.json()['version']}"))["content"]
