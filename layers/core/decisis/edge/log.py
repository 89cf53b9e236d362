"""The structured log. Bodies, headers and credentials never go into it."""

from functools import cache

from aws_lambda_powertools import Logger


@cache
def logger() -> Logger:
    return Logger(service="decisis")
