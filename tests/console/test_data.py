"""Tables, data products and connections."""

import io

import openpyxl
from playwright.sync_api import expect

from tests.harness.apps import TestApp, ok

CAPS = {
    "contract": {"reads": [{"name": "caps", "kind": "reference_table", "ref": "caps", "key": "vendor"}]},
    "logic": {"cards": [{"id": "cap", "require": "input.amount <= caps[input.vendor].cap"}]},
}


def stored(api, route="/v1/reference-data/caps"):
    return ok(api.get(route))


def test_a_price_list_is_uploaded_as_it_was_saved_with_its_personal_columns(console, api):
    console.sign_in()
    console.open("/data")
    console.button("New table").click()
    text = "vendor;contact;cap\r\nDvořák;jan@example.com;12345678901234567890.10\r\n"
    console.upload("File to upload", "caps.csv", text.encode("cp1250"))
    expect(console.dialog).to_contain_text("Dvoøák")
    console.field("contact").check()
    console.field("Alphabet").select_option(label="Central European")
    expect(console.dialog).not_to_contain_text("Dvoøák")
    expect(console.field("contact")).to_be_checked()
    console.check("data-upload")
    console.confirm("Save")

    expect(console.rows("Rows").locator("td")).to_have_text(
        ["1", "Dvořák", "jan@example.com", "12345678901234567890.10"]
    )
    expect(console.page.get_by_role("columnheader", name="contact")).to_contain_text("Personal")
    assert stored(api)["personal"] == ["contact"]


def test_a_new_version_first_names_the_app_that_it_would_break(console, api):
    ok(api.post("/v1/reference-data", json={"name": "caps", "data": [{"vendor": "a", "cap": 5}]}), 201)
    app = TestApp.live(api, CAPS)
    ok(api.patch(f"{app.path}/presentation", json={"display_name": "Invoices"}))
    console.sign_in("senior_member")
    console.open("/data")
    expect(console.rows("Reference tables")).to_contain_text("Invoices")
    console.check("data-list")
    console.main.get_by_role("link", name="caps").click()
    console.button("Upload a new version").click()
    console.upload("File to upload", "caps.csv", b"vendor,limit\na,1\na,2\n")
    expect(console.dialog).to_contain_text("will fail on these rows")
    expect(console.dialog).to_contain_text("Columns that gocap")
    assert stored(api)["version"] == 1

    console.upload("File to upload", "caps.csv", b"vendor,cap\na,7\nb,8\n")
    expect(console.dialog).not_to_contain_text("will fail")
    with console.failing("PUT", "**/v1/reference-data/*"):
        expect(console.dialog).to_contain_text("2, in place of 1")
        console.confirm("Save as version 2")
        expect(console.dialog.get_by_role("alert")).to_contain_text("The service is busy")
    console.confirm("Save as version 2")
    expect(console.rows("Versions")).to_have_count(2)
    expect(console.rows("Rows")).to_have_count(2)
    console.rows("Versions").get_by_role("link", name="Version 1").click()
    console.page.reload()
    expect(console.rows("Rows").locator("td")).to_have_text(["1", "a", "5"])

    console.button("Delete caps").click()
    expect(console.dialog).to_contain_text("Every run of Invoices will fail")
    console.confirm("Delete")
    expect(console.main).to_contain_text("No tables yet")


def test_a_page_that_is_left_asks_for_nothing_with_the_next_pages_query(console, api):
    table = ok(api.post("/v1/reference-data", json={"name": "caps", "data": [{"cap": 5}]}), 201)
    ok(api.put(f"/v1/reference-data/{table['id']}", json={"data": [{"cap": 6}]}))
    console.sign_in()
    console.open(f"/data/tables/{table['id']}?version=1")
    console.page.reload()
    expect(console.rows("Rows").locator("td")).to_have_text(["1", "5"])
    asked = []
    console.page.on("request", lambda request: asked.append(request.url))
    console.main.get_by_role("link", name="Reference tables").click()
    expect(console.rows("Reference tables")).to_contain_text("caps")
    assert asked
    assert [url for url in asked if table["id"] in url] == []


