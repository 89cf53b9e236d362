"""Every boto3 call of this process goes to moto, one at a time, and none leaves the machine."""

import threading
from functools import cache
from typing import Any
from unittest.mock import patch
from urllib.parse import urlsplit

from botocore.awsrequest import AWSResponse
from botocore.httpsession import URLLib3Session
from moto.core.botocore_stubber import BotocoreStubber, MockRawResponse
from moto.core.common_models import BaseModel

from decisis_local.stack.template import REGION
from tests.harness.moto_stack.patches.parameters import get_parameter

lock = threading.RLock()
"""moto has no locks of its own. This one is held for one call, never for a handler's own work."""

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
    status, headers, body = answer or (404, {}, "moto has no such service.")
    return AWSResponse(request.url, status, headers, MockRawResponse(body))


def _ask_moto(request: Any) -> Any:
    with lock:
        return BotocoreStubber().process_request(request)


def _untracked(model: type, *_args: Any, **_kwargs: Any) -> object:
    return object.__new__(model)
