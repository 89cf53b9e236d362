"""Post one signed message and say how it went. The reply's body is never kept."""

import time

from decisis.features.webhooks.deliveries import Result
from decisis.features.webhooks.subscriber import Message
from decisis.outbound.http import Answer, Unreachable, exchange

MAX_REPLY_BYTES = 1_000_000


def post(message: Message, seconds: float) -> Result:
    started = time.monotonic()
    headers = message.headers | {"Content-Type": "application/json"}
    try:
        answer = exchange(
            "POST",
            message.url,
            headers=headers,
            body=message.body,
            seconds=seconds,
            max_bytes=MAX_REPLY_BYTES,
        )
        result = Result(status_code=answer.status, error=_fault(answer))
    except Unreachable as failure:
        result = Result(error=failure.message)
    result.duration_ms = round((time.monotonic() - started) * 1000)
    return result


def _fault(answer: Answer) -> str | None:
    if 300 <= answer.status < 400:
        return f"The receiver answered {answer.status}. Redirects are not followed."
    if not 200 <= answer.status < 300:
        return f"The receiver answered {answer.status}."
    if answer.truncated:
        return f"The receiver's reply is past the limit of {MAX_REPLY_BYTES // 1_000_000} MB."
    return None
