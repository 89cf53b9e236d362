"""Decision tables against GoRules ZEN, on the same table and subjects, and how long their checks take."""

import json
import random
import sys
import time
from collections.abc import Iterator
from itertools import count
from typing import Any

import zen

import decisis
from benchmarks.figures import Figures, best_seconds, seconds
from decisis.core.compiler.logic import compile_content

SUBJECTS = 2000
TARGETS = {10: 1.0, 1000: 1.0, 10_000: 5.0}
ZONES = "ABCDE"
_edits = count()

Box = list[tuple[int, int]]


def rate_card(rows: int) -> list[list[str]]:
    """For each lane, five zones and two bands of weight. The cells read the same in both languages."""
    cells = [
        [f"'L{lane}'", f"'{zone}'", band]
        for lane in range(rows // 10)
        for zone in ZONES
        for band in ("< 500", ">= 500")
    ]
    return [[*each, str(number)] for number, each in enumerate(cells)]


def ladder(rows: int) -> list[list[str]]:
    """As many bands of weight as rows."""
    return [
        ["", "", f"[{band * 1000 / rows}..{(band + 1) * 1000 / rows})", str(band)] for band in range(rows)
    ]


def content(rows: list[list[str]], names: list[str], hit: str, batch: bool = True) -> dict[str, Any]:
    inputs = [{"name": name, "value": f"{'row' if batch else 'input'}.{name}"} for name in names]
    table = {"hit": hit, "inputs": inputs, "outputs": ["rate"], "rows": rows}
    logic = {"tables": {"rate": table}, "outputs": {"rate": "rate"}}
    if not batch:
        return {"logic": logic}
    subjects = {"subjects": {"from": "loads", "group_by": "id"}}
    return {"contract": {"reads": [{"name": "loads", "kind": "input"}]}, "logic": logic | subjects}


def zen_graph(rows: list[list[str]], names: list[str]) -> dict[str, Any]:
    columns = [{"id": name, "name": name, "field": name} for name in (*names, "rate")]
    rules = [{"_id": str(at), **dict(zip((*names, "rate"), row, strict=True))} for at, row in enumerate(rows)]
    table = {"hitPolicy": "first", "inputs": columns[:-1], "outputs": columns[-1:], "rules": rules}
    nodes = [
        {"id": "in", "name": "in", "type": "inputNode"},
        {"id": "t", "name": "t", "type": "decisionTableNode", "content": table},
    ]
    return {"nodes": nodes, "edges": [{"id": "e", "sourceId": "in", "targetId": "t"}]}


def measure(figures: Figures, shape: str, rows: list[list[str]]) -> None:
    chance, names = random.Random(1), ["lane", "zone", "weight"]
    loads = [
        {
            "id": str(at),
            "lane": f"L{chance.randrange(len(rows) // 10)}",
            "zone": chance.choice(ZONES),
            "weight": chance.randrange(100_000) / 100,
        }
        for at in range(SUBJECTS)
    ]
    payload, singles = (
        json.dumps({"loads": loads}).encode(),
        [json.dumps(each).encode() for each in loads[:200]],
    )
    app, single = (decisis.load(content(rows, names, "first", batch)) for batch in (True, False))
    engine = zen.ZenEngine({"loader": {"type": "static", "content": {"t": zen_graph(rows, names)}}})

    def ours() -> list[Any]:
        return app.decide(payload).columns()["output:rate"]

    def theirs() -> list[Any]:
        requests: list[Any] = [{"key": "t", "context": each} for each in json.loads(payload)["loads"]]
        return [each["data"]["result"]["rate"] for each in engine.evaluate_batch(requests)]

    if ours() != theirs():
        raise SystemExit(f"The engines disagree on the {shape} of {len(rows)} rows.")
    here, there, one_here, one_there = best_seconds(
        ours,
        theirs,
        lambda: [single.decide(each).columns()["output:rate"] for each in singles],
        lambda: [engine.evaluate("t", each)["result"] for each in singles],
        rounds=3,
    )
    lead = f"{shape}, {len(rows):,} rows,"
    figures.note(f"{lead} one of {SUBJECTS:,} subjects", here * 1e6 / SUBJECTS, "µs")
    figures.at_least(f"{lead} against evaluate_batch", there / here, "times", TARGETS[len(rows)])
    figures.note(f"{lead} one decision against evaluate", one_there / one_here, "times")


def cut_up(chance: random.Random, box: Box, pieces: int) -> Iterator[Box]:
    """Boxes that fill this one, with cuts that do not line up."""
    if pieces == 1:
        yield box
        return
    at = max(range(len(box)), key=lambda side: (box[side][1] - box[side][0]) * chance.random())
    (low, high), share = box[at], chance.randint(1, pieces - 1)
    cut = low + max((high - low) * share // pieces, 1)
    yield from cut_up(chance, [*box[:at], (low, cut), *box[at + 1 :]], share)
    yield from cut_up(chance, [*box[:at], (cut, high), *box[at + 1 :]], pieces - share)


def measure_checks(figures: Figures, shape: str, boxes: list[Box], hit: str) -> None:
    def cell(low: int, high: int) -> str:
        return {(True, True): "-", (True, False): f"< {high}", (False, True): f">= {low}"}.get(
            (low <= 0, high >= 10**6), f"[{low}..{high})"
        )

    rows = [[*(cell(*side) for side in box), str(next(_edits))] for box in boxes]
    warnings: list[str] = []
    taken = seconds(
        lambda: warnings.extend(compile_content(content(rows, list("abcde"), hit)).warnings),
        time.process_time,
    )
    cut_short = ", cut short" if any("too intricate" in each for each in warnings) else ""
    figures.at_most(f"checking 1,000 rows, {shape}{cut_short}", taken, "s", 2)


def main() -> int:
    figures, chance = Figures(), random.Random(1)
    for rows in TARGETS:
        measure(figures, "rate card", rate_card(rows))
        measure(figures, "ladder", ladder(rows))
    tiles = list(cut_up(chance, [(0, 10**6)] * 5, 1001))
    ends = [[sorted(chance.sample(range(-300_000, 1_300_000), 2)) for _ in range(5)] for _ in range(1000)]
    overlapping = [[(low, high) for low, high in box] for box in ends]
    measure_checks(figures, "tiles with one gap", tiles[:500] + tiles[501:], "unique")
    measure_checks(figures, "overlapping, unique", overlapping, "unique")
    measure_checks(figures, "overlapping, first", overlapping, "first")
    return figures.exit_code


if __name__ == "__main__":
    sys.exit(main())
