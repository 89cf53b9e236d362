"""Steps that tests of reviews and rule candidates share."""

from tests.harness.apps import ok


def resolve(client, review, outcome="passed", **feedback):
    body = {"values": {"outcome": outcome}, "feedback": feedback or None}
    return client.post(f"/v1/reviews/{review['id']}/resolve", json=body)


def held(stack, app, input):
    """Run, and give the app's open reviews by subject."""
    app.run(input)
    stack.drain()
    return {review["subject_key"]: review for review in app.reviews()}


def current(client, review):
    return ok(client.get(f"/v1/reviews/{review['id']}"))
