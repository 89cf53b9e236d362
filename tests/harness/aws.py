"""Sees every AWS call that a function makes, and holds it to the function's role."""

from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from contextvars import copy_context
from dataclasses import dataclass, field
from functools import partial
from unittest.mock import patch

from botocore.client import BaseClient
from botocore.exceptions import ClientError

from decisis_local.stack.functions import running
from tests.harness import roles

READS = ("Get", "BatchGet", "Head", "List", "Query", "Decrypt")
MAX_EVENTS_BYTES = 1024 * 1024
MAX_SORT_KEY_BYTES = 1024


@dataclass(frozen=True)
class AwsCall:
    function: str
    """The handler's module, without the package: `authorizer`, `runs.create`, `workers.relay`."""
    service: str
    operation: str
    """As AWS spells it: `PutItem`."""
    parameters: dict = field(repr=False, compare=False)

    @property
    def writes(self):
        return not self.operation.startswith(READS)


def aws_error(call, status, code, **fields):
    error = {"Error": {"Code": code, "Message": f"{code}, from the test harness"}}
    return ClientError({**error, "ResponseMetadata": {"HTTPStatusCode": status}, **fields}, call.operation)


class AwsWatch:
    def __init__(self, template):
        self._grants = {role: roles.grants(template, role) for role in template.of_type("AWS::IAM::Role")}
        self._interceptors = []
        self._denied = []

    @contextmanager
    def installed(self):
        make_call, submit = BaseClient._make_api_call, ThreadPoolExecutor.submit

        def watched_call(client, operation, parameters):
            proceed = partial(make_call, client, operation, parameters)
            return self._call(client.meta.service_model.service_name, operation, parameters, proceed)

        def submit_in_context(pool, work, /, *args, **kwargs):
            """A function's own threads act under its role too."""
            return submit(pool, copy_context().run, work, *args, **kwargs)

        with (
            patch.object(BaseClient, "_make_api_call", watched_call),
            patch.object(ThreadPoolExecutor, "submit", submit_in_context),
        ):
            yield self

    @contextmanager
    def intercepting(self, interceptor):
        """`interceptor(call, proceed)` returns the call's answer."""
        self._interceptors.append(interceptor)
        try:
            yield
        finally:
            self._interceptors.remove(interceptor)

    def take_denied(self):
        denied, self._denied = self._denied, []
        return denied

    def _call(self, service, operation, parameters, proceed):
        function = running.get()
        if function is None:
            return proceed()
        module = function.handler.removeprefix("decisis_functions.").removesuffix(".handler")
        call = AwsCall(module, service, operation, parameters)
        for action, resource in roles.needs(service, operation, parameters):
            if not roles.allows(self._grants[function.role], action, resource):
                self._denied.append(f"{module} ({function.role}): {action} on {resource}")
                raise aws_error(call, 403, "AccessDeniedException")
        if _past_a_limit(operation, parameters):
            raise aws_error(call, 400, "ValidationException")
        for interceptor in list(self._interceptors):
            proceed = partial(interceptor, call, proceed)
        return proceed()


def _past_a_limit(operation, parameters):
    """What AWS refuses and moto lets pass."""
    if operation == "PutEvents":
        return _events_bytes(parameters["Entries"]) > MAX_EVENTS_BYTES
    if operation == "Query" and "BETWEEN" in parameters["KeyConditionExpression"]:
        values = parameters["ExpressionAttributeValues"]
        low, high = (values[bound]["S"].encode() for bound in (":low", ":high"))
        return low > high or max(len(low), len(high)) > MAX_SORT_KEY_BYTES
    return False


def _events_bytes(entries):
    return sum(len(entry[part].encode()) for entry in entries for part in ("Source", "DetailType", "Detail"))
