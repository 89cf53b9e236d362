"""A run's page: verdicts, evidence, journal and seal."""

import json
import os
import subprocess

from playwright.sync_api import expect

from decisis.features.deciding.size import INLINE_ROWS
from tests.api.controls.payables import answer
from tests.api.erasure.people import ORDERS, erase, order
from tests.harness.apps import INVOICES, LOADS, TestApp, loads, ok, varied
from tests.harness.commands import path_with_decisis
from tests.harness.log import sequenced


def test_a_large_run_is_followed_and_then_read_a_page_at_a_time(console, stack, api):
    app = TestApp(api, LOADS)
    rows = [{"id": f"L{number}", "quantity": number % 200} for number in range(6000)]
    rows += rows[:1] * INLINE_ROWS  # More rows of one subject, so that the run is queued.
    console.sign_in()
    console.open(f"/apps/{app.id}/runs")
    console.choose_file("loads.json", json.dumps(rows).encode())
    expect(console.main).to_contain_text("26,000 rows. This page updates by itself")
    with console.failing("GET", "**/v1/runs/*"):
        expect(console.main.get_by_role("alert")).to_contain_text("The service is busy")
    stack.drain()

    expect(console.main).to_contain_text("1–50 of 6,000")
    console.field("Rule").select_option(label="Failed (2,970): Hold any load above the limit.")
    expect(console.rows("Verdicts").first).to_contain_text("L101")
    console.button("Next").click()
    console.main.get_by_role("link", name="L151").click()
    console.page.reload()
    expect(console.dialog).to_contain_text("Entry 152, quantity151")
    console.button("Close").click()
    expect(console.main).to_contain_text("51–100 of 2,970")

    with console.slow("GET", "**/verdicts?*q=l59&*") as held:
        console.field("Subject").fill("l59")
        held.wait()
        console.field("Subject").fill("l5999")
        expect(console.rows("Verdicts")).to_have_count(1)
    with console.page.expect_download() as saved:
        console.button("Export CSV").click()
    _, only = saved.value.path().read_text().splitlines()
    assert only.startswith("L5999,failed")
    expect(console.rows("Verdicts")).to_have_count(1)


def test_a_verdict_has_its_later_decision_and_all_rows_as_the_sheet_numbers_them(console, stack, workspace):
    app = TestApp.live(workspace.api, INVOICES)
    lines = ["536365,1,9,12"] + [f"536366,2,{'' if at == 80 else '1.50'},13" for at in range(81)]
    file = "\n".join(["Invoices of March", "", "InvoiceNo,Quantity,UnitPrice,CustomerID", *lines])
    run = ok(app.run_file(file.encode(), file_name="march.csv"), 201)
    stack.drain()
    ok(answer(workspace.owner, app.reviews()[0], note="Price agreed by phone"))
    console.sign_in()
    console.open(f"/runs/{run['id']}")
    held = console.rows("Verdicts").last
    expect(held).to_contain_text(f"IndeterminateholdPassed approveby {workspace.owner_email}")
    console.check("run")

    with console.failing("GET", "**/rows?*"):
        held.get_by_role("link").click()
        expect(console.dialog.get_by_role("alert")).to_contain_text("This could not be loaded")
    console.button("Try again").click()
    numbers = console.rows("Rows of the subject").locator("td:first-child")
    expect(numbers).to_have_text([str(number) for number in range(5, 86)])
    for text in ("A cell that it needs is blank.", "Price agreed by phone", "Row 5, Quantity"):
        expect(console.dialog).to_contain_text(text)
    expect(console.dialog).not_to_contain_text("input:lines")
    console.check("verdict")


def test_the_seal_is_checked_in_the_browser_and_its_downloads_verify(console, stack, api, tmp_path):
    run = TestApp.live(api, LOADS).run(loads(a=1))
    console.sign_in("viewer")
    console.open(f"/runs/{run['id']}/journal")
    expect(console.main.locator("ol strong")).to_have_text(
        ["The run was started", "Its data was read and frozen", "It was decided"]
    )
    console.check("journal")
    console.tab("Seal")
    expect(console.main).to_contain_text("The seal holds")
    expect(console.main).to_contain_text("It is not in the log yet")
    sequenced(stack)
    expect(console.main).to_contain_text("It is entry 1 of 1 in the log")
    console.check("seal")
    for name in ("Download the bundle", "Download the keys"):
        with console.page.expect_download() as saved:
            console.button(name).click()
        saved.value.save_as(tmp_path / saved.value.suggested_filename)
    command = console.main.locator(".secret code").inner_text()
    subprocess.run(command.split(), cwd=tmp_path, env=os.environ | path_with_decisis(tmp_path), check=True)

    sealed = ok(api.get(f"/v1/runs/{run['id']}/record"))
    other_signature = sealed["seal"].rpartition(".")[0] + "." + "A" * 86
    for change, why in [
        ({"record": sealed["record"] | {"version": 2}}, "not the one that was signed"),
        ({"seal": other_signature}, "signature is wrong"),
    ]:
        console.page.route("**/record", lambda route, _, body=sealed | change: route.fulfill(json=body))
        console.page.reload()
        expect(console.main.get_by_role("alert")).to_contain_text(why)


def test_a_runs_place_in_the_log_is_checked_in_the_browser(console, stack, api):
    app = TestApp.live(api, LOADS)
    runs = [app.run(loads(a=1)) for _ in range(7)]
    sequenced(stack)
    console.sign_in("viewer")
    for run in runs:
        proof = ok(api.get(f"/v1/runs/{run['id']}/inclusion"))
        console.open(f"/runs/{run['id']}/seal")
        expect(console.main).to_contain_text(f"It is entry {proof['index'] + 1} of 7 in the log")
    forged = proof | {"proof": ["0" * 64, *proof["proof"][1:]]}
    console.page.route("**/inclusion?*", lambda route: route.fulfill(json=forged))
    console.page.reload()
    expect(console.main.get_by_role("alert")).to_contain_text("The log does not hold this record")


def test_an_erased_cell_is_not_called_blank(console, stack, workspace):
    app = TestApp.live(workspace.api, ORDERS)
    run = app.run({"orders": [order("a", "ada@example.com"), order("b", "bob@example.com")]})
    erase(stack, workspace.owner, "ada@example.com")
    console.sign_in()
    console.open(f"/runs/{run['id']}/verdicts?subject=a")
    expect(console.dialog).to_contain_text("A value that it read has since been erased.")
    expect(console.rows("Rows of the subject")).to_contain_text("blank or erased")
    console.open(f"/runs/{run['id']}/verdicts?subject=b")
    expect(console.rows("Rows of the subject")).to_contain_text("bob@example.com")


def test_verdicts_are_filtered_by_a_decision_that_the_rules_worked_out(console, api):
    content = varied(LOADS, acts=[])
    content["logic"]["decision"] = "row.quantity < 10 ? 'van' : 'truck'"
    run = TestApp(api, content).run(loads(a=1, b=50, c=2), dry_run=True)
    console.sign_in()
    console.open(f"/runs/{run['id']}")
    console.field("Decision").select_option(label="van (2)")
    expect(console.rows("Verdicts").get_by_role("link")).to_have_text(["a", "c"])
