"""Backtests as tests ask for them, and what they should answer, worked out one run at a time."""

from collections import Counter, defaultdict
from decimal import Decimal

from decisis.core.compiler.logic import compile_content
from decisis.core.engine.decide import decide
from tests.harness.apps import ok


def started(app, **body):
    return f"/v1/backtests/{ok(app.post('/backtests', **body), 202)['id']}"


def backtest(stack, app, **body):
    """The completed backtest, with its `path`."""
    path = started(app, **body)
    stack.drain()
    found = ok(app.api.get(path))
    assert found["status"] == "completed", found
    return found | {"path": path}


def moves(result):
    """For each pair of decisions: its subjects, and the candidate's side of each sum."""
    return {
        (move["from"], move["to"]): (move["subjects"], *(each["to"] for each in move["sums"].values()))
        for move in result["moves"]
    }


def figures(result):
    """A result, in the shape that `one_by_one` gives."""
    return {
        "subjects": result["subjects"],
        "flipped": result["flipped"],
        "moves": {
            (segment["value"], move["from"], move["to"]): [
                move["subjects"],
                *move["sums"]["amount"].values(),
                move["labelled"],
                move["bad"],
            ]
            for segment in result["segments"]["zone"]
            for move in segment["moves"]
        },
        "cards": +Counter(
            {
                (end, rule["rule_id"], outcome): count
                for rule in result["rules"]
                for end in ("from", "to")
                for outcome, count in (rule[end] or {}).items()
            }
        ),
        "acts": +Counter({(end, name): each[end] for name, each in result["acts"].items() for end in each}),
        "held": +Counter(result["reviews"]),
    }


def one_by_one(baseline, candidate, episodes, *, latest, bad=None):
    """Decide each episode by itself, oldest first. Both sides have the outputs `amount` and `zone`."""
    pairs = {}
    for number, episode in enumerate(episodes):
        sides = [
            list(decide(compile_content(content), episode).subjects) for content in (baseline, candidate)
        ]
        for place, (old, new) in enumerate(zip(*sides, strict=True)):
            pairs[old.key if latest and not old.loose else (number, place)] = old, new
    found = {"subjects": len(pairs), "flipped": 0, "cards": Counter(), "acts": Counter(), "held": Counter()}
    totals = defaultdict(lambda: [0] * 6)
    for old, new in pairs.values():
        told = [
            (each.outcome, each.decision, each.auto, each.held, each.acts, each.outputs)
            for each in (old, new)
        ]
        found["flipped"] += told[0] != told[1]
        amounts = [each.outputs["amount"] for each in (old, new)]
        numbers = [each if type(each) in (int, Decimal) else None for each in amounts]
        label = None if old.loose else (bad or {}).get(old.key)
        own = [1, numbers[0] or 0, numbers[1] or 0, None in numbers, label is not None, label is True]
        move = old.outputs["zone"], old.decision, new.decision
        totals[move] = [so_far + more for so_far, more in zip(totals[move], own, strict=True)]
        for end, subject in (("from", old), ("to", new)):
            found["cards"].update((end, *each) for each in subject.rule_outcomes.items())
            found["acts"].update((end, name) for name in subject.acts)
            found["held"].update([end] * subject.held)
    return found | {"moves": dict(totals)}
