import pytest

from tests.harness.roles import allows, grants

TELEMETRY = {"logs:CreateLogStream", "logs:PutLogEvents", "xray:PutTraceSegments", "xray:PutTelemetryRecords"}
READ = {
    "dynamodb:GetItem",
    "dynamodb:BatchGetItem",
    "dynamodb:Query",
    "s3:GetObject",
    "s3:GetObjectVersion",
    "s3:ListBucket",
    "s3:ListBucketVersions",
    "ssm:GetParameter",
    "kms:GetPublicKey",
}
WRITE_TABLE = {
    "dynamodb:PutItem",
    "dynamodb:UpdateItem",
    "dynamodb:DeleteItem",
    "dynamodb:ConditionCheckItem",
}
STORE = {"s3:PutObject", "kms:Encrypt"}
RUN = {"kms:Sign", "kms:Decrypt", "bedrock:InvokeModel"}


@pytest.fixture(scope="module")
def granted(template):
    return {role: grants(template, role) for role in template.of_type("AWS::IAM::Role")}


@pytest.mark.parametrize(
    ("role", "actions"),
    [
        ("ReaderRole", READ),
        ("AuthorizerRole", READ | WRITE_TABLE),
        ("WriterRole", READ | WRITE_TABLE | STORE),
        ("RunnerRole", READ | WRITE_TABLE | STORE | RUN),
    ],
)
def test_a_role_allows_exactly_its_capabilities(granted, role, actions):
    assert {action for action, _ in granted[role]} == actions | TELEMETRY


def test_managed_policies_are_all_that_a_role_has(template):
    for role in template.of_type("AWS::IAM::Role").values():
        assert set(role) == {"AssumeRolePolicyDocument", "ManagedPolicyArns"}


def test_only_the_relay_and_the_sweeper_send(granted, functions):
    for action in ("sqs:SendMessage", "events:PutEvents"):
        senders = {
            name for name, function in functions.items() if allows(granted[function.role], action, None)
        }
        assert senders == {"RelayWorker", "SweeperWorker"}


def test_only_the_removal_worker_deletes_from_the_ledger(template, granted, functions):
    an_object = f"{template.arn('LedgerBucket')}/workspace/hash"
    for action in ("s3:DeleteObject", "s3:DeleteObjectVersion"):
        able = {name for name, each in functions.items() if allows(granted[each.role], action, an_object)}
        assert able == {"RemovalWorker"}


def test_no_role_changes_a_bucket_or_a_lock_or_has_a_wildcard_action(granted):
    actions = {action for role in granted.values() for action, _ in role}
    changing = {
        action for action in actions if action.startswith("s3:") and action[3:6] not in ("Get", "Lis")
    }
    assert changing == {"s3:PutObject", "s3:DeleteObject", "s3:DeleteObjectVersion"}
    assert not [action for action in actions if "*" in action]


def test_only_actions_that_cannot_name_a_resource_have_none(granted):
    unbounded = {action for role in granted.values() for action, resource in role if resource == "*"}
    assert unbounded == {"xray:PutTraceSegments", "xray:PutTelemetryRecords", "dynamodb:ListStreams"}
