"""A page of the console, driven by roles and names as a person would find them."""

import os
import uuid
from contextlib import contextmanager
from pathlib import Path

from tests.harness.apps import ok

SOURCE = Path(__file__).parents[2] / "console"
PHONE = {"width": 390, "height": 844}

# Null if a part of the page was loading meanwhile, since that part is dimmed.
_VIOLATIONS = """async () => {
    let loading = document.querySelector("[aria-busy]");
    const observer = new MutationObserver(() => (loading = true));
    observer.observe(document.body, {subtree: true, attributeFilter: ["aria-busy"]});
    const {violations} = await axe.run({resultTypes: ["violations"]});
    observer.disconnect();
    return loading ? null : violations.flatMap(
        ({id, nodes}) => nodes.map(({html, failureSummary}) => `${id}: ${html} ${failureSummary}`));
}"""
# The sections are fixed to the screen's foot, so they can leave it without widening the page.
_WIDTH = """() => Math.max(document.documentElement.scrollWidth,
    ...[...document.querySelectorAll(".sections a")].map((link) => link.getBoundingClientRect().right))"""


class Held:
    """Requests that have been sent and not yet answered."""

    def __init__(self, page):
        self.page, self.routes = page, []

    def wait(self, count=1):
        for _ in range(400):
            if len(self.routes) >= count:
                return
            self.page.wait_for_timeout(50)
        raise AssertionError(f"{len(self.routes)} of {count} requests were sent")


class Console:
    def __init__(self, page, stack, workspace):
        self.page, self.stack, self.workspace = page, stack, workspace
        self.errors = []
        self._expected = []
        page.on("pageerror", lambda error: self.errors.append(str(error)))
        page.on("console", self._note)
        # Chromium starts to intercept a moment after the first route is set, and a request can slip past.
        page.route("**/never-requested", lambda route: route.abort())

    def expect_refusal(self, status):
        """Chromium logs every refused request as an error."""
        self._expected.append(f"status of {status}")

    def sign_in(self, role="owner"):
        email = self.workspace.owner_email
        if role != "owner":
            email = f"{uuid.uuid4().hex[:12]}@example.com"
            ok(self.workspace.owner.post("/v1/team/invite", json={"email": email, "role": role}), 201)
        self.open(f"session={self.stack.session(email)}")
        self.page.get_by_role("heading", name="Apps", exact=True).wait_for()
        return email

    def open(self, place):
        self.page.goto(f"{self.stack.url}/#{place}")

    def new_tab(self):
        other = Console(self.page.context.new_page(), self.stack, self.workspace)
        other.errors = self.errors
        return other

    @contextmanager
    def failing(self, method, pattern, status=503, message="The service is busy. Try again.", **envelope):
        def refuse(route):
            self.expect_refusal(status)
            route.fulfill(status=status, json={"message": message, **envelope})

        with self._intercepting(method, pattern, refuse):
            yield

    @contextmanager
    def slow(self, method, pattern, then_fail=None):
        """Holds the requests back until the block ends. `then_fail` is a status to answer them with."""
        held = Held(self.page)
        with self._intercepting(method, pattern, held.routes.append):
            yield held
            for route in held.routes:
                if then_fail:
                    self.expect_refusal(then_fail)
                    route.fulfill(status=then_fail, json={"message": "The service is busy. Try again."})
                else:
                    route.continue_()

    @contextmanager
    def _intercepting(self, method, pattern, handle):
        def matching(route):
            return handle(route) if route.request.method == method else route.fallback()

        self.page.route(pattern, matching)
        yield
        self.page.unroute(pattern, matching)

    def check(self, name):
        """The page passes axe in light and dark, and fits a phone. Pictures go to $SCREENSHOTS."""
        self.settle()
        if not self.page.evaluate("() => 'axe' in window"):
            self.page.evaluate((SOURCE / "node_modules/axe-core/axe.min.js").read_text() + ";0")
        for scheme in ("dark", "light"):
            self.page.emulate_media(color_scheme=scheme)
            self._picture(f"{name}-{scheme}")
            while (violations := self.page.evaluate(_VIOLATIONS)) is None:
                self.settle()
            assert violations == [], f"{name} in {scheme}:\n" + "\n".join(violations)
        size = self.page.viewport_size
        self.page.set_viewport_size(PHONE)
        self._picture(f"{name}-phone")
        width = self.page.evaluate(_WIDTH)
        self.page.set_viewport_size(size)
        assert width <= PHONE["width"], f"{name} is {width} pixels wide on a phone"

    def _picture(self, name):
        if folder := os.environ.get("SCREENSHOTS"):
            self.page.screenshot(path=Path(folder, f"{name}.png"), full_page=not self.dialog.count())

    def settle(self):
        self.page.evaluate("() => new Promise(requestAnimationFrame)")
        self.page.locator("[aria-busy], .loading").first.wait_for(state="detached")

    def tab(self, name):
        self.page.get_by_role("navigation", name="Pages").get_by_role("link", name=name).click()
        self.page.locator(".tabs [aria-current]", has_text=name).wait_for()

    def button(self, name):
        return self.page.get_by_role("button", name=name, exact=True)

    def field(self, label):
        return self.page.get_by_label(label, exact=True)

    def confirm(self, verb):
        self.dialog.get_by_role("button", name=verb, exact=True).click()

    def rows(self, table):
        return self.page.get_by_role("table", name=table).locator("tbody tr")

    def upload(self, label, name, data):
        self.field(label).set_input_files(
            {"name": name, "mimeType": "application/octet-stream", "buffer": data}
        )

    def choose_file(self, name, data):
        self.upload("File for a dry run", name, data)

    @property
    def dialog(self):
        return self.page.get_by_role("dialog")

    @property
    def main(self):
        return self.page.get_by_role("main")

    @property
    def toast(self):
        return self.page.locator("#toasts")

    def _note(self, message):
        expected = next((each for each in self._expected if each in message.text), None)
        if expected:
            self._expected.remove(expected)
        elif message.type == "error":
            self.errors.append(f"{message.text} ({message.location['url']})")
