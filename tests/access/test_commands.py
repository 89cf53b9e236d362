import json

import pytest
from botocore.exceptions import NoCredentialsError

from decisis import settings
from decisis.aws import clients
from decisis.features.storage import keys
from decisis_local.cli.main import main
from tests.access.cast import body, new_email


@pytest.fixture
def decisis(capsys):
    def run(*arguments):
        with pytest.raises(SystemExit) as ended:
            main(arguments)
        return ended.value.code, *capsys.readouterr()

    return run


@pytest.fixture
def deployed(stack, monkeypatch):
    """CloudFormation as it describes a stack whose table is the local one, with no master key yet."""
    answers = {
        "describe_stacks": {"Stacks": [{"Outputs": [{"OutputKey": "Url", "OutputValue": stack.url}]}]},
        "describe_stack_resource": {
            "StackResourceDetail": {"PhysicalResourceId": settings.required("TABLE")}
        },
    }
    assert "Url" in stack.local.template.document["Outputs"]
    assert "Table" in stack.local.template.of_type("AWS::DynamoDB::Table")
    stack.master_key  # noqa: B018  Made now, under the installation's real key.
    monkeypatch.setattr(clients, "call", lambda service, operation, **_: answers[operation])
    monkeypatch.setattr(keys, "INSTALLATION", keys.Key(new_email(), "installation", shared=True))
    monkeypatch.setenv("DECISIS_TABLE", "not-known-yet")
    return answers


def test_token_prints_a_session_of_the_local_issuer(stack, workspace, decisis):
    code, out, _ = decisis("token", "--data", str(stack.local.folder.path), "--email", workspace.owner_email)
    assert code == 0
    assert body(stack.client(out.strip()).get("/v1/me"))["role"] == "owner"


def test_token_names_a_folder_that_is_no_data_folder(tmp_path, decisis):
    code, _, err = decisis("token", "--data", str(tmp_path), "--email", "ada@example.com")
    assert (code, "is not a data folder" in err) == (1, True)


def test_bootstrap_prints_working_keys_and_replaces_them_only_when_told(stack, deployed, decisis):
    email = new_email()
    arguments = ("bootstrap", "--stack", "prod", "--owner", email)

    made = json.loads(decisis(*arguments)[1])
    master = stack.client(made["master_key"])
    assert made["url"] == stack.url
    assert body(stack.client(made["api_key"]).get("/v1/me"))["workspace_id"] == made["workspace_id"]
    assert body(stack.client(stack.session(email)).get("/v1/me"))["role"] == "owner"

    code, _, err = decisis(*arguments)
    assert (code, "--again" in err, body(master.get("/v1/me"))["kind"]) == (1, True, "master")

    again = json.loads(decisis(*arguments, "--again")[1])
    assert master.get("/v1/me").status_code == 401
    assert body(stack.client(again["master_key"]).get("/v1/me"))["kind"] == "master"


def test_bootstrap_without_aws_credentials_says_so(monkeypatch, decisis):
    def no_credentials(*_, **__):
        raise NoCredentialsError

    monkeypatch.setattr(clients, "call", no_credentials)
    code, _, err = decisis("bootstrap", "--stack", "prod", "--owner", "ada@example.com")
    assert (code, "Unable to locate credentials" in err) == (1, True)
