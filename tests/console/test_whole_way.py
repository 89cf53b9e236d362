"""From a raw export to a gated app, a change and a past decision, by clicking alone."""

import io
from datetime import date

from openpyxl import Workbook
from playwright.sync_api import expect

from tests.console.editing import add_named, choose, group, part, press
from tests.console.history import finish_backtest, link

# Timesheet, worker, grade, shifts, hours of a shift, hourly rate
TIMESHEETS = [
    (101, "Ana", "A", 4, 9, 20),
    (102, "Ben", "B", 5, 10.5, 25),  # 52.5 hours
    (103, "Cy", "A", 2, 8, 20.41),  # A cent more than 2% above the agreed rate
    (104, "Di", "B", 3, 12, 25.5),  # Exactly 2% above it
    (105, "Eve", "C", 1, 8, 18),  # No rate is agreed for this grade
]


def export():
    book, data = Workbook(), io.BytesIO()
    book.active.append(["Agency hours, week 11"])
    book.active.append([])
    book.active.append(["Worker", "Timesheet No.", "Grade", "Shift date", "Hours", "Hourly rate (€)"])
    for number, worker, grade, shifts, hours, rate in TIMESHEETS:
        for day in range(shifts):
            book.active.append([worker, number, grade, date(2027, 3, 15 + day), hours, rate])
    book.save(data)
    return data.getvalue()


def make_the_app(console):
    link(console, "Data").click()
    console.button("New table").click()
    console.upload("File to upload", "rates.csv", "Grade;Agreed rate\nA;20,00 €\nB;25,00 €\n".encode())
    expect(console.dialog).to_contain_text("Agreed rate")
    console.confirm("Save")
    expect(console.rows("Rows")).to_have_count(2)

    link(console, "Apps").first.click()
    link(console, "New app").first.click()
    console.upload("Spreadsheet of data", "Agency hours.xlsx", export())
    expect(console.main).to_contain_text("15 rows make 5 decisions, one for each Timesheet No.")
    console.field("Worker is personal").check()
    console.button("Create app").click()


def write_the_cards(console):
    require = group(console.page, "Require")
    console.button("Add card").click()
    console.field("Sentence").fill("Nobody works more than the weekly limit.")
    press(require, "Condition")
    choose(require, "Value", "Total of")
    choose(require, "Value: of", "Hours")
    require.get_by_label("Compared with: number").fill("48")
    add_named(console, "Make it a parameter", "Weekly hours")
    expect(group(console.page, "On the sample")).to_contain_text("4 of 5 pass")

    part(console, "Data")
    console.button("Read more data").click()
    console.field("Which one").select_option("rates")
    console.confirm("Add")
    expect(console.field("By the column")).to_have_value("grade")
    part(console, "Cards")
    console.button("Add card").click()
    expect(console.field("Sentence")).to_be_empty()
    console.field("Sentence").fill("No shift costs over 2% more than agreed.")
    press(require, "Test of the lines")
    line = group(require, "Line condition 1")
    choose(line, "Value", "Hourly rate (€)")
    choose(line, "Compared with", "Agreed rate in rates")
    choose(line, "Compared with", "A calculation")
    choose(line, "Compared with: second", "A number")
    line.get_by_label("Compared with: second: number").fill("1.02")
    expect(group(console.page, "Card 2")).to_contain_text("3 of 5 pass (60%) · 1 fails · 1 cannot be decided")
    console.check("whole-way-cards")


def say_who_signs(console):
    add_named(console, "Add named value", "Pay")
    pay = group(console.page, "Pay")
    choose(pay, "Value", "Total of")
    choose(pay, "Value: of", "Hours")
    choose(pay, "Value: of", "A calculation")
    choose(pay, "Value: of: second", "Hourly rate (€)")
    part(console, "Tables")
    console.button("Add table").click()
    console.field("Name").fill("signers")
    console.field("Paste its cells").fill("Pay\tSigner\nup to €800\tShift lead\nover €800\tPlant manager\n")
    console.confirm("Add")
    expect(console.page.get_by_role("grid")).to_contain_text("Plant manager2 in the sample")
    part(console, "Results")
    add_named(console, "Add output", "signer")
    choose(group(console.page, "signer"), "Value", "Signer from signers")


def test_an_analyst_does_the_whole_job(console):
    console.sign_in()
    make_the_app(console)
    write_the_cards(console)
    say_who_signs(console)
    console.button("Save draft").click()
    link(console, "Publish draft 1").click()
    expect(console.button("Publish")).to_be_enabled()
    console.check("whole-way-publish")
    console.button("Publish").click()
    console.button("Disable Agency hours").wait_for()

    console.tab("Runs")
    console.button("Live run").click()
    console.upload("File for a live run", "week 11.xlsx", export())
    console.confirm("Decide for real")
    expect(console.rows("Verdicts")).to_contain_text(
        ["101Passed", "102Failed", "103Failed", "104Passed", "105Indeterminate"]
    )
    console.stack.drain()

    console.page.go_back()
    console.tab("Edit")
    console.field("weekly_hours").fill("55")
    console.button("Save draft").click()
    link(console, "Publish draft 2").click()
    finish_backtest(console)
    expect(console.main).to_contain_text("1 of 5 decisions in the last 90 days would flip (20%). At most 5%")

    console.field("Find a subject").fill("104")
    console.page.keyboard.press("Enter")
    console.rows("Subjects").get_by_role("link").click()
    expect(console.rows("Rows of the subject")).to_have_count(3)
    expect(console.main).to_contain_text("Plant manager")
    console.check("whole-way-subject")
