import os
from unittest.mock import patch

import pytest

from decisis_local.stack.environment import export_defaults, isolate_from_aws


def test_the_users_aws_settings_are_put_aside():
    users = {"AWS_PROFILE": "production", "AWS_SESSION_TOKEN": "t", "AWS_ENDPOINT_URL": "https://aws.invalid"}
    with patch.dict(os.environ, users), patch("boto3.DEFAULT_SESSION"):
        isolate_from_aws("secret")
        assert not users.keys() & os.environ.keys()
        assert os.environ["AWS_SHARED_CREDENTIALS_FILE"] == os.devnull
        assert os.environ["AWS_EC2_METADATA_DISABLED"] == "true"


@pytest.mark.parametrize(
    ("shared", "given", "allowed"),
    [
        (False, None, "127.0.0.0/8,::1/128"),
        (True, None, ""),
        (True, "10.0.0.0/8", "10.0.0.0/8"),
        (False, "", ""),
    ],
)
def test_loopback_is_open_to_webhooks_only_on_a_server_that_nobody_else_reaches(shared, given, allowed):
    with patch.dict(os.environ, {} if given is None else {"DECISIS_ALLOWED_NETWORKS": given}, clear=True):
        export_defaults(shared=shared)
        assert os.environ["DECISIS_ALLOWED_NETWORKS"] == allowed
