"""Make one attempt at a delivery."""

from decisis.features.webhooks.deliveries import Delivery, Result
from decisis.features.webhooks.kinds import subscriber_of
from decisis.features.webhooks.pending_acts import is_stopped
from decisis.features.webhooks.posting import post
from decisis.features.webhooks.subscriber import Undeliverable
from decisis.ports.table import Contended
from decisis.store.scope import Scope, until_uncontended

ATTEMPT_SECONDS = 30.0


def send(scope: Scope, delivery: Delivery) -> bool:
    """Returns whether the receiver has now failed it for the last time."""
    if delivery.act_of and is_stopped(scope, delivery):
        return False
    leased = delivery.model_copy(update={"attempts": [each.model_copy() for each in delivery.attempts]})
    leased.begin_attempt()
    try:
        subscriber = subscriber_of(scope, delivery)
        if subscriber is None:
            raise Undeliverable(f"The {delivery.subscriber_type} was deleted.")
        message = subscriber.message(scope, leased)
    except Undeliverable as cause:
        delivery.end("dead", str(cause))
        scope.commit(delivery)
        return False
    scope.commit(leased)  # Of two senders with the same job, one loses here and sends nothing.
    result = post(message, ATTEMPT_SECONDS)
    try:
        return _record(scope, leased, result)
    except Contended:
        return until_uncontended(lambda: _record_again(scope, leased, result))


def _record_again(scope: Scope, leased: Delivery, result: Result) -> bool:
    delivery = scope.get(Delivery, leased.key())
    if delivery is None or delivery.revision != leased.revision:
        return False  # The lease ran out, and another sender has the delivery.
    return _record(scope, delivery, result)


def _record(scope: Scope, delivery: Delivery, result: Result) -> bool:
    delivery.end_attempt(result)
    subscriber = None if delivery.status == "pending" else subscriber_of(scope, delivery)
    scope.commit(delivery, *(subscriber.after(delivery) if subscriber else []))
    return delivery.status == "dead"
