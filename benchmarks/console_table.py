"""A decision table of 10,000 rows in the console's grid, against one of 100.

Each time is from the key or the click until the page has drawn the result. The two sizes take turns.
Scrolling is 30 frames, and typing is 10 keys with a frame after each. The steps that wait for the server to
compile the whole table grow with it, so they are given without a target.
Run from the checkout's root, after `make console`: python -m benchmarks.console_table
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

ROWS = (100, 10_000)
ROUNDS = 3
MOST_RATIO = 3
ON_THE_SERVER = ("check it after an edit", "paste all its rows")

Step = tuple[str, Callable[[], object], str]
"""Its name, what the person does, and the text that shows when it is done."""

_FRAME = "() => new Promise(requestAnimationFrame)"
_SHOWS = "text => document.body.textContent.includes(text)"
_SCROLL = """async () => {
    const grid = document.querySelector("[role=grid]");
    for (let frame = 0; frame < 30; frame++) {
        grid.scrollTop = ((frame % 2 ? 0.9 : 0.1) + frame / 1000) * grid.scrollHeight;
        await new Promise(requestAnimationFrame);
    }
}"""


def content(size: int) -> dict[str, Any]:
    rows = [[f"'Z{row // 10}'", f"[{row % 10 * 100}..{row % 10 * 100 + 100})", row] for row in range(size)]
    inputs = [{"name": "Zone", "value": "input.zone"}, {"name": "Weight", "value": "input.weight"}]
    table = {"inputs": inputs, "outputs": ["price"], "rows": rows, "default": 0}
    return {"logic": {"tables": {"rates": table}, "outputs": {"price": "rates"}}}


def steps(page: Page, address: str, size: int) -> Iterator[Step]:
    from tests.console.editing import PASTE

    def typing(text: str) -> None:
        for key in text:
            page.keyboard.press(key)
            page.evaluate(_FRAME)

    def keys(*names: str) -> None:
        for name in names:
            page.keyboard.press(name)

    yield "open it", lambda: page.goto(address), "Z0"
    page.wait_for_load_state("networkidle")
    grid, search = page.get_by_role("grid"), page.get_by_placeholder("Find rows")
    yield "scroll", lambda: page.evaluate(_SCROLL), "Zone"
    yield "find rows", lambda: search.fill(f"Z{size // 10 - 1}"), f"10 of {size:,} rows"
    search.fill("")
    grid.focus()
    yield "go to the last row", lambda: keys("Control+End"), f"Z{size // 10 - 1}"
    yield "type in a cell", lambda: typing("1234567890"), "Unsaved changes"
    keys("Enter", "Control+Home", "ArrowRight")
    yield "check it after an edit", lambda: keys("1", "5", "0", "Enter"), "Overlaps row 2"
    keys("Control+Home")
    pasted = "".join(f"Y{row // 10}\tunder {row % 10 + 1}\t{row}\n" for row in range(size))
    yield "paste all its rows", lambda: page.evaluate(PASTE, pasted), "rows 1 and 3 both match"
    page.get_by_role("button", name="Discard").click()
    page.get_by_role("dialog").get_by_role("button", name="Discard").click()
    page.goto("about:blank")


def timed(page: Page, taken: Iterator[Step]) -> dict[str, float]:
    def take(act: Callable[[], object], text: str) -> float:
        return seconds(lambda: (act(), page.wait_for_function(_SHOWS, arg=text, timeout=120_000)))

    return {name: take(act, text) for name, act, text in taken}


def main() -> int:
    isolate_from_aws("not-a-secret")
    from tests.harness.apps import TestApp
    from tests.harness.stack import EmbeddedStack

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
        workspace = stack.workspace()
        page = browser.new_context(viewport={"width": 1280, "height": 900}, bypass_csp=True).new_page()
        page.goto(f"{stack.url}/#session={stack.session(workspace.owner_email)}")
        page.get_by_role("heading", name="Apps", exact=True).wait_for()
        apps = {size: TestApp(workspace.api, content(size)).id for size in ROWS}
        times: dict[int, list[dict[str, float]]] = {size: [] for size in ROWS}
        for _ in range(ROUNDS):
            for size, app_id in apps.items():
                address = f"{stack.url}/#/apps/{app_id}/edit?part=tables"
                times[size].append(timed(page, steps(page, address, size)))
    print(f"A table of {ROWS[1]:,} rows against one of {ROWS[0]:,}")
    figures = Figures()
    for name in times[ROWS[0]][0]:
        small, large = (min(each[name] for each in side) for side in times.values())
        what = f"{name}: {large * 1000:.0f} ms against {small * 1000:.0f}"
        if name in ON_THE_SERVER:
            figures.note(what, large / small, "times")
        else:
            figures.at_most(what, large / small, "times", MOST_RATIO)
    return figures.exit_code


if __name__ == "__main__":
    sys.exit(main())
