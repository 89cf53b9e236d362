"""Schemathesis draws good and bad requests from the OpenAPI document."""

from hypothesis import HealthCheck, Phase, given, seed, settings
from hypothesis import strategies as st
from schemathesis import GenerationMode

from tests.system.fuzz.prober import entitled, stand_in_ids


def drawn(operation, count):
    cases = []

    @seed(11)
    @settings(
        max_examples=count,
        database=None,
        deadline=None,
        phases=[Phase.generate],
        suppress_health_check=list(HealthCheck),
    )
    @given(
        st.one_of(
            [
                operation.as_strategy(mode, path_parameters=stand_in_ids(operation))
                for mode in _modes(operation)
            ]
        )
    )
    def collect(case):
        cases.append(case)

    collect()
    return cases


def _modes(operation):
    raw = operation.definition.raw
    can_be_wrong = "requestBody" in raw or any(each["in"] == "query" for each in raw["parameters"])
    return list(GenerationMode) if can_be_wrong else [GenerationMode.POSITIVE]


def request_of(case):
    sent = case.as_transport_kwargs(base_url="http://127.0.0.1")
    headers = {name: value.encode("latin-1") for name, value in sent["headers"].items()}
    body = sent.get("data")
    return {
        "params": sent["params"],
        "headers": headers,
        "json": sent.get("json"),
        "data" if isinstance(body, dict) else "content": body,
    }


def test_every_answer_is_documented_and_none_is_a_server_error(prober, operation, full):
    cases = drawn(operation, 60 if full else 6)
    for case in cases:
        prober.send(operation, **request_of(case))
    for case in cases[:10] if full else []:
        prober.send(operation, "owner" if entitled(operation) == "decider" else "decider", **request_of(case))
    prober.assert_nothing_found()