def test_a_file_that_cannot_be_read_and_a_taken_name_save_nothing(console, api):
    ok(api.post("/v1/data-products", json={"name": "loads", "data": [{"id": 1}]}), 201)
    console.sign_in()
    console.open("/data/products")
    console.button("New data product").click()
    console.expect_refusal(422)
    console.upload("File to upload", "loads.pdf", b"%PDF-1.7\n\x00\x01\x02")
    console.dialog.get_by_role("alert").wait_for()
    expect(console.dialog.get_by_role("button", name="Save")).to_be_disabled()

    with console.slow("POST", "**/v1/uploads") as held:
        console.upload("File to upload", "loads.csv", b"id\n2\n")
        held.wait()
        expect(console.dialog).to_contain_text("Reading")
    console.expect_refusal(409)
    console.confirm("Save")
    expect(console.dialog.get_by_role("alert")).to_contain_text("Name: another data product is already named")
    console.field("Name").fill("more loads")
    console.confirm("Save")
    expect(console.page.get_by_role("heading", level=1)).to_have_text("more loads")
    assert stored(api, "/v1/data-products/loads")["version"] == 1


def test_ten_thousand_rows_scroll_and_filter_with_few_of_them_drawn(console, api):
    rows = [
        {"sku": f"SKU-{number}", "name": f"Part {number}", "price": number} for number in range(1, 10_001)
    ]
    table = ok(api.post("/v1/reference-data", json={"name": "prices", "data": rows}), 201)
    console.sign_in()
    with console.failing("GET", "**/rows?*cursor=*"):
        console.open(f"/data/tables/{table['id']}")
        expect(console.main).to_contain_text("This could not be loaded")
        expect(console.main).to_contain_text("the first 1,000 rows")
    console.button("Try again").click()
    expect(console.main).to_contain_text("Showing 10,000 rows")
    console.check("data-rows")
    console.page.get_by_role("group", name="Rows, scrollable").press("End")
    expect(console.rows("Rows").last).to_contain_text("SKU-10000")
    assert console.rows("Rows").count() < 60

    console.field("Filter the rows").press_sequentially("sku-999")
    console.page.reload()
    expect(console.main).to_contain_text("11 of 10,000 rows")
    expect(console.rows("Rows")).to_have_count(11)


def test_a_connection_is_saved_and_deleted_and_its_password_never_shown(console, owner):
    console.sign_in()
    console.open("/data/connections")
    console.button("New connection").click()
    typed = {"Name": "erp", "Host": "127.0.0.1", "Database": "orders", "User": "reader", "Password": "sesame"}
    for label, text in typed.items():
        console.field(label).fill(text)
    console.check("data-connection")
    console.confirm("Save")
    expect(console.rows("Connections")).to_contain_text("reader@127.0.0.1:5432/orders")
    assert "sesame" not in console.page.content()
    console.button("Delete erp").click()
    console.confirm("Delete")
    expect(console.main).to_contain_text("No connections")
    assert ok(owner.get("/v1/connections"))["data"] == []


def test_a_workbook_that_renames_a_personal_column_says_that_the_mark_would_be_lost(console, api):
    people = {"name": "people", "data": [{"id": 1, "email": "a@example.com"}], "personal": ["email"]}
    table = ok(api.post("/v1/reference-data", json=people), 201)
    book, saved = openpyxl.Workbook(), io.BytesIO()
    for row in [("id", "E-Mail"), (2, "b@example.com")]:
        book.active.append(row)
    book.save(saved)
    console.sign_in()
    console.open(f"/data/tables/{table['id']}")
    console.button("Upload a new version").click()
    console.upload("File to upload", "People.XLSX", saved.getvalue())
    expect(console.dialog).to_contain_text("Marked as personal until now: email")
    console.field("E-Mail").check()
    console.confirm("Save as version 2")
    expect(console.rows("Rows")).to_contain_text("b@example.com")
    assert stored(api, "/v1/reference-data/people")["personal"] == ["E-Mail"]
