import fcntl
import os
import shutil
import subprocess

import pytest

from tests.console.browsing import SOURCE, Console


@pytest.fixture(scope="session")
def build():
    """Parallel workers take turns, so the first builds and the others find the console built."""
    built = SOURCE / "dist/index.html"
    with (SOURCE / "package.json").open() as turn:
        fcntl.flock(turn, fcntl.LOCK_EX)
        newest = max(path.stat().st_mtime for path in (SOURCE / "src").rglob("*"))
        if not built.exists() or built.stat().st_mtime < newest:
            subprocess.run(["npm", "run", "-s", "build"], cwd=SOURCE, check=True)


@pytest.fixture(scope="module")
def browser():
    """Not for the session: Playwright holds this thread's event loop, which other tests need."""
    chromium = shutil.which("chromium")
    if chromium is None:
        pytest.skip("Chromium is not installed (Debian: apt-get install chromium)")
    from playwright.sync_api import expect, sync_playwright

    expect.set_options(timeout=20_000)
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(
            executable_path=chromium,
            chromium_sandbox=os.geteuid() != 0,
            args=["--disable-background-networking", "--disable-gpu", "--disable-software-rasterizer"],
        )


@pytest.fixture
def console(build, browser, stack, workspace):
    """The test fails on any script error, breach of the page's policy, or refusal that it did not expect."""
    context = browser.new_context(viewport={"width": 1280, "height": 900}, reduced_motion="reduce")
    opened = Console(context.new_page(), stack, workspace)
    yield opened
    context.close()
    assert opened.errors == []
