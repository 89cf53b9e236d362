"""Runs, answers and switches in any order, with messages late, doubled, reordered and lost."""

import random
from collections import Counter

import pytest

from decisis.ports.table import Address
from decisis.store.outbox import Event
from decisis.store.scope import Scope
from decisis_local.embedded.jobs import TakenJob
from tests.api.controls.model import BLOCKED, Case, Model
from tests.api.controls.payables import ACT, CFO, NOT_BLOCKED, PAY, answer, approval, payables
from tests.harness.apps import TestApp, ok, refused

SEEDS, STEPS = range(12), 80
KEYS, AMOUNTS = "abcdef", [10, 10, 20, 2000, 50_000]
PEOPLE = {"ann": ["Managers"], "bo": ["Managers", "CFO", "Audit"], "cy": ["CFO"], "di": ["Audit"]}


@pytest.fixture
def backend_name():
    """The messages are taken from its table of jobs."""
    return "embedded"


class Trial:
    def __init__(self, office, seed, travel):
        self.office, self.random, self.travel = office, random.Random(seed), travel
        self.model = Model(repeat=seed % 2 == 1)
        self.people = {name: office.person(*teams) for name, teams in PEOPLE.items()}
        self.managers_above = 1000
        self.app = TestApp.live(office.api, self._content())
        self.live, self.deleted = True, False
        self.messages, self.events, self.runs = [], set(), []

    def play(self):
        weights = {self.deliver: 12, self.run: 4, self.answer: 8, self.override: 2, self.cancel: 0.3}
        weights |= {self.publish: 0.6, self.sweep: 0.5}
        for _ in range(STEPS):
            weights[self.switch] = 1 if self.live else 8
            self._step(*self.random.choices(list(weights), list(weights.values())))
        if self.random.random() < 0.4:
            self._step(self.run)
            self._step(self.delete)
        elif not self.live:
            self._step(self.switch)
        for _ in range(3):
            self._step(self.sweep)
            while self.messages:
                self._step(
                    lambda: self._work_on(self.messages.pop(self.random.randrange(len(self.messages))))
                )

    def run(self):
        rows = [self._row(key) for key in self.random.sample(KEYS, self.random.choice([1, 2, 6]))]
        reply = self.app.post("/runs", input={"lines": rows})
        assert reply.status_code == (201 if self.live else 409)
        if self.live:
            self.runs.append(run := ok(reply, 201))
            for row in rows:
                self.model.sealed(
                    row["id"], Case(run["id"], row["amount"], row["vendor"], self.managers_above)
                )

    def deliver(self):
        for _ in range(min(len(self.messages), self.random.randint(1, 6))):
            at, fate = self.random.randrange(len(self.messages)), self.random.random()
            message = self.messages[at] if fate < 0.2 else self.messages.pop(at)
            if fate < 0.95:
                self._step(lambda message=message: self._work_on(message))

    def answer(self):
        if not (reviews := self.app.reviews()):
            return
        review, outcome = self.random.choice(reviews), self.random.choice(["passed"] * 5 + ["failed"])
        key = review["subject_key"]
        for name in self.random.sample(list(PEOPLE), len(PEOPLE)):
            reply = answer(self.people[name], review, outcome)
            if reply.status_code == 200:
                assert (self.live, review["run_id"]) == (True, self.model.latest[key].run_id)
                ends = ok(reply)["next_review_id"] is None
                self.model.answered(key, (name, PEOPLE[name]), outcome, ends)
                self._observe()
                paid = [act["run_id"] for act in self.model.payments(key)]
                if ends and outcome == "passed" and not (self.model.repeat and review["origin"] == "caller"):
                    assert review["run_id"] in paid if self.model.repeat else paid, f"{key} is lost"
                return
            assert reply.status_code in (403, 409), reply.text

    def override(self):
        key = self.random.choice(KEYS)
        if self.app.post("/reviews", question="Pay it?", subject_key=key).status_code == 201:
            self.model.new_inquiry(key)

    def cancel(self):
        for review in self.app.reviews()[:1]:
            ok(self.office.api.post(f"/v1/reviews/{review['id']}/cancel"))
            self.model.touched.add(review["subject_key"])

    def publish(self):
        self.managers_above = self.random.choice([15, 1000, 5000])
        self.app.publish(self._content())

    def switch(self):
        self.live = not self.live
        ok(self.app.post("/enable" if self.live else "/disable"))

    def sweep(self):
        self.travel(1000)
        self.office.stack.tick(False)

    def delete(self):
        refusal = self.office.owner.delete(self.app.path)
        if refusal.status_code != 200:
            refused(refusal, 409, "acts_pending")
            ok(self.office.owner.delete(self.app.path, params={"drop_acts": True}))
        self.live, self.deleted = False, True

    def check_that_none_is_lost(self):
        journals = (entry for run in self.runs for entry in self.office.journal(run, "acts.dropped"))
        dropped = [act for entry in journals for act in entry["data"]["acts"]]
        received = [body["data"]["idempotency_key"] for body in self.office.receiver.events(ACT)]
        fired = [act["idempotency_key"] for act in self.model.fired]
        ended = Counter(received + [act["idempotency_key"] for act in dropped])
        assert ({ended[key] for key in fired} <= {1}, set(received) <= set(fired)) == (True, True)
        paid = {(act["subject_key"], act["run_id"]) for act in self.model.fired}
        for key, run_id in self.model.owed():
            assert (key, run_id) in paid or key in [act["subject_key"] for act in dropped], f"{key} is lost"
        assert self.deleted or not dropped
        assert not (self.deleted and self.app.reviews())

    def _step(self, action):
        received, was_live = len(self.office.receiver.requests), self.live
        action()
        assert was_live or len(self.office.receiver.requests) == received, "an act left a disabled app"
        self._observe()

    def _observe(self):
        """Take the new messages into our own hands, and show the model each act at the moment it fires."""
        with self.office.stack.local.folder.hasty_database.transaction() as sql:
            rows = sql.execute(
                "SELECT queue, id, 0, timer, pk, sk, rev, lane FROM jobs ORDER BY id"
            ).fetchall()
            sql.execute("DELETE FROM jobs")
        taken = [(queue, TakenJob(*job)) for queue, *job in rows]
        self.messages += taken
        scope = Scope(self.office.cast.workspace.id)
        for event in (
            scope.get_at(Event, Address(job.pk, job.sk)) for _, job in taken if job.timer == "event"
        ):
            if event and event.type == ACT and event.id not in self.events:
                self.events.add(event.id)
                assert self.live, "an act fired in a disabled app"
                self.model.fires(event.data, {review["subject_key"] for review in self.app.reviews()})

    def _work_on(self, message):
        queue, job = message
        assert not self.office.stack.local.queues[queue].work_on([job])

    def _row(self, key):
        last = self.model.latest.get(key)
        if last and self.random.random() < 0.4:
            return {"id": key, "amount": last.amount, "vendor": last.vendor, "note": self.random.choice("xy")}
        vendor = self.random.choice(["Alder"] * 4 + [BLOCKED])
        return {"id": key, "amount": self.random.choice(AMOUNTS), "vendor": vendor, "note": "x"}

    def _content(self):
        cards = approval("large", self.managers_above, team="Managers"), CFO, NOT_BLOCKED
        return payables(*cards, acts=[PAY | {"repeat": self.model.repeat}], overrides={"team": "Audit"})


@pytest.mark.parametrize("seed", SEEDS)
def test_the_promises_on_acts_hold_in_any_order(office, travel, seed):
    trial = Trial(office, seed, travel)
    trial.play()
    trial.check_that_none_is_lost()
    assert trial.model.fired
