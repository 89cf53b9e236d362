"""The environment that the functions get, and one in which no real account can be found."""

import os

import boto3

from decisis_local.stack.template import REGION

ACCESS_KEY_ID = "decisis-local"


def isolate_from_aws(secret_key: str = "not-a-secret") -> None:
    """Put dummy credentials in the place of the user's profiles, roles and endpoints."""
    for name in [name for name in os.environ if name.startswith(("AWS_", "MOTO_"))]:
        del os.environ[name]
    os.environ.update(
        AWS_ACCESS_KEY_ID=ACCESS_KEY_ID,
        AWS_SECRET_ACCESS_KEY=secret_key,
        AWS_CONFIG_FILE=os.devnull,
        AWS_SHARED_CREDENTIALS_FILE=os.devnull,
        AWS_EC2_METADATA_DISABLED="true",
        AWS_DEFAULT_REGION=REGION,
        AWS_REGION=REGION,
    )
    boto3.DEFAULT_SESSION = None


def export_defaults(*, shared: bool) -> None:
    """On a server that others use, their webhooks must not reach what listens on its own machine."""
    os.environ.setdefault("DECISIS_ALLOWED_NETWORKS", "" if shared else "127.0.0.0/8,::1/128")
    os.environ.setdefault("POWERTOOLS_LOG_LEVEL", "WARNING")
