"""A model on Amazon Bedrock, through Converse."""

import re
from functools import lru_cache
from typing import Any

import boto3
from botocore.config import Config
from botocore.exceptions import BotoCoreError, ClientError, ConnectionError, HTTPClientError

MAX_TOKENS = 4096

_DENIED = re.compile(r"perform: (?P<action>\S+) on resource: arn:(?:[^:\s]*:){4}(?P<resource>\S+)")


class NoAnswer(Exception):
    def __init__(self, message: str, passing: bool) -> None:
        super().__init__(message)
        self.passing = passing
        """Whether asking again may help."""


@lru_cache(maxsize=4)
def client(seconds: int) -> Any:
    """Apart from the other clients: the caller owns the retries, and the wait is what it has left."""
    config = Config(retries={"total_max_attempts": 1}, connect_timeout=min(3, seconds), read_timeout=seconds)
    return boto3.Session().client("bedrock-runtime", config=config)


def converse(model_id: str, system: str, text: str, seconds: int) -> str:
    try:
        answer = client(seconds).converse(
            modelId=model_id,
            system=[{"text": system}],
            messages=[{"role": "user", "content": [{"text": text}]}],
            inferenceConfig={"maxTokens": MAX_TOKENS},
        )
    except ClientError as error:
        status = error.response["ResponseMetadata"]["HTTPStatusCode"]
        code = error.response["Error"].get("Code")
        advice = _what_is_missing(error.response["Error"].get("Message", ""))
        raise NoAnswer(
            f"Bedrock answered {code}.{advice}", status >= 500 or status in (408, 424, 429)
        ) from error
    except BotoCoreError as error:
        passing = isinstance(error, ConnectionError | HTTPClientError)
        raise NoAnswer(f"Bedrock could not be asked ({type(error).__name__}).", passing) from error
    blocks = answer["output"].get("message", {}).get("content", [])
    return "".join(block.get("text", "") for block in blocks)


def _what_is_missing(message: str) -> str:
    """Bedrock's own message names the account and the role, which callers should not see."""
    if "marketplace" in message.lower():
        return (
            " The model needs an AWS Marketplace subscription: call it once as someone who has"
            " aws-marketplace:Subscribe and aws-marketplace:ViewSubscriptions."
        )
    if denied := _DENIED.search(message):
        return f" The function's role is not allowed {denied['action']} on {denied['resource']}."
    if "inference profile" in message:
        return " Set the model to the id of an inference profile that holds it."
    if "have access to the model" in message:
        return " The account has no access to this model in this region."
    return ""
