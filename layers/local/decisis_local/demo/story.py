"""The demo's steps. Each is made over HTTP when it is asked for."""

from collections.abc import Iterator
from dataclasses import dataclass
from importlib import resources
from typing import Any

from decisis.core.proof.verification import verify
from decisis.files.documents import read_document
from decisis_local.cli.remote import Remote
from decisis_local.demo import invoices

SLUG = "invoice-approval"
_WEEKS = 4
_NEW_LIMIT = 1200


@dataclass(frozen=True)
class Step:
    name: str
    says: str
    shown: Any


def steps(remote: Remote) -> Iterator[Step]:
    def on_app(method: str, *path: object, body: Any = None) -> Any:
        return remote.call(method, "apps", SLUG, *path, body=body)

    def run(lines: list[dict[str, Any]], **options: Any) -> Any:
        return on_app("POST", "runs", body={"input": {"lines": lines}, **options})

    manifest = read_document(resources.files(__package__).joinpath("app.yaml").read_bytes(), "app.yaml")
    prices = [{"item": item, "price": price} for item, price in invoices.PRICES.items()]
    remote.call("POST", "reference-data", body={"name": "agreed-prices", "data": prices})
    names = {name: manifest[name] for name in ("slug", "display_name", "description")}
    remote.call("POST", "apps", body=names | {"content": manifest})
    yield Step("draft", "Draft an app of three cards.", on_app("GET", "logic")["draft"])

    lines, cases = invoices.known_cases()
    trial = run(lines, dry_run=True)
    yield Step(
        "dry_run",
        "Try it on four invoices, with no effects.",
        remote.call("GET", "runs", trial["id"], "verdicts"),
    )

    on_app("PUT", "acceptance", body={"tolerance": 0, "cases": cases})
    yield Step(
        "acceptance", "Check that run against what should happen.", on_app("GET", "acceptance", "check")
    )

    on_app("POST", "versions", 1, "publish")
    on_app("POST", "enable")
    runs = [run(invoices.week(number)) for number in range(1, _WEEKS + 1)]
    yield Step(
        "runs", f"Publish it and decide {_WEEKS} weeks of invoices. Each run is frozen and sealed.", runs
    )

    remote.call(
        "PUT", "reference-data", "agreed-prices", body={"data": [*prices, {"item": "strapping", "price": 9}]}
    )
    replayed = on_app("POST", "replays", body={"versionSelector": "active", "window": {}})
    yield Step("replay", "Change the price list, then replay: history reads its own frozen copy.", replayed)

    limit, manifest["logic"]["params"]["limit"] = manifest["logic"]["params"]["limit"], _NEW_LIMIT
    on_app("PATCH", body={"content": manifest})
    diff = on_app("POST", "replay", "verdict-diff")
    yield Step("diff", f"Raise the limit from {limit} to {_NEW_LIMIT} in a draft. What would flip?", diff)

    started = on_app(
        "POST", "backtests", body={"sum": {"amount": "total"}, "by": {"supplier": "row.supplier"}}
    )
    backtest = remote.until_ended(("backtests", started["id"]), lambda progress: None)
    yield Step("backtest", "Backtest it over all history. How much money moves, and to whom?", backtest)

    proof = verify(remote.bundle(runs[0]["id"]), remote.call("GET", "signing-keys"))
    yield Step("proof", "Export the first run, and prove it offline.", proof.model_dump())


def load(remote: Remote) -> None:
    """Leave the demo's history in a workspace that does not have it yet."""
    if all(app["slug"] != SLUG for app in remote.call("GET", "apps")["apps"]):
        list(steps(remote))
