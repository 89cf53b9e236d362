"""`decisis bootstrap`."""

import os
from dataclasses import asdict
from typing import Annotated

import typer


def command(
    stack: Annotated[str, typer.Option(help="The name of the deployed CloudFormation stack.")],
    owner: Annotated[str, typer.Option(help="The email address of the workspace's first owner.")],
    name: Annotated[str, typer.Option(help="The workspace's name.")] = "Main",
    again: Annotated[
        bool, typer.Option("--again", help="Make another workspace and replace the master key.")
    ] = False,
) -> None:
    """Make the first workspace and the keys of a deployed stack, with your AWS credentials."""
    from botocore.exceptions import BotoCoreError

    from decisis.aws.clients import Rejected, call
    from decisis.core.refusals import Conflict, Refusal
    from decisis.features.access.bootstrap import bootstrap, is_bootstrapped
    from decisis_local.cli.terminal import print_json

    try:
        [described] = call("cloudformation", "describe_stacks", StackName=stack)["Stacks"]
        outputs = {output["OutputKey"]: output["OutputValue"] for output in described.get("Outputs", [])}
        if "Url" not in outputs:
            raise Conflict("not_deployed", f"{stack} is not a Decisis stack that has finished deploying.")
        table = call("cloudformation", "describe_stack_resource", StackName=stack, LogicalResourceId="Table")
        os.environ["DECISIS_TABLE"] = table["StackResourceDetail"]["PhysicalResourceId"]
        if is_bootstrapped() and not again:
            raise Conflict("already_bootstrapped", f"{stack} has a master key. If it is lost, add --again.")
        made = bootstrap(name, owner)
    except (BotoCoreError, Rejected) as error:
        raise Refusal("aws_error", f"The stack {stack} cannot be set up: {error}") from None
    print_json({"url": outputs["Url"], **asdict(made)})
