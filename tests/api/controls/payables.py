"""A payables team's app, its people, and the receiver that pays."""

from tests.api.access.cast import Cast
from tests.harness.apps import TestApp, ok

ACT = "app.action.execute"
PAY = {"name": "pay", "outcome": "passed"}
REJECT = {"name": "reject", "outcome": "failed"}
LIMIT = {"id": "limit", "require": "row.amount <= params.limit"}
NOT_BLOCKED = {"id": "not-blocked", "require": "row.vendor != 'Blocked'"}


def approval(card_id, above, **routing):
    review = {"kind": "approval", **routing}
    return {"id": card_id, "require": f"row.amount <= {above}", "on_fail": "review", "review": review}


MANAGERS, CFO = approval("large", 1000, team="Managers"), approval("huge", 10_000, team="CFO")


def payables(*cards, acts=(PAY,), limit=100, reads=(), logic=None, **keys):
    fields = {"id": "text", "amount": "number", "vendor": "text", "note": "text"}
    return {
        "contract": {
            "reads": [{"name": "lines", "kind": "input", "fields": fields}, *reads],
            "acts": list(acts),
        },
        "logic": {
            "subjects": {"from": "lines", "group_by": "id"},
            "params": {"limit": limit},
            "cards": list(cards or [LIMIT]),
            "outputs": {"amount": "row.amount"},
            **(logic or {}),
        },
        **keys,
    }


def lines(vendor="Alder", note="", **amounts):
    return {"lines": [{"id": key, "amount": n, "vendor": vendor, "note": note} for key, n in amounts.items()]}


def answer(client, review, outcome="passed", **values):
    return client.post(f"/v1/reviews/{review['id']}/resolve", json={"values": {"outcome": outcome, **values}})


class Office:
    def __init__(self, stack, workspace, receiver):
        self.stack, self.api, self.owner, self.receiver = stack, workspace.api, workspace.owner, receiver
        self.cast = Cast(stack, workspace)
        self.webhook = ok(self.api.post("/v1/webhooks", json={"url": receiver.url, "events": [ACT]}), 201)
        self._teams = {}

    def app(self, *cards, **keys):
        return TestApp.live(self.api, payables(*cards, **keys))

    def person(self, *teams):
        client, user_id = self.cast.member("senior_member")
        for name in teams:
            if name not in self._teams:
                self._teams[name] = ok(self.api.post("/v1/review-teams", json={"name": name}), 201)["id"]
            ok(self.api.post(f"/v1/review-teams/{self._teams[name]}/members", json={"user_id": user_id}), 201)
        return client

    def team_of(self, review):
        return next((name for name, team_id in self._teams.items() if team_id == review["team_id"]), None)

    def table(self, name, rows):
        return ok(self.api.post("/v1/reference-data", json={"name": name, "data": rows}), 201)

    def settle(self, app, input, **options):
        """Run, let all work end, and give the run."""
        run = ok(app.post("/runs", input=input, **options), 201)
        self.stack.drain()
        return run

    def review(self, app, input=None):
        """The app's one open review, after a run if there is input."""
        if input:
            self.settle(app, input)
        [review] = app.reviews()
        return review

    def acts(self):
        """All that have reached the receiver, once all work has ended."""
        self.stack.drain()
        return [body["data"] for body in self.receiver.events(ACT)]

    def paid(self):
        return [(act["subject_key"], act["outputs"]["amount"]) for act in self.acts() if act["act"] == "pay"]

    def journal(self, run, type):
        return [
            each
            for each in ok(self.api.get(f"/v1/runs/{run['id']}/events"))["events"]
            if each["type"] == type
        ]
