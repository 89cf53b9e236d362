"""Failures that AWS has and moto lacks.

A fault counts the calls that functions make from the moment that it is set. `only` narrows them by the
fields of `AwsCall`: `faults.fail(2, after=True, function="workers.work", writes=True)`. An injected error
is what is left once the SDK's own retries are spent.
"""

import threading
from collections.abc import Callable
from copy import deepcopy
from dataclasses import dataclass, field
from functools import partial

from tests.harness.aws import aws_error

ALWAYS = float("inf")
THROTTLING = {"dynamodb": (400, "ProvisionedThroughputExceededException"), "s3": (503, "SlowDown")}


@dataclass
class Fault:
    effect: Callable
    nth: int
    times: float
    only: dict
    seen: int = 0
    fired: list = field(default_factory=list)
    """The calls that it hit. A loop over `nth` ends when this stays empty."""

    def hits(self, call):
        if any(getattr(call, name) != value for name, value in self.only.items()):
            return False
        self.seen += 1
        return self.nth <= self.seen < self.nth + self.times


class Faults:
    def __init__(self, stack, monkeypatch):
        self._faults = []
        self._delivery = {}
        self._lock = threading.Lock()
        self._backlogs = stack.local.pump.backlogs
        for backlog in self._backlogs:
            monkeypatch.setattr(backlog, "put", partial(self._put, backlog, backlog.put))

    def fail(self, nth=1, *, after=False, times=1, **only):
        """Answer with a 500, before the call takes effect or after."""

        def effect(call, proceed):
            if after:
                proceed()
            raise aws_error(call, 500, "InternalServerError")

        return self._add(effect, nth, times, only)

    def throttle(self, nth=1, *, times=ALWAYS, **only):
        def effect(call, _proceed):
            raise aws_error(call, *THROTTLING.get(call.service, (400, "ThrottlingException")))

        return self._add(effect, nth, times, only)

    def conflict(self, nth=1, *, times=1, **only):
        """A DynamoDB write meets another transaction on one of its items."""

        def effect(call, _proceed):
            if call.operation != "TransactWriteItems":
                raise aws_error(call, 400, "TransactionConflictException")
            others = [{"Code": "None"} for _ in call.parameters["TransactItems"][1:]]
            reasons = [{"Code": "TransactionConflict"}, *others]
            raise aws_error(call, 400, "TransactionCanceledException", CancellationReasons=reasons)

        return self._add(effect, nth, times, {"service": "dynamodb", "writes": True, **only})

    def resend(self, nth=1, *, times=1, **only):
        """The answer is lost and the SDK sends the call again. Only a transaction's token absorbs that."""

        def effect(call, proceed):
            answer = proceed()
            return answer if call.operation == "TransactWriteItems" else proceed()

        return self._add(effect, nth, times, only)

    def deliver(self, how, *workers):
        """New messages come `twice`, `reversed` or `never`: to all workers, or those named (`"relay"`).

        It fires for each message that is doubled or dropped, or that overtakes another.
        """
        fault = Fault(None, 1, ALWAYS, {})
        assert how in ("twice", "reversed", "never")
        backlogs = {backlog.function.handler.split(".")[-2]: backlog for backlog in self._backlogs}
        for worker in workers or backlogs:
            self._delivery.setdefault(backlogs[worker].function.name, {})[how] = fault
        return fault

    def clear(self):
        self._faults.clear()
        self._delivery.clear()

    def intercept(self, call, proceed):
        with self._lock:
            hit = [fault for fault in self._faults if fault.hits(call)]
        if not hit:
            return proceed()
        hit[0].fired.append(call)
        return hit[0].effect(call, proceed)

    def _add(self, effect, nth, times, only):
        self._faults.append(Fault(effect, nth, times, only))
        return self._faults[-1]

    def _put(self, backlog, put, message):
        is_new = not message.attempts and not getattr(message, "has_met_faults", False)
        how = self._delivery.get(backlog.function.name, {}) if is_new else {}
        message.has_met_faults = True
        overtaken = backlog.remove_all() if "reversed" in how else []
        for name, fault in how.items():
            if name != "reversed" or overtaken:
                fault.fired.append(message)
        arriving = [] if "never" in how else [message, deepcopy(message)] if "twice" in how else [message]
        for each in arriving + overtaken:
            put(each)
