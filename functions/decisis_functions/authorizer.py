"""The REQUEST authorizer: who is calling, and may they. It has no cache, so a revocation holds at once."""

from collections.abc import Mapping
from typing import Any

from decisis.core.refusals import Unauthenticated
from decisis.edge.admission import admit
from decisis.edge.directory import tier_of
from decisis.edge.http import Request
from decisis.features.access.authentication import authenticate


def handler(event: Mapping[str, Any], context: object) -> dict[str, Any]:
    request = Request.of_event(event)
    try:
        caller = authenticate(request.headers)
    except Unauthenticated:
        raise Exception("Unauthorized") from None  # The one message that API Gateway turns into a 401.
    path = event["resource"]
    admission = admit(caller, tier_of(request.method, path), path, request.path_parameters)
    # A Deny cannot carry the envelope's details, so the verdict travels on and `@route` enforces it.
    stage = "/".join(event["methodArn"].split("/")[:2])
    statement = {"Action": "execute-api:Invoke", "Effect": "Allow", "Resource": f"{stage}/*"}
    return {
        "principalId": caller.id,
        "policyDocument": {"Version": "2012-10-17", "Statement": [statement]},
        "context": admission.to_context(),
    }
