"""The gateway's own refusals, written from the template's gateway responses."""

import json
import re
from typing import Any

from werkzeug import Response

from decisis_local.stack.gateway.events import Visit

_VARIABLE = re.compile(r"\$(context\.\w+|method\.request\.header\.\w+)")


class GatewayRefusal(Exception):
    """`kind` is one of API Gateway's response types. `fields` replace those of its envelope."""

    def __init__(self, kind: str, **fields: str) -> None:
        super().__init__(kind)
        self.kind = kind
        self.fields = fields

    def response(self, responses: dict[str, Any], visit: Visit) -> Response:
        declared = responses[self.kind]
        values = {f"method.request.header.{name}": value for name, value in visit.viewer_facts().items()}
        values["context.requestId"] = visit.id
        body = _VARIABLE.sub(
            lambda found: values[found[1]], declared["ResponseTemplates"]["application/json"]
        )
        headers = {
            name: source.strip("'") if source.startswith("'") else values[source]
            for name, source in declared["ResponseParameters"]["Headers"].items()
            if source.startswith("'") or source in values
        }
        envelope = json.dumps(json.loads(body) | self.fields)
        return Response(envelope, declared["StatusCode"], headers, mimetype="application/json")
