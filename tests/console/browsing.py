"""A page of the console, driven by roles and names as a person would find them."""

import uuid

from tests.harness.apps import ok


class Console:
    def __init__(self, page, stack, workspace):
        self.page, self.stack, self.workspace = page, stack, workspace
        self.errors = []
        self._expected = []
        page.on("pageerror", lambda error: self.errors.append(str(error)))
        page.on("console", self._note)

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

    def choose_file(self, name, data):
        file = {"name": name, "mimeType": "application/octet-stream", "buffer": data}
        self.field("File for a dry run").set_input_files(file)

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
