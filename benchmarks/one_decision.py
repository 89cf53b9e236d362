"""One decision at a time against GoRules ZEN, from the same bytes in one run, with the results read."""

import json
import sys
from collections.abc import Callable
from typing import Any

import zen

import decisis
from benchmarks import invoices, throughput
from benchmarks.figures import Figures, best_seconds

DECISIONS = 1000
TABLE_ROWS = 20_000

RULES = {name: rule.replace("row.", "input.") for name, rule in invoices.CARDS.items()}
VENDORS = [{"id": f"INV-{number}", "ceiling": 500 + number % 4500} for number in range(TABLE_ROWS)]


def app_of(rules: dict[str, str], reads: list[dict[str, Any]]) -> decisis.App:
    cards = [{"id": name, "require": rule} for name, rule in rules.items()]
    return decisis.load({"contract": {"reads": reads}, "logic": {"params": {"limit": 4000}, "cards": cards}})


def each_of(decide: Callable[[bytes], Any], payloads: list[bytes]) -> Callable[[], None]:
    def work() -> None:
        for payload in payloads:
            decide(payload)

    return work


def main() -> int:
    rows = invoices.invoices(DECISIONS)
    payloads = [json.dumps(row).encode() for row in rows]
    plain = app_of(RULES, [])
    read = {"name": "vendors", "kind": "reference_table", "ref": "vendors", "key": "id"}
    tabled = app_of(RULES | {"limit": "input.gross <= vendors[input.id].ceiling"}, [read])
    tabled = tabled.with_reads(vendors=VENDORS)
    batch, batches = decisis.load(invoices.content()), [b'{"invoices": [%s]}' % each for each in payloads]

    graph = throughput.zen_graph(throughput.CARDS)
    engine = zen.ZenEngine({"loader": {"type": "static", "content": {"cards": graph}}})
    decision = engine.create_decision(json.dumps(graph))
    for row, payload, vendor in zip(rows, payloads, VENDORS, strict=False):
        ours, theirs = plain.decide(payload).columns(), engine.evaluate("cards", payload)["result"]
        looked_up = throughput.TRUTHS[tabled.decide(payload).columns()["rule:limit"][0]]
        truths = {name: throughput.TRUTHS[ours[f"rule:{name}"][0]] for name in RULES}
        if truths != theirs or looked_up != (row["gross"] <= vendor["ceiling"]):
            raise SystemExit(f"The engines disagree on {row}: {ours}, {theirs}")

    *own, by_decision, by_engine = best_seconds(
        each_of(lambda payload: plain.decide(payload).columns(), payloads),
        each_of(lambda payload: tabled.decide(payload).columns(), payloads),
        each_of(lambda payload: batch.decide(payload).columns(), batches),
        each_of(decision.evaluate, payloads),
        each_of(lambda payload: engine.evaluate("cards", payload), payloads),
    )
    figures = Figures()
    figures.note("ZEN's decision.evaluate", by_decision * 1e6 / DECISIONS, "µs")
    figures.note("ZEN's engine.evaluate, with a static loader", by_engine * 1e6 / DECISIONS, "µs")
    cases = ("One decision", f"With a table of {TABLE_ROWS:,} rows", "A batch of one subject")
    for case, seconds in zip(cases, own, strict=True):
        figures.note(case, seconds * 1e6 / DECISIONS, "µs")
        if case == cases[-1]:
            figures.note("  against decision.evaluate", by_decision / seconds, "times")
        else:
            figures.at_least("  against decision.evaluate", by_decision / seconds, "times", 1)
        figures.note("  against engine.evaluate", by_engine / seconds, "times")
    return figures.exit_code


if __name__ == "__main__":
    sys.exit(main())
