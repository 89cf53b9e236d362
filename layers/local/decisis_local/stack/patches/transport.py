"""Every boto3 call of this process goes to moto, one at a time, and none leaves the machine."""

import threading
from contextvars import ContextVar
from functools import cache
from typing import Any
from unittest.mock import patch
from urllib.parse import urlsplit

from botocore.awsrequest import AWSResponse
from botocore.httpsession import URLLib3Session
from moto.core.botocore_stubber import BotocoreStubber, MockRawResponse
from moto.core.common_models import BaseModel

from decisis_local.stack import right_of_way
from decisis_local.stack.patches.parameters import get_parameter
from decisis_local.stack.template import REGION

lock = threading.RLock()
"""moto has no locks of its own. This one is held for one call, never for a handler's own work."""

request_in_hand: ContextVar[Any] = ContextVar("request_in_hand")

_send_over_network = URLLib3Session.send


@cache
def install() -> None:
    # Below the client, so that it also holds for clients that were made earlier.
    patch.object(URLLib3Session, "send", _send).start()
    # moto lists every model that it ever made, down to each copy of an item that a query returns.
    patch.object(BaseModel, "__new__", staticmethod(_untracked)).start()


def _send(session: URLLib3Session, request: Any) -> Any:
    host = urlsplit(request.url).hostname
    if host == "127.0.0.1":
        return _send_over_network(session, request)
    answer = get_parameter(request) if host == f"ssm.{REGION}.amazonaws.com" else _ask_moto(request)
    status, headers, body = answer or (404, {}, "The local stack has no such service.")
    return AWSResponse(request.url, status, headers, MockRawResponse(body))


def _ask_moto(request: Any) -> Any:
    right_of_way.give()
    token = request_in_hand.set(request)
    try:
        with lock:
            return BotocoreStubber().process_request(request)
    finally:
        request_in_hand.reset(token)


def _untracked(model: type, *_args: Any, **_kwargs: Any) -> object:
    return object.__new__(model)
