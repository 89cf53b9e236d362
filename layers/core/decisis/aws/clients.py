"""One boto3 client a service, and one way to report that AWS did not answer."""

import re
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

import boto3
from botocore.config import Config
from botocore.exceptions import ClientError, ConnectionError, HTTPClientError, IncompleteReadError

from decisis.ports import unavailable

_CONFIG = Config(
    retries={"mode": "standard", "total_max_attempts": 3},
    connect_timeout=3,
    read_timeout=20,
    max_pool_connections=32,
)
_PASSING = re.compile("Throttl|ThroughputExceeded|LimitExceeded|SlowDown|TooMany|InProgress|RequestTimeout")
_lock = threading.Lock()  # A boto3 session is not safe to share while it makes a client.
_clients: dict[tuple[str, str | None], Any] = {}


class Rejected(Exception):
    """AWS understood the call and refused it."""

    def __init__(self, error: ClientError) -> None:
        super().__init__(str(error))
        self.code: str = error.response["Error"].get("Code", "")
        self.response: dict[str, Any] = error.response


def client(service: str, endpoint: str | None = None) -> Any:
    with _lock:
        if (service, endpoint) not in _clients:
            config = _CONFIG.merge(Config(signature_version="s3v4")) if service == "s3" else _CONFIG
            _clients[service, endpoint] = boto3.client(service, endpoint_url=endpoint, config=config)
        return _clients[service, endpoint]


def call(service: str, operation: str, **parameters: Any) -> Any:
    """Make one AWS call. Throttling and outages that outlast the SDK's retries become `Unavailable`."""
    with answering(service):
        return getattr(client(service), operation)(**parameters)


@contextmanager
def answering(service: str) -> Iterator[None]:
    """Also for reading a body, which comes after its call has returned."""
    try:
        yield
    except ClientError as error:
        rejected = Rejected(error)
        status = error.response.get("ResponseMetadata", {}).get("HTTPStatusCode", 400)
        if status >= 500 or _PASSING.search(rejected.code):
            raise unavailable(service) from error
        raise rejected from error
    except (ConnectionError, HTTPClientError, IncompleteReadError) as error:
        raise unavailable(service) from error
