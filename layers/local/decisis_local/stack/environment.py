"""The environment that the functions get, and one in which no real account can be found."""

import os

import boto3

from decisis_local.stack.template import REGION, Template

ACCESS_KEY_ID = "decisis-local"
_LOCAL_DEFAULTS = {
    "DECISIS_ALLOWED_NETWORKS": "127.0.0.0/8,::1/128",
    "POWERTOOLS_LOG_LEVEL": "WARNING",
}


def isolate_from_aws(secret_key: str) -> None:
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


def export_settings(template: Template, transfer_endpoint: str) -> None:
    """Set the template's variables. Those that are stack parameters yield to the user's environment."""
    for name, value in _LOCAL_DEFAULTS.items():
        os.environ.setdefault(name, value)
    parameters = [{"Ref": name} for name in template.document["Parameters"]]
    for name, value in template.document["Globals"]["Function"]["Environment"]["Variables"].items():
        if value not in parameters or name not in os.environ:
            os.environ[name] = str(template.resolve(value))
    os.environ["DECISIS_TRANSFER_ENDPOINT"] = transfer_endpoint
