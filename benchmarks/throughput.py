"""Throughput of `decisis.load(...).decide(bytes)` against GoRules ZEN, from the same bytes in one run.

Run: python benchmarks/throughput.py
"""

import json
import random
import re
import sys
import time
from collections.abc import Callable
from typing import Any

import zen

import decisis

SUBJECTS = 20_000
ROUNDS = 7
TARGETS = {0.0: 2.0, 0.05: 1.5}
"""The least ratio to ZEN's `evaluate_batch`, by the share of cells that are null or missing."""

FIELDS = {
    "id": "text",
    "net": "number",
    "tax": "number",
    "gross": "number",
    "quantity": "number",
    "weight": "number",
    "country": "text",
    "currency": "text",
    "order": "text",
    "tier": "text",
    "approved": "boolean",
}

# Each card in Decisis, the same in ZEN, and the cells that it reads.
CARDS = {
    "limit": ("row.gross <= 4000", "gross <= 4000", ["gross"]),
    "adds_up": ("row.net + row.tax == row.gross", "net + tax == gross", ["net", "tax", "gross"]),
    "tax_rate": ("row.tax <= row.net * 0.2", "tax <= net * 0.2", ["tax", "net"]),
    "quantity": ("row.quantity > 0 && row.quantity <= 150", "quantity > 0 and quantity <= 150", ["quantity"]),
    "unit_weight": ("row.weight / row.quantity < 40", "weight / quantity < 40", ["weight", "quantity"]),
    "country": ("row.country in ['DE', 'FR', 'NL']", "country in ['DE', 'FR', 'NL']", ["country"]),
    "currency": ("row.currency != 'RUB'", "currency != 'RUB'", ["currency"]),
    "order": ("row.order.startsWith('PO-')", "startsWith(order, 'PO-')", ["order"]),
    "approval": ("row.approved || row.net < 1000", "approved or net < 1000", ["approved", "net"]),
    "tier": (
        "row.net <= (row.tier == 'A' ? 5000 : 2500)",
        "net <= (tier == 'A' ? 5000 : 2500)",
        ["net", "tier"],
    ),
}


def invoices(gaps: float) -> list[dict[str, Any]]:
    chance = random.Random(1)
    rows = []
    for number in range(SUBJECTS):
        net = chance.randrange(100, 500_000)
        tax = net * chance.choice([7, 19, 19, 21]) // 100
        row: dict[str, Any] = {
            "net": net / 100,
            "tax": tax / 100,
            "gross": (net + tax + (chance.random() < 0.03)) / 100,
            "quantity": chance.randrange(1, 170),
            "weight": chance.randrange(10, 30_000) / 10,
            "country": chance.choice(["DE", "DE", "FR", "NL", "US"]),
            "currency": chance.choice(["EUR"] * 8 + ["USD", "RUB"]),
            "order": f"{chance.choice(['PO'] * 9 + ['XX'])}-{chance.randrange(10**6)}",
            "tier": chance.choice("ABC"),
            "approved": chance.random() < 0.8,
        }
        for name in [name for name in row if chance.random() < gaps]:
            if chance.random() < 0.5:
                row[name] = None
            else:
                del row[name]
        rows.append({"id": f"INV-{number}", **row})
    return rows


def app() -> decisis.App:
    cards = [{"id": name, "require": ours} for name, (ours, _, _) in CARDS.items()]
    reads = [{"name": "invoices", "kind": "input", "fields": FIELDS}]
    subjects = {"from": "invoices", "group_by": "id"}
    return decisis.load({"contract": {"reads": reads}, "logic": {"subjects": subjects, "cards": cards}})


def zen_rules(guarded: bool) -> dict[str, str]:
    """ZEN fails a whole subject on arithmetic with a null, so with gaps each rule tests its cells first."""
    if not guarded:
        return {name: theirs for name, (_, theirs, _) in CARDS.items()}
    rules = {
        name: f"{' or '.join(f'{cell} == null' for cell in cells)} ? null : ({theirs})"
        for name, (_, theirs, cells) in CARDS.items()
    }
    settled = "approved == true or (net != null and net < 1000)"
    return rules | {"approval": f"{settled} ? true : (approved == null or net == null ? null : false)"}


def zen_batch(rules: dict[str, str]) -> Callable[[bytes], list[Any]]:
    expressions = [{"id": name, "key": name, "value": rule} for name, rule in rules.items()]
    graph = {
        "nodes": [
            {"id": "in", "name": "in", "type": "inputNode"},
            {
                "id": "cards",
                "name": "cards",
                "type": "expressionNode",
                "content": {"expressions": expressions},
            },
            {"id": "out", "name": "out", "type": "outputNode"},
        ],
        "edges": [
            {"id": "a", "sourceId": "in", "targetId": "cards"},
            {"id": "b", "sourceId": "cards", "targetId": "out"},
        ],
    }
    engine = zen.ZenEngine({"loader": {"type": "static", "content": {"cards": graph}}})

    def run(payload: bytes) -> list[Any]:
        rows = json.loads(payload)["invoices"]
        return list(engine.evaluate_batch([{"key": "cards", "context": row} for row in rows]))

    return run


def zen_fused(rules: dict[str, str]) -> Callable[[bytes], list[Any]]:
    """All rules over all subjects as one expression, with the JSON parsed inside ZEN."""
    each = [re.sub(rf"\b({'|'.join(FIELDS)})\b", r"#.\1", rule) for rule in rules.values()]
    expression = zen.compile_expression(f"map(invoices, [{', '.join(each)}])")
    return lambda payload: list(expression.evaluate(payload))


def check_agreement(ours: decisis.Decided, batch: list[Any], fused: list[Any]) -> None:
    truths = {"passed": True, "failed": False, "indeterminate": None}
    for verdict, one, other in zip(ours.verdicts, batch, fused, strict=True):
        expected = [truths[rule.outcome] for rule in verdict.rules]
        if [one["data"]["result"].get(name) for name in CARDS] != expected or other != expected:
            raise SystemExit(f"The engines disagree on {verdict.subject_key}: {expected}, {one}, {other}")


def microseconds(engines: list[Callable[[bytes], Any]], payload: bytes) -> list[float]:
    """Processor time for each subject: the best of several rounds, in which the engines take turns."""
    best = [float("inf")] * len(engines)
    for _ in range(ROUNDS):
        for position, engine in enumerate(engines):
            started = time.process_time()
            engine(payload)
            best[position] = min(best[position], time.process_time() - started)
    return [seconds * 1e6 / SUBJECTS for seconds in best]


def main() -> int:
    missed = False
    print(f"{SUBJECTS:,} subjects, {len(CARDS)} cards; µs a subject, and Decisis' throughput as a multiple")
    for gaps, target in TARGETS.items():
        payload = json.dumps({"invoices": invoices(gaps)}).encode()
        rules = zen_rules(guarded=gaps > 0)
        decide, batch, fused = app().decide, zen_batch(rules), zen_fused(rules)
        check_agreement(decide(payload), batch(payload), fused(payload))
        ours, theirs, by_hand = microseconds([decide, batch, fused], payload)
        missed |= theirs / ours < target
        print(
            f"{gaps:4.0%} gaps: Decisis {ours:.1f}; ZEN evaluate_batch {theirs:.1f} ({theirs / ours:.2f}x, "
            f"target {target}x); ZEN fused {by_hand:.1f} ({by_hand / ours:.2f}x)"
        )
    return int(missed)


if __name__ == "__main__":
    sys.exit(main())
