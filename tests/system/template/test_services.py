"""What the template does to meet the limits and rules of AWS's services."""

from copy import deepcopy

from decisis_local.stack.template import Template
from tests.harness.roles import allows, grants


def in_a_vpc(template):
    return {
        name: each
        for name, each in template.of_type("AWS::Serverless::Function").items()
        if each.get("VpcConfig")
    }


def test_given_subnets_the_functions_that_read_databases_join_them(template):
    document = deepcopy(template.document)
    document["Parameters"]["DatabaseSubnetIds"]["Default"] = "subnet-1"
    document["Parameters"]["DatabaseSecurityGroupIds"]["Default"] = "sg-1"
    given = Template(document)
    assert (set(in_a_vpc(template)), set(in_a_vpc(given))) == (set(), {"RunsCreate", "McpPost", "RunsWorker"})
    for name in in_a_vpc(given):
        role, _ = document["Resources"][name]["Properties"]["Role"]["Fn::GetAtt"]
        assert given.properties(role)["ManagedPolicyArns"][-1].endswith("/AWSLambdaENIManagementAccess")


def test_the_roles_that_ask_a_model_may_use_bedrocks_default_project(template):
    project = "arn:aws:bedrock:us-east-1:123456789012:project/default"
    for role in ("RunnerRole", "WorkerRole"):
        assert allows(grants(template, role), "bedrock:InvokeModel", project)


def test_cloudfront_waits_longer_than_the_authorizer_and_a_handler(template, functions):
    origins = template.properties("Distribution")["DistributionConfig"]["Origins"]
    [wait] = [each["CustomOriginConfig"]["OriginReadTimeout"] for each in origins if each["Id"] == "api"]
    assert functions["Authorizer"].timeout + functions["RunsCreate"].timeout < wait <= 60


def test_no_bucket_stands_in_the_way_of_deleting_the_stack(template):
    policies = {
        template.document["Resources"][name].get("DeletionPolicy")
        for name in template.of_type("AWS::S3::Bucket")
    }
    assert policies == {"RetainExceptOnCreate"}


def test_a_body_under_5_mb_that_outgrows_lambdas_event_is_told_why(api):
    body = b"[" + b'"a",' * 1_200_000 + b'"a"]'
    answer = api.post("/v1/apps", content=body, headers={"content-type": "application/json"})
    assert (len(body), answer.status_code, answer.json()["reason"]) == (4_800_005, 413, "body_too_large")
    assert "quotes" in answer.json()["message"]
