"""Faults that the sweep over the flows cannot make, and the terms of `Idempotency-Key`."""

import pytest
from botocore.exceptions import IncompleteReadError
from botocore.response import StreamingBody

from tests.harness.apps import CLAIM, TestApp, ok, refused, together

PRODUCT = "/v1/data-products/loads"
HOOK = {"url": "http://127.0.0.1:9/hook", "events": ["app.run.failed"]}


@pytest.fixture
def publish(api):
    ok(api.post("/v1/data-products", json={"name": "loads", "data": [{"a": 0}]}), 201)

    def version(value, key=None, client=api):
        headers = {} if key is None else {"idempotency-key": key}
        return client.post(f"{PRODUCT}/versions", json={"data": [{"a": value}]}, headers=headers)

    return version


def test_a_repeat_gets_the_first_answer_even_after_a_later_version(api, publish):
    first = ok(publish(1, "monday"), 201)
    ok(publish(2, "tuesday"), 201)
    assert (ok(publish(1, "monday"), 201), ok(api.get(PRODUCT))["version"]) == (first, 3)


def test_racing_repeats_make_one_version(api, publish):
    assert {ok(answer, 201)["version"] for answer in together(4, lambda _: publish(1, "monday"))} == {2}
    assert ok(api.get(PRODUCT))["version"] == 2


def test_equal_rows_are_a_new_version_with_no_key_or_from_another_caller(publish, owner):
    answers = [publish(1, "monday"), publish(1), publish(1, "monday", owner)]
    assert [ok(answer, 201)["version"] for answer in answers] == [2, 3, 4]


def test_a_key_is_refused_with_other_input_or_past_its_length(publish):
    ok(publish(1, "monday"), 201)
    refused(publish(2, "monday"), 409, "idempotency_conflict")
    assert "64" in refused(publish(2, "k" * 65), 422)["message"]


def test_a_repeat_does_not_show_a_secret_again(api):
    first, again = (
        ok(api.post("/v1/webhooks", json=HOOK, headers={"idempotency-key": "k"}), 201) for _ in "12"
    )
    assert first.pop("secret")
    assert again == first


@pytest.mark.aws
def test_an_object_that_s3_cuts_off_is_a_retryable_503(api, publish, monkeypatch):
    def cut_off(*_, **__):
        raise IncompleteReadError(actual_bytes=1, expected_bytes=2)

    monkeypatch.setattr(StreamingBody, "read", cut_off)
    assert refused(api.get(f"{PRODUCT}/results"), 503)["retryable"]


@pytest.mark.aws
def test_a_transaction_that_is_repeated_past_its_token_counts_a_run_once(stack, api):
    app = TestApp.live(api, CLAIM)

    def twice(call, proceed):
        if call.operation == "TransactWriteItems":
            proceed()
        return proceed()

    with stack.aws.intercepting(twice):
        assert app.run({"amount": 1})["status"] == "completed"
    listed = ok(app.get("/runs"))
    assert (len(listed["runs"]), listed["total"]) == (1, 1)
