"""Throughput against GoRules ZEN, from the same bytes in one run, with every subject's results read."""

import json
import re
import sys
from collections.abc import Callable
from typing import Any

import zen

import decisis
from benchmarks.figures import Figures, best_seconds
from benchmarks.invoices import FIELDS, content, invoices

SUBJECTS = 20_000
TRUTHS = {"passed": True, "failed": False, "indeterminate": None}
TARGETS = {0.0: 1.5, 0.05: 1.0}
"""The least ratio to ZEN with its rules fused, by the share of cells that are null or missing."""

# The cards in ZEN's language.
CARDS = {
    "limit": "gross <= 4000",
    "adds_up": "net + tax == gross",
    "tax_rate": "tax <= net * 0.2",
    "quantity": "quantity > 0 and quantity <= 150",
    "unit_weight": "weight / quantity < 40",
    "country": "country in ['DE', 'FR', 'NL']",
    "currency": "currency != 'RUB'",
    "order": "startsWith(order, 'PO-')",
    "approval": "approved or net < 1000",
    "tier": "net <= (tier == 'A' ? 5000 : 2500)",
}
_CELL = re.compile(rf"\b({'|'.join(FIELDS)})\b")


def zen_rules(guarded: bool) -> dict[str, str]:
    """ZEN fails a whole subject on arithmetic with a null, so with gaps each rule tests its cells first."""
    if not guarded:
        return CARDS
    rules = {}
    for name, rule in CARDS.items():
        tests = (f"{cell} == null" for cell in dict.fromkeys(_CELL.findall(rule)))
        rules[name] = f"{' or '.join(tests)} ? null : ({rule})"
    settled = "approved == true or (net != null and net < 1000)"
    return rules | {"approval": f"{settled} ? true : (approved == null or net == null ? null : false)"}


def zen_graph(rules: dict[str, str]) -> dict[str, Any]:
    expressions = [{"id": name, "key": name, "value": rule} for name, rule in rules.items()]
    return {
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


def zen_batch(rules: dict[str, str]) -> Callable[[bytes], list[Any]]:
    engine = zen.ZenEngine({"loader": {"type": "static", "content": {"cards": zen_graph(rules)}}})

    def run(payload: bytes) -> list[Any]:
        rows = json.loads(payload)["invoices"]
        return list(engine.evaluate_batch([{"key": "cards", "context": row} for row in rows]))

    return run


def zen_fused(rules: dict[str, str]) -> Callable[[bytes], list[Any]]:
    """All rules over all subjects as one expression, with the JSON parsed inside ZEN."""
    each = [_CELL.sub(r"#.\1", rule) for rule in rules.values()]
    expression = zen.compile_expression(f"map(invoices, [{', '.join(each)}])")
    return lambda payload: list(expression.evaluate(payload))


def check_agreement(ours: dict[str, list[Any]], batch: list[Any], fused: list[Any]) -> None:
    for subject, (one, other) in enumerate(zip(batch, fused, strict=True)):
        expected = [TRUTHS[ours[f"rule:{name}"][subject]] for name in CARDS]
        if [one["data"]["result"].get(name) for name in CARDS] != expected or other != expected:
            raise SystemExit(f"The engines disagree on subject {subject}: {expected}, {one}, {other}")


def measure(figures: Figures, gaps: float) -> None:
    payload = json.dumps({"invoices": invoices(SUBJECTS, gaps)}).encode()
    rules = zen_rules(guarded=gaps > 0)
    app, batch, fused = decisis.load(content()), zen_batch(rules), zen_fused(rules)
    check_agreement(app.decide(payload).columns(), batch(payload), fused(payload))
    ours, by_verdict, theirs, by_hand = best_seconds(
        lambda: app.decide(payload).columns(),
        lambda: [verdict.decision for verdict in app.decide(payload).verdicts],
        lambda: batch(payload),
        lambda: fused(payload),
    )
    lead = f"{gaps:.0%} gaps,"
    figures.note(f"{lead} one of {SUBJECTS:,} subjects", ours * 1e6 / SUBJECTS, "µs")
    figures.note(f"{lead} the same, read verdict by verdict", by_verdict * 1e6 / SUBJECTS, "µs")
    figures.note(f"{lead} against ZEN's evaluate_batch", theirs / ours, "times")
    figures.at_least(f"{lead} against ZEN with the rules fused", by_hand / ours, "times", TARGETS[gaps])


def main() -> int:
    figures = Figures()
    for gaps in TARGETS:
        measure(figures, gaps)
    return figures.exit_code


if __name__ == "__main__":
    sys.exit(main())
