import tomllib
from collections import defaultdict
from fnmatch import fnmatchcase
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[3]


@pytest.fixture(scope="module")
def paths(functions):
    return {route["Path"] for function in functions.values() for route in function.triggers("Api")}


@pytest.mark.parametrize("name", ["Table", "LedgerBucket", "SigningKey", "SecretKey", "UserPool"])
def test_data_outlives_the_stack(template, name):
    resource = template.document["Resources"][name]
    assert (resource["DeletionPolicy"], resource["UpdateReplacePolicy"]) == ("RetainExceptOnCreate", "Retain")


def test_each_worker_reports_partial_failures_and_has_dead_letters_with_an_alarm(template, functions):
    queues = {template.arn(name): name for name in template.of_type("AWS::SQS::Queue")}
    alarmed = {
        alarm["Dimensions"][0]["Value"] for alarm in template.of_type("AWS::CloudWatch::Alarm").values()
    }
    triggers = [
        (each, t) for each in functions.values() for t in each.triggers("SQS") + each.triggers("DynamoDB")
    ]
    assert len(triggers) == 7
    for function, trigger in triggers:
        assert trigger["FunctionResponseTypes"] == ["ReportBatchItemFailures"]
        if "Queue" in trigger:
            queue = template.properties(queues[trigger["Queue"]])
            assert queue["VisibilityTimeout"] > function.timeout
            dead_letters = queue["RedrivePolicy"]["deadLetterTargetArn"]
        else:
            dead_letters = trigger["DestinationConfig"]["OnFailure"]["Destination"]
        assert f"{template.name(queues[dead_letters])}.QueueName" in alarmed


def test_the_distribution_sends_every_route_to_the_api(template, paths):
    config = template.document["Resources"]["Distribution"]["Properties"]["DistributionConfig"]
    patterns = [behavior["PathPattern"] for behavior in config["CacheBehaviors"]]
    assert paths
    assert [path for path in paths if not any(fnmatchcase(path, pattern) for pattern in patterns)] == []


def test_path_parameters_at_one_place_have_one_name(paths):
    """API Gateway refuses to deploy `/{id}` beside `/{app_id}/runs`."""
    names = defaultdict(set)
    for parts in (path.split("/") for path in paths):
        for depth, part in enumerate(parts):
            if part.startswith("{"):
                names["/".join(parts[:depth])].add(part)
    assert names
    assert {place: found for place, found in names.items() if len(found) > 1} == {}


def test_the_layer_and_the_wheel_ask_for_the_same_libraries():
    wheel = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]["dependencies"]
    asked = [ROOT / "layers" / name / "requirements.in" for name in ("core", "duckdb")]
    layer = [line for path in asked for line in path.read_text().split()]
    assert wheel[: len(layer)] == layer
    assert wheel[len(layer)].startswith("plotext")


def test_tests_run_on_the_releases_that_the_layer_pins():
    def pins(name):
        return {line.split()[0] for line in (ROOT / name).read_text().splitlines() if line[:1].isalpha()}

    assert pins("layers/core/requirements.txt") | pins("layers/duckdb/requirements.txt") <= pins(
        "requirements-dev.txt"
    )
