import os
from unittest.mock import patch

from decisis_local.stack.environment import export_settings, isolate_from_aws


def test_the_users_aws_settings_are_put_aside():
    users = {"AWS_PROFILE": "production", "AWS_SESSION_TOKEN": "t", "AWS_ENDPOINT_URL": "https://aws.invalid"}
    with patch.dict(os.environ, users), patch("boto3.DEFAULT_SESSION"):
        isolate_from_aws("secret")
        assert not users.keys() & os.environ.keys()
        assert os.environ["AWS_SHARED_CREDENTIALS_FILE"] == os.devnull
        assert os.environ["AWS_EC2_METADATA_DISABLED"] == "true"


def test_the_environment_sets_parameters_but_not_resources(stack):
    with patch.dict(os.environ, {"DECISIS_RETRY_SECONDS": "1,2", "DECISIS_TABLE": "production"}, clear=True):
        export_settings(stack.local.template, "http://127.0.0.1:1/transfers")
        assert os.environ["DECISIS_RETRY_SECONDS"] == "1,2"
        assert os.environ["DECISIS_TABLE"] == "decisis-table"
        assert os.environ["DECISIS_ALLOWED_NETWORKS"] == "127.0.0.0/8,::1/128"
