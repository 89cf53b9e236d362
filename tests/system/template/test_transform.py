"""CloudFormation's quotas apply after the SAM transform, where `sam validate` does not look."""

import json
from copy import deepcopy

import pytest
from samtranslator.parser.parser import Parser
from samtranslator.translator.translator import Translator


@pytest.fixture(scope="module")
def transformed(template):
    packaged = deepcopy(template.document)
    uploaded = f"s3://aws-sam-cli-managed-default-samclisourcebucket-0123456789ab/{'0' * 32}"
    packaged["Globals"]["Function"]["CodeUri"] = uploaded
    packaged["Resources"]["CoreLayer"]["Properties"]["ContentUri"] = uploaded
    return Translator({}, Parser()).translate(packaged, {})


def of_type(transformed, kind):
    return [each["Properties"] for each in transformed["Resources"].values() if each["Type"] == kind]


def test_the_stack_stays_under_480_resources(transformed, functions):
    assert len(of_type(transformed, "AWS::Lambda::Function")) == len(functions)
    assert len(transformed["Resources"]) < 480


def test_the_template_stays_under_a_megabyte(transformed):
    assert len(json.dumps(transformed)) < 1_000_000


def test_sam_adds_no_role_of_its_own(transformed, template):
    assert len(of_type(transformed, "AWS::IAM::Role")) == len(template.of_type("AWS::IAM::Role"))


def test_the_authorizer_has_no_cache_and_guards_every_route_that_is_not_public(transformed, functions):
    [api] = of_type(transformed, "AWS::ApiGateway::RestApi")
    authorizer = api["Body"]["components"]["securitySchemes"]["Caller"]["x-amazon-apigateway-authorizer"]
    assert (authorizer["type"], authorizer["authorizerResultTtlInSeconds"]) == ("request", 0)
    assert not authorizer.get("identitySource")
    for route in (route for function in functions.values() for route in function.triggers("Api")):
        security = api["Body"]["paths"][route["Path"]][route["Method"].lower()]["security"]
        assert ({"Caller": []} in security) == ("Auth" not in route), route
