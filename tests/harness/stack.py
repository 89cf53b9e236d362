"""A stack as tests drive it, on either back end: background work happens only when they ask."""

import uuid
from contextlib import contextmanager
from functools import cached_property

from decisis.features.access.bootstrap import bootstrap
from decisis.store import backend
from decisis_local.stack import schedule
from decisis_local.stack.assembly import local_stack
from decisis_local.stack.consumer import Consumer, consuming
from decisis_local.stack.gateway import listener
from decisis_local.stack.options import LOCAL_OWNER, Options
from tests.harness.clients import Workspace, client

MAX_ROUNDS = 20_000


class Stack:
    """What both back ends offer. Each adds `pumping`, `lose_messages` and `forget_pending_work`."""

    def __init__(self, local, folder):
        self.local = local
        self.url = local.url
        self.folder = folder

    def activate(self):
        """A process may hold a stack of each kind, but its functions know one back end at a time."""
        backend.use(self.local.backend)
        return self

    @cached_property
    def master_key(self):
        return bootstrap("Local", LOCAL_OWNER).master_key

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
        for _ in range(MAX_ROUNDS):
            if not self.deliver_a_round():
                break
        else:
            raise AssertionError("The workers keep giving each other work.")
        dead = self.take_dead_letters()
        assert allow_dead_letters or not dead, f"Workers failed for good (see the captured log): {dead}"
        return dead

    def sweep(self, *, restarted=False, allow_dead_letters=False):
        """One tick of the sweeper, then `drain`."""
        self.tick(restarted)
        return self.drain(allow_dead_letters=allow_dead_letters)


class EmbeddedStack(Stack):
    @classmethod
    @contextmanager
    def open(cls, folder):
        with local_stack(folder, Options()) as local, listener.serving(local.socket, local.gateway):
            yield cls(local, folder)

    def __init__(self, local, folder):
        super().__init__(local, folder)
        self.restart_workers()

    def restart_workers(self):
        queues, jobs = self.local.queues.values(), self.local.jobs
        self._consumers = [Consumer(queue, jobs, 0, retry_seconds=0) for queue in queues]

    def tick(self, restarted):
        self.local.sweep(restarted=restarted)

    def deliver_a_round(self):
        """Whether there was anything to deliver."""
        busy = False
        for consumer in self._consumers:
            for batch in consumer.turn():
                consumer.work_on(batch)
                busy = True
            consumer.turn(taking=False)
        return busy

    def take_dead_letters(self):
        dead = [(each.queue.function.name, job) for each in self._consumers for job in each.given_up]
        for consumer in self._consumers:
            consumer.given_up.clear()
        return dead

    @contextmanager
    def pumping(self):
        """A context in which jobs and sweeps run by themselves and at once, as under `decisis serve`."""
        with (
            consuming(list(self.local.queues.values()), self.local.jobs, 1),
            schedule.repeating(self.local.sweep, schedule.SWEEP_SECONDS),
        ):
            yield

    def lose_messages(self):
        self.take_dead_letters()
        with self.local.folder.hasty_database.transaction() as sql:
            sql.execute("DELETE FROM jobs")

    def forget_pending_work(self):
        """Also hide every timer from the sweeper, so that one test's work never runs in the next."""
        self.lose_messages()
        with self.local.folder.hasty_database.transaction() as sql:
            sql.execute("UPDATE items SET due_at = NULL WHERE due_at IS NOT NULL")
