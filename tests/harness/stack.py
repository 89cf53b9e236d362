"""The local stack as tests drive it: background work happens only when they ask."""

import uuid
from contextlib import contextmanager
from functools import cached_property

from decisis_local.stack.assembly import local_stack
from decisis_local.stack.patches import transport
from tests.harness.aws import AwsWatch
from tests.harness.clients import Workspace, client

MAX_ROUNDS = 20_000


class Stack:
    def __init__(self, local, aws):
        self.local = local
        self.url = local.url
        self.aws = aws

    @classmethod
    @contextmanager
    def open(cls, folder):
        with local_stack(folder, 0) as local, AwsWatch(local.template).installed() as aws:
            yield cls(local, aws)

    @cached_property
    def master_key(self):
        from decisis_local.stack.server import first_credentials

        return first_credentials(self.local).master_key

    def session(self, email, **claims):
        return self.local.issuer.mint(email, **claims)

    def client(self, token=None, **headers):
        return client(self.url, token, **headers)

    def workspace(self):
        """A new tenant, with an owner who is a member of no other."""
        email = f"owner-{uuid.uuid4().hex[:12]}@example.com"
        answer = self.client(self.master_key).post(
            "/v1/workspaces", json={"name": "Test", "owner_email": email}
        )
        assert answer.status_code == 201, answer.text
        made = answer.json()
        key = made["api_key"]
        return Workspace(made["id"], key, email, self.client(key), self.client(self.session(email)))

    def drain(self, *, allow_dead_letters=False):
        """Deliver until nothing is due. A failed message is tried again at once; returns the dead letters."""
        backlogs = self.local.pump.backlogs
        for _ in range(MAX_ROUNDS):
            if not any([self._deliver_one_batch(backlog) for backlog in backlogs]):  # noqa: C419
                break
        else:
            raise AssertionError("The workers keep giving each other work.")
        dead = [(each.function.name, message.record) for each in backlogs for message in each.dead_letters]
        for backlog in backlogs:
            backlog.dead_letters.clear()
        assert allow_dead_letters or not dead, f"Workers failed for good (see the captured log): {dead}"
        return dead

    def sweep(self, *, restarted=False, allow_dead_letters=False):
        """One tick of the sweeper, then `drain`."""
        self.local.pump.sweep(**({"restarted": True} if restarted else {}))
        return self.drain(allow_dead_letters=allow_dead_letters)

    def pumping(self):
        """A context in which messages and sweeps run by themselves and at once, as under `decisis serve`."""
        return self.local.pump.running(restarted=False)

    def lose_messages(self):
        """Empty the stream and the queues, as a restart does."""
        for backlog in self.local.pump.backlogs:
            backlog.remove_all()
            backlog.dead_letters.clear()

    def forget_pending_work(self):
        """Also hide every timer from the sweeper, so that one test's work never runs in the next."""
        self.lose_messages()
        with transport.lock:
            self.local.table.indexed.clear()

    @staticmethod
    def _deliver_one_batch(backlog):
        if batch := backlog.take():
            backlog.deliver(batch, retry_after=0)
        return bool(batch)
