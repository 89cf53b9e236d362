from typing import Annotated, Any

import typer
from botocore.exceptions import BotoCoreError

from decisis.aws.clients import Rejected, call
from decisis.core import codec
from decisis.core.refusals import Conflict, Refusal
from decisis_local.cli.terminal import print_json


def command(
    stack: Annotated[str, typer.Option(help="The name of the deployed CloudFormation stack.")],
    owner: Annotated[str, typer.Option(help="The email address of the workspace's first owner.")],
    name: Annotated[str, typer.Option(help="The workspace's name.")] = "Main",
    again: Annotated[
        bool, typer.Option("--again", help="Make another workspace and replace the master key.")
    ] = False,
    _as_json: Annotated[bool, typer.Option("--json", help="The answer is JSON either way.")] = False,
) -> None:
    """Make the first workspace and the keys of a deployed stack, with your AWS credentials."""
    try:
        made = _invoke(stack, {"name": name, "owner_email": owner, "replace_master_key": again})
    except (BotoCoreError, Rejected) as error:
        raise Refusal("aws_error", f"The stack {stack} cannot be set up: {error}") from None
    print_json(made)


def _invoke(stack: str, event: dict[str, Any]) -> dict[str, str]:
    """The stack's own function does the work, so the records are those of the deployed release."""
    [described] = call("cloudformation", "describe_stacks", StackName=stack)["Stacks"]
    outputs = {output["OutputKey"]: output["OutputValue"] for output in described.get("Outputs", [])}
    if "BootstrapFunction" not in outputs:
        raise Conflict("not_deployed", f"{stack} is not a Decisis stack that has finished deploying.")
    answer = call("lambda", "invoke", FunctionName=outputs["BootstrapFunction"], Payload=codec.encode(event))
    result = codec.decode_stored(answer["Payload"].read())
    if "FunctionError" not in answer:
        return {"url": outputs["Url"], **result}
    if result.get("errorType") == Conflict.__name__:
        raise Conflict("already_bootstrapped", f"{stack} has a master key. If it is lost, add --again.")
    raise Refusal("bootstrap_failed", result["errorMessage"])
