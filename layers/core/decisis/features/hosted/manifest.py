"""Fetching a manifest, and what a hosted one must meet beyond being valid content."""

from collections.abc import Iterator

from decisis.core.compiler.logic import Logic
from decisis.core.content.models import Content
from decisis.core.refusals import Invalid
from decisis.core.shapes import Problem, invalid, suggestion
from decisis.features.lifecycle.drafts import Names, read_manifest
from decisis.features.webhooks.subscriber import WEBHOOK_EVENTS
from decisis.files.documents import read_document
from decisis.outbound.guard import NotAllowed, check_url
from decisis.outbound.http import Unreachable, exchange

FETCH_SECONDS = 10
MAX_MANIFEST_BYTES = 512 * 1024
MAX_SLOTS = 50
MAX_ORIGINS = 20


def fetch_manifest(url: str) -> tuple[Names, Logic]:
    """Whatever is wrong with the host or with its document is `Invalid` or `TooLarge`."""
    names, logic = read_manifest(read_document(_download(url), "manifest"))
    content = logic.content
    if problems := [*_slots(content), *_subscriptions(content), *_origins(content)]:
        raise invalid("invalid_content", problems)
    if content.subscriptions_endpoint:
        check_url(content.subscriptions_endpoint, "subscriptions_endpoint")
    return names, logic


def _download(url: str) -> bytes:
    accept = {"Accept": "application/json, application/yaml, */*"}
    try:
        answer = exchange("GET", url, headers=accept, seconds=FETCH_SECONDS, max_bytes=MAX_MANIFEST_BYTES)
    except Unreachable as failure:
        reason = "address_not_allowed" if isinstance(failure, NotAllowed) else "manifest_unreachable"
        raise Invalid(reason, f"manifest_url: {failure.message}") from None
    if answer.status != 200:
        hint = " Redirects are not followed." if 300 <= answer.status < 400 else ""
        raise Invalid("manifest_unreachable", f"manifest_url: the host answered {answer.status}.{hint}")
    if answer.truncated:
        message = f"manifest_url: the document is past the limit of {MAX_MANIFEST_BYTES // 1024} KB."
        raise Invalid("manifest_too_large", message)
    return answer.body


def _slots(content: Content) -> Iterator[Problem]:
    kinds = {each.slot: each.kind for each in content.requires}
    if len(kinds) > MAX_SLOTS:
        yield Problem("requires", f"has more than the limit of {MAX_SLOTS} slots.")
    for position, read in enumerate(content.contract.reads):
        path = f"contract.reads[{position}]"
        if read.ref is None:
            continue
        if read.ref not in kinds:
            hint = suggestion(read.ref, list(kinds))
            message = f"a hosted app reads only through slots, and '{read.ref}' is not in requires.{hint}"
            yield Problem(f"{path}.ref", message)
        elif read.kind != kinds[read.ref]:
            yield Problem(f"{path}.kind", f"the slot '{read.ref}' is of kind {kinds[read.ref]}.")


_EVENTS_OF_AN_APP = [name for name in WEBHOOK_EVENTS if name.startswith("app.")]


def _subscriptions(content: Content) -> Iterator[Problem]:
    for position, event in enumerate(content.subscriptions):
        if event not in _EVENTS_OF_AN_APP:
            message = (
                f"'{event}' is no event that can be subscribed to.{suggestion(event, _EVENTS_OF_AN_APP)}"
            )
            yield Problem(f"subscriptions[{position}]", message)
    if content.subscriptions and not content.subscriptions_endpoint:
        yield Problem("subscriptions_endpoint", "is needed where there are subscriptions.")


def _origins(content: Content) -> Iterator[Problem]:
    if len(content.allowed_origins) > MAX_ORIGINS:
        yield Problem("allowed_origins", f"has more than the limit of {MAX_ORIGINS} origins.")
    for position, origin in enumerate(content.allowed_origins):
        host = origin.partition("://")[2].removesuffix("/")
        if not host or not host.isascii() or not set(host).isdisjoint("/\\?#@*"):
            message = "should be one origin with no path or wildcard, like https://app.example.com."
            yield Problem(f"allowed_origins[{position}]", message)
