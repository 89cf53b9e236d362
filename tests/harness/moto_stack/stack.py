"""The moto stack as tests drive it. Every AWS call of a function is held to the function's role."""

from contextlib import contextmanager

from tests.harness.aws import AwsWatch
from tests.harness.moto_stack.assembly import moto_stack
from tests.harness.moto_stack.patches import transport
from tests.harness.stack import Stack


class AwsStack(Stack):
    @classmethod
    @contextmanager
    def open(cls, folder):
        with moto_stack(folder) as local, AwsWatch(local.template).installed() as aws:
            yield cls(local, folder, aws)

    def __init__(self, local, folder, aws):
        super().__init__(local, folder)
        self.aws = aws
        self._backlogs = local.pump.backlogs

    def tick(self, restarted):
        self.local.pump.sweep(**({"restarted": True} if restarted else {}))

    def deliver_a_round(self):
        """Whether there was anything to deliver."""
        busy = False
        for backlog in self._backlogs:
            if batch := backlog.take():
                backlog.deliver(batch, retry_after=0)
                busy = True
        return busy

    def take_dead_letters(self):
        dead = [
            (each.function.name, message.record) for each in self._backlogs for message in each.dead_letters
        ]
        for backlog in self._backlogs:
            backlog.dead_letters.clear()
        return dead

    def pumping(self):
        """A context in which messages and sweeps run by themselves and at once."""
        return self.local.pump.running(restarted=False)

    def lose_messages(self):
        """Empty the stream and the queues."""
        self.take_dead_letters()
        for backlog in self._backlogs:
            backlog.remove_all()

    def forget_pending_work(self):
        """Also hide every timer from the sweeper, so that one test's work never runs in the next."""
        self.lose_messages()
        with transport.lock:
            self.local.table.indexed.clear()
