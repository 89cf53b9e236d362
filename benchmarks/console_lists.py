"""A run of 100,000 subjects, 10,000 reviews and a table of 10,000 rows in Chromium, each against a small one.

Each time is from the click or the key until the page shows the result. The two sizes take turns.
Scrolling is 30 frames, which take half a second unless some are dropped.
Run from the checkout's root, after `make console`: python -m benchmarks.console_lists
"""

import os
import shutil
import sys
import tempfile
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any

from playwright.sync_api import Page, sync_playwright

from benchmarks.figures import Figures, seconds
from decisis_local.stack.environment import isolate_from_aws

SUBJECTS = (1_000, 100_000)
REVIEWS = (200, 10_000)
TABLE_ROWS = (1_000, 10_000)
ROUNDS = 5
MOST_RATIO = 3
FRAMES = 30

Step = tuple[str, Callable[[], object], str]
"""Its name, what the person does, and the text that shows when it is done."""

_SHOWS = (
    "text => !document.querySelector('[aria-busy], .loading') && document.body.textContent.includes(text)"
)
_SCROLL = """async ({selector, frames, step}) => {
    const list = document.querySelector(selector);
    for (let frame = 0; frame < frames; frame++) {
        list.scrollBy(0, step);
        await new Promise(requestAnimationFrame);
    }
}"""
_TO_THE_END = """async (height) => {
    const list = document.querySelector(".queue-rows");
    while (list.scrollHeight < height * list.querySelector("li").offsetHeight) {
        list.scrollTo(0, list.scrollHeight);
        await new Promise(requestAnimationFrame);
    }
    list.scrollTo(0, list.scrollHeight);
}"""


def run_steps(page: Page, address: str, size: int) -> Iterator[Step]:
    last = f"S{size - 1:06}"
    yield "open the run", lambda: page.goto(address), f"1–50 of {size:,}"
    yield "turn a page", page.get_by_role("button", name="Next").click, "S000099"
    yield (
        "filter by outcome",
        lambda: page.get_by_label("Outcome").select_option("failed"),
        f"of {size // 2:,}",
    )
    box = page.get_by_placeholder("Part of its key")
    yield "find a key", lambda: (box.fill(last), box.press("Enter")), last
    yield "open its rows", page.get_by_role("link", name=last).click, "1 row"


def inbox_steps(page: Page, address: str, size: int) -> Iterator[Step]:
    total = f"{size:,} waiting"
    yield "open the inbox", lambda: page.goto(address), total
    yield "go to the next review", lambda: page.keyboard.press("j"), f"S{size - 2:06} is held"
    page.evaluate(_TO_THE_END, size)
    scroll = {"selector": ".queue-rows", "frames": FRAMES, "step": -400}
    yield "scroll, with all reviews loaded", lambda: page.evaluate(_SCROLL, scroll), total
    yield "filter by status", page.get_by_role("button", name="Unassigned").click, f"{size:,} unassigned"
    yield "filter by kind", lambda: page.get_by_label("Kind").select_option("approval"), "No review is"


def table_steps(page: Page, address: str, size: int) -> Iterator[Step]:
    page.goto(address)
    page.wait_for_function(_SHOWS, arg=f"Showing {size:,} rows")
    scroll = {"selector": ".data-rows", "frames": FRAMES, "step": 1000}
    yield "scroll the table", lambda: page.evaluate(_SCROLL, scroll), "Showing"
    box = page.get_by_placeholder("Filter the rows")
    yield "filter its rows", lambda: box.press_sequentially("part 000777"), f"1 of {size:,} rows"


def timed(page: Page, steps: Iterator[Step]) -> dict[str, float]:
    def take(act: Callable[[], object], text: str) -> float:
        return seconds(lambda: (act(), page.wait_for_function(_SHOWS, arg=text)))

    page.evaluate("location.hash = '/search'")
    page.wait_for_function(_SHOWS, arg="Type its key")
    return {name: take(act, text) for name, act, text in steps}


def prepare(stack: Any, browser: Any, subjects: int, reviews: int, parts: int) -> tuple[Page, str]:
    """A workspace of its own with an owner signed in, and the id of its run."""
    from tests.harness.apps import LOADS, TestApp, ok

    workspace = stack.workspace()
    app = TestApp.live(workspace.api, LOADS)

    def run(quantities: list[object], **options: object) -> str:
        rows = "".join(f"S{number:06},{each}\n" for number, each in enumerate(quantities))
        made = app.run_file(f"id,quantity\n{rows}".encode(), **options).json()
        stack.drain()
        return str(ok(app.get(f"/runs/{made['id']}"))["id"])

    prices = [{"sku": f"P{number}", "name": f"Part {number:06}", "price": number} for number in range(parts)]
    ok(workspace.api.post("/v1/reference-data", json={"name": "prices", "data": prices}), 201)
    run([""] * reviews)
    run_id = run([1, 500] * (subjects // 2), dry_run=True)
    page = browser.new_context(viewport={"width": 1280, "height": 900}, bypass_csp=True).new_page()
    page.goto(f"{stack.url}/#session={stack.session(workspace.owner_email)}")
    page.get_by_role("heading", name="Apps", exact=True).wait_for()
    return page, run_id


def main() -> int:
    isolate_from_aws("not-a-secret")
    from tests.harness.stack import EmbeddedStack

    times: list[list[dict[str, float]]] = [[], []]
    with (
        tempfile.TemporaryDirectory() as folder,
        EmbeddedStack.open(Path(folder)) as stack,
        sync_playwright() as playwright,
    ):
        browser = playwright.chromium.launch(
            executable_path=shutil.which("chromium"),
            chromium_sandbox=os.geteuid() != 0,
            args=["--disable-background-networking", "--disable-gpu"],
        )
        sides = [prepare(stack, browser, *sizes) for sizes in zip(SUBJECTS, REVIEWS, TABLE_ROWS, strict=True)]
        for _ in range(ROUNDS):
            for side, (page, run_id) in enumerate(sides):
                run = timed(page, run_steps(page, f"{stack.url}/#/runs/{run_id}", SUBJECTS[side]))
                inbox = timed(page, inbox_steps(page, f"{stack.url}/#/reviews", REVIEWS[side]))
                table = timed(page, table_steps(page, f"{stack.url}/#/data/tables/prices", TABLE_ROWS[side]))
                times[side].append(run | inbox | table)
    print(f"{SUBJECTS[1]:,} subjects against {SUBJECTS[0]:,}; {REVIEWS[1]:,} reviews against {REVIEWS[0]:,}")
    print(f"A reference table of {TABLE_ROWS[1]:,} rows against {TABLE_ROWS[0]:,}")
    figures = Figures()
    for name in times[0][0]:
        small, large = (min(each[name] for each in side) for side in times)
        figures.at_most(
            f"{name}: {large * 1000:.0f} ms against {small * 1000:.0f}", large / small, "times", MOST_RATIO
        )
    return figures.exit_code


if __name__ == "__main__":
    sys.exit(main())
