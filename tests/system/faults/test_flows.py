"""Each flow is made once cleanly, to learn its AWS calls, and then again for each fault."""

import random
import traceback

import pytest

from decisis.core.refusals import Unavailable
from tests.harness.faults import Faults
from tests.system.faults.flows import FLOWS, access, lifecycle, reviews, runs, tasks, webhooks  # noqa: F401
from tests.system.faults.trial import Trial

pytestmark = pytest.mark.aws

DISORDERS = {
    "messages come twice": [("twice",)],
    "messages come twice and reversed": [("twice",), ("reversed",)],
    "messages never come": [("never",)],
}


def faults_of(before, call):
    """A read has no effect to come after or to repeat, and a transaction's token absorbs a resend.

    A call is found among those of its kind, since a cold function makes others that a warm one does not.
    """
    nth, kind = before.count(call) + 1, {"function": call.function, "operation": call.operation}
    yield "fails", lambda faults: faults.fail(nth, **kind)
    yield "and all after it are throttled", lambda faults: faults.throttle(len(before) + 1)
    if call.writes:
        yield "fails after taking effect", lambda faults: faults.fail(nth, after=True, **kind)
    if call.writes and call.operation != "TransactWriteItems":
        yield "is resent", lambda faults: faults.resend(nth, **kind)


def disordered(deliveries):
    """The first of the disorders is the one that must fire."""

    def inject(faults):
        first, *_ = [faults.deliver(*delivery) for delivery in deliveries]
        return first

    return inject


def wakes_several_at_once(calls):
    """Whether two records are sure to be in the stream together."""
    transactions = (call.parameters.get("TransactItems", []) for call in calls)
    return any(
        sum("wake" in step.get("Put", {}).get("Item", {}) for step in each) > 1 for each in transactions
    )


def all_faults(flow, calls):
    found = {
        f"call {nth} ({call.function} {call.operation}) {what}": inject
        for nth, call in enumerate(calls, 1)
        if call.function not in flow.spared
        for what, inject in faults_of(calls[: nth - 1], call)
    }
    if any(call.function.startswith("workers.") for call in calls):
        found |= {name: disordered(deliveries) for name, deliveries in DISORDERS.items()}
    if wakes_several_at_once(calls):
        # A reversed queue after the stream would restore the order.
        found["the stream alone is reversed"] = disordered([("reversed", "relay")])
    return found


def sample(flow, faults):
    """One fault of the kinds that leave the most doubt behind."""
    doubtful = [name for name in faults if name.endswith(("after taking effect", "twice and reversed"))]
    name = random.Random(flow.__name__).choice(doubtful)
    return {name: faults[name]}


@pytest.fixture
def attempt(stack, monkeypatch, travel, raised):
    faults = Faults(stack, monkeypatch)

    def made(flow, inject=lambda faults: None):
        raised.clear()
        trial = Trial(stack, faults, travel, inject)
        trial.make(flow)
        assert [error for error in raised if not isinstance(error, Unavailable)] == []
        return trial

    return made


@pytest.mark.timeout(3600)
@pytest.mark.parametrize("flow", FLOWS.values(), ids=FLOWS)
def test_nothing_is_lost_and_nothing_takes_effect_twice(flow, attempt, pytestconfig, record_property):
    full = pytestconfig.getoption("full_faults", False)
    clean = attempt(flow).witness
    if full or any(call.operation == "GetPublicKey" for call in clean.calls):
        clean = attempt(flow).witness  # A cold pass reads more, and the first seal also stores the key.
    census, faults = clean.stored().census, all_faults(flow, clean.calls)
    broken, tried = {}, faults if full else sample(flow, faults)
    for name, inject in tried.items():
        try:
            trial = attempt(flow, inject)
            assert trial.fired, "the fault never fired"
            assert not flow.exact or trial.witness.stored().census == census
        except Exception:
            broken[name] = traceback.format_exc(limit=-2)
    record_property("faults", len(tried))
    assert not broken, "\n".join(f"When {name}:\n{trace}" for name, trace in broken.items())


def test_a_fault_that_meets_nothing_has_not_fired(attempt):
    assert not attempt(access.revoked_key, lambda faults: faults.fail(service="sqs")).fired
    assert not attempt(access.revoked_key, lambda faults: faults.deliver("twice")).fired
