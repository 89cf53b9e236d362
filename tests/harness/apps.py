"""Small apps, and the steps that most API tests take with them."""

import json
import uuid
from concurrent.futures import ThreadPoolExecutor
from copy import deepcopy
from decimal import Decimal
from threading import Barrier

LOADS = {
    "contract": {
        "reads": [{"name": "loads", "kind": "input", "fields": {"id": "text", "quantity": "number"}}],
        "acts": [{"name": "bill", "outcome": "passed"}],
    },
    "logic": {
        "subjects": {"from": "loads", "group_by": "id"},
        "params": {"limit": 100},
        "cards": [
            {
                "id": "quantity-tolerance",
                "sentence": "Hold any load above the limit.",
                "require": "row.quantity <= params.limit",
            }
        ],
        "outputs": {"quantity": "row.quantity"},
    },
}

CLAIM = {
    "contract": {"acts": [{"name": "refund", "outcome": "passed"}]},
    "logic": {
        "params": {"limit": 100},
        "cards": [
            {
                "id": "small",
                "sentence": "Hold any claim above the limit.",
                "require": "input.amount <= params.limit",
                "code": "TOO_HIGH",
            }
        ],
        "outputs": {"amount": "input.amount"},
    },
}

INVOICES = {
    "contract": {
        "reads": [
            {
                "name": "lines",
                "kind": "input",
                "fields": {
                    "InvoiceNo": "text",
                    "Quantity": "number",
                    "UnitPrice": "number",
                    "CustomerID": "text",
                },
            }
        ],
        "acts": [{"name": "pay", "outcome": "passed"}],
    },
    "logic": {
        "subjects": {"from": "lines", "group_by": "InvoiceNo"},
        "params": {"limit": 500},
        "let": {"total": "sum(rows.map(r, r.Quantity * r.UnitPrice))"},
        "cards": [
            {
                "id": "invoice-limit",
                "sentence": "The total is in bounds.",
                "require": "total <= params.limit",
            },
            {"id": "no-returns", "sentence": "Nothing came back.", "require": "rows.all(r, r.Quantity > 0)"},
            {
                "id": "good-standing",
                "sentence": "The buyer is not blocked.",
                "require": "row.CustomerID != '17850.0'",
            },
        ],
        "outputs": {"total": "total"},
    },
}


def varied(content, *, limit=None, cards=None, acts=None, **keys):
    content = deepcopy(content) | keys
    if limit is not None:
        content["logic"]["params"]["limit"] = limit
    if cards is not None:
        content["logic"]["cards"] = cards
    if acts is not None:
        content["contract"]["acts"] = acts
    return content


def loads(**quantities):
    return {"loads": [{"id": key, "quantity": quantity} for key, quantity in quantities.items()]}


def ok(answer, status=200):
    """The body of an answer with this status, with exact numbers."""
    assert answer.status_code == status, f"{answer.request.method} {answer.url.path}: {answer.text[:2000]}"
    return json.loads(answer.content, parse_float=Decimal)


def refused(answer, status, reason=None):
    body = ok(answer, status)
    assert reason in (None, body["reason"]), body
    return body


def together(count, act):
    """`act(n)` for each n, started at one moment."""
    barrier = Barrier(count)

    def after_barrier(n):
        barrier.wait()
        return act(n)

    with ThreadPoolExecutor(count) as pool:
        return list(pool.map(after_barrier, range(count)))


class TestApp:
    __test__ = False

    def __init__(self, api, content=None, slug=None, **body):
        self.api, self.slug = api, slug or f"app-{uuid.uuid4().hex[:8]}"
        body = {
            "slug": self.slug,
            "display_name": "An app",
            **({"content": content} if content else {}),
            **body,
        }
        self.id = ok(api.post("/v1/apps", json=body), 201)["id"]
        self.path = f"/v1/apps/{self.id}"

    @classmethod
    def live(cls, api, content, slug=None):
        app = cls(api, content, slug)
        ok(app.post("/versions/1/publish"))
        ok(app.post("/enable"))
        return app

    def get(self, path="", **params):
        return self.api.get(self.path + path, params=params)

    def post(self, path, **body):
        return self.api.post(self.path + path, json=body)

    def draft(self, content):
        return ok(self.api.patch(self.path, json={"content": content}))

    def publish(self, content):
        return ok(self.post(f"/versions/{self.draft(content)['version']}/publish"))

    def run(self, input=None, status=201, **options):
        return ok(self.post("/runs", input=input or {}, **options), status)

    def run_file(self, data, media_type="text/csv", **params):
        return self.api.post(
            f"{self.path}/runs", content=data, headers={"content-type": media_type}, params=params
        )

    def expect(self, *cases, tolerance=0):
        return self.api.put(f"{self.path}/acceptance", json={"tolerance": tolerance, "cases": list(cases)})

    def subjects(self):
        return {each["subject_key"]: each for each in ok(self.get("/subjects", limit=200))["data"]}

    def reviews(self, status="open"):
        return ok(self.get("/reviews", status=status, limit=200))["reviews"]


def bus_events(aws_calls, event_type):
    """The data of each distinct event of this type that was put on the bus."""
    entries = [e for call in aws_calls if call.operation == "PutEvents" for e in call.parameters["Entries"]]
    details = [json.loads(e["Detail"], parse_float=Decimal) for e in entries if e["DetailType"] == event_type]
    return list({detail["event_id"]: detail["data"] for detail in details}.values())
