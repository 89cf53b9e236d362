import io
import json

import pytest
from botocore.exceptions import NoCredentialsError

from decisis.core.refusals import Refusal
from decisis.store import keys
from decisis_local.cli.commands import bootstrap
from decisis_local.cli.main import main
from tests.api.access.cast import body, new_email


@pytest.fixture
def decisis(capsys):
    def run(*arguments):
        with pytest.raises(SystemExit) as ended:
            main(arguments)
        return ended.value.code, *capsys.readouterr()

    return run


@pytest.fixture
def deployed(stack, monkeypatch):
    """CloudFormation and Lambda as they answer for the local stack, which has no master key yet."""
    template = stack.local.template.document["Outputs"]
    outputs = {"Url": stack.url, "BootstrapFunction": template["BootstrapFunction"]["Value"]["Ref"]}

    def call(service, operation, **parameters):
        if operation == "describe_stacks":
            return {"Stacks": [{"Outputs": [{"OutputKey": k, "OutputValue": v} for k, v in outputs.items()]}]}
        function, failed = stack.local.functions[parameters["FunctionName"]], {}
        try:
            result = function.invoke(json.loads(parameters["Payload"]))
        except Refusal as error:
            result = {"errorType": type(error).__name__, "errorMessage": str(error)}
            failed = {"FunctionError": "Unhandled"}
        return {"Payload": io.BytesIO(json.dumps(result).encode()), **failed}

    stack.master_key  # noqa: B018  Made now, under the installation's real key.
    monkeypatch.setattr(bootstrap, "call", call)
    monkeypatch.setattr(keys, "INSTALLATION", keys.Key(new_email(), "installation", shared=True))


def test_token_prints_a_session_of_the_local_issuer(stack, workspace, decisis):
    code, out, _ = decisis("token", "--data", str(stack.folder), "--email", workspace.owner_email)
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


def test_bootstrap_names_a_wrong_address(deployed, decisis):
    code, _, err = decisis("bootstrap", "--stack", "prod", "--owner", "ada")
    assert (code, "owner_email: should be one email address" in err) == (1, True)


def test_bootstrap_without_aws_credentials_says_so(monkeypatch, decisis):
    def no_credentials(*_, **__):
        raise NoCredentialsError

    monkeypatch.setattr(bootstrap, "call", no_credentials)
    code, _, err = decisis("bootstrap", "--stack", "prod", "--owner", "ada@example.com")
    assert (code, "Unable to locate credentials" in err) == (1, True)
