"""CloudFormation's quotas apply after the SAM transform, where `sam validate` does not look."""

import json
import re
from copy import deepcopy

import pytest
from samtranslator.parser.parser import Parser
from samtranslator.translator.translator import Translator

from decisis.core.access import Tier
from decisis_local.generate.files import all_routes


@pytest.fixture(scope="module")
def transformed(template):
    packaged = deepcopy(template.document)
    uploaded = f"s3://aws-sam-cli-managed-default-samclisourcebucket-0123456789ab/{'0' * 32}"
    packaged["Globals"]["Function"]["CodeUri"] = uploaded
    for layer in ("CoreLayer", "DuckdbLayer"):
        packaged["Resources"][layer]["Properties"]["ContentUri"] = uploaded
    return Translator({}, Parser()).translate(packaged, {})


def of_type(transformed, kind):
    return [each["Properties"] for each in transformed["Resources"].values() if each["Type"] == kind]


def test_the_stack_stays_under_300_resources(transformed, functions):
    assert len(of_type(transformed, "AWS::Lambda::Function")) == len(functions)
    assert len(transformed["Resources"]) < 300


def test_the_template_stays_under_a_megabyte(transformed):
    assert len(json.dumps(transformed)) < 1_000_000


def test_sam_adds_no_role_of_its_own(transformed, template):
    assert len(of_type(transformed, "AWS::IAM::Role")) == len(template.of_type("AWS::IAM::Role"))


def test_the_authorizer_has_no_cache_and_guards_every_route_that_is_not_public(transformed):
    [api] = of_type(transformed, "AWS::ApiGateway::RestApi")
    authorizer = api["Body"]["components"]["securitySchemes"]["Caller"]["x-amazon-apigateway-authorizer"]
    assert (authorizer["type"], authorizer["authorizerResultTtlInSeconds"]) == ("request", 0)
    assert not authorizer.get("identitySource")
    for route in all_routes():
        security = api["Body"]["paths"][route.path][route.method.lower()]["security"]
        assert ({"Caller": []} in security) == (route.tier is not Tier.PUBLIC), route.path


def test_each_route_calls_its_own_handler_through_the_gateways_role(transformed):
    [api] = of_type(transformed, "AWS::ApiGateway::RestApi")
    called = {}
    for path, methods in api["Body"]["paths"].items():
        for method, operation in methods.items():
            integration = operation["x-amazon-apigateway-integration"]
            assert integration["credentials"] == {"Fn::GetAtt": ["GatewayRole", "Arn"]}
            [name] = re.findall(r"functions/\$\{(\w+)\.Arn\}/invocations$", integration["uri"]["Fn::Sub"])
            called[method.upper(), path] = transformed["Resources"][name]["Properties"]["Handler"]
    assert called == {(r.method, r.path): f"{r.function.__module__}.handler" for r in all_routes()}


def test_the_gateways_role_may_call_the_routes_and_no_other_function(transformed):
    [statement] = transformed["Resources"]["InvokeRoutesPolicy"]["Properties"]["PolicyDocument"]["Statement"]
    [(key, value)] = statement["Condition"]["StringEquals"].items()
    tag = {"Key": key.removeprefix("aws:ResourceTag/"), "Value": value}
    tagged = {
        each["Handler"] for each in of_type(transformed, "AWS::Lambda::Function") if tag in each["Tags"]
    }
    assert tagged == {f"{route.function.__module__}.handler" for route in all_routes()}


def test_the_api_stays_within_the_300_paths_of_api_gateway():
    paths = [route.path.split("/") for route in all_routes()]
    assert len({tuple(parts[: depth + 1]) for parts in paths for depth in range(len(parts))}) <= 300
