"""Throughput of `decisis.load(...).decide(bytes)` against GoRules ZEN, from the same bytes in one run."""

import json
import re
import sys
import time
from collections.abc import Callable
from typing import Any

import zen

import decisis
from benchmarks.figures import Figures
from benchmarks.invoices import FIELDS, content, invoices

SUBJECTS = 20_000
ROUNDS = 7
TARGETS = {0.0: 2.0, 0.05: 1.5}
"""The least ratio to ZEN's `evaluate_batch`, by the share of cells that are null or missing."""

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
    each = [_CELL.sub(r"#.\1", rule) for rule in rules.values()]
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
    figures = Figures()
    for gaps, target in TARGETS.items():
        payload = json.dumps({"invoices": invoices(SUBJECTS, gaps)}).encode()
        rules = zen_rules(guarded=gaps > 0)
        decide, batch, fused = decisis.load(content()).decide, zen_batch(rules), zen_fused(rules)
        check_agreement(decide(payload), batch(payload), fused(payload))
        ours, theirs, by_hand = microseconds([decide, batch, fused], payload)
        figures.note(f"{gaps:.0%} gaps, one of {SUBJECTS:,} subjects", ours, "µs")
        figures.at_least(f"{gaps:.0%} gaps, against ZEN's evaluate_batch", theirs / ours, "times", target)
        figures.note(f"{gaps:.0%} gaps, against ZEN with the rules fused", by_hand / ours, "times")
    return figures.exit_code


if __name__ == "__main__":
    sys.exit(main())
