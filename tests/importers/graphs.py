"""Builds GoRules graphs, and runs one both there and here."""

import json
from decimal import Decimal

import zen

import decisis
from decisis.core.unknown import Unknown
from decisis.importers.models import import_model

OUTPUT = ("outputNode", None)


def expressions(pairs, **keys):
    listed = [{"id": key, "key": key, "value": value} for key, value in dict(pairs).items()]
    return "expressionNode", {"expressions": listed, **keys}


def table(inputs, outputs, rows, hit="first", **keys):
    columns = [{"id": f"c{at}", "name": "", "field": field} for at, field in enumerate([*inputs, *outputs])]
    rules = [{f"c{at}": cell for at, cell in enumerate(row)} for row in rows]
    sides = {"inputs": columns[: len(inputs)], "outputs": columns[len(inputs) :]}
    return "decisionTableNode", {"hitPolicy": hit, **sides, "rules": rules, **keys}


def switch(conditions, hit="first"):
    statements = [{"id": f"s{at}", "condition": each} for at, each in enumerate(conditions)]
    return "switchNode", {"hitPolicy": hit, "statements": statements}


def graph(*nodes, edges=None, schema=None):
    """Node 0 is the input. An edge is two nodes and, from a switch, a statement. Without any, a chain."""
    nodes = [("inputNode", {"schema": json.dumps(schema) if schema else ""}), *nodes]
    return {
        "nodes": [
            {"id": f"n{at}", "name": f"N{at}", "type": kind, **({"content": content} if content else {})}
            for at, (kind, content) in enumerate(nodes)
        ],
        "edges": [
            {"id": f"e{at}", "sourceId": f"n{source}", "targetId": f"n{target}"}
            | ({"sourceHandle": f"s{handle[0]}"} if handle else {})
            for at, (source, target, *handle) in enumerate(
                edges or [(at, at + 1) for at in range(len(nodes) - 1)]
            )
        ],
    }


def imported(document):
    return import_model(json.dumps(document).encode(), "graph.json")


def same(ours, theirs, *, exact_nulls=True):
    """The engine's numbers arrive as floats, and both sides may read the clock."""
    if isinstance(ours, dict) and isinstance(theirs, dict):
        keys = {*ours, *theirs}
        return (not exact_nulls or ours.keys() == theirs.keys()) and all(
            same(ours.get(key), theirs.get(key), exact_nulls=exact_nulls) for key in keys
        )
    if isinstance(ours, list) and isinstance(theirs, list):
        pairs = zip(ours, theirs, strict=False)
        return len(ours) == len(theirs) and all(same(*pair, exact_nulls=exact_nulls) for pair in pairs)
    if type(ours) in (int, Decimal) and type(theirs) in (int, float):
        return abs(float(ours) - theirs) <= 1e-9 * max(1, abs(theirs))
    return type(ours) is type(theirs) and ours == theirs


class Both:
    def __init__(self, document):
        self.manifest = imported(document).manifest
        self._app = decisis.load(self.manifest)
        self._engine = zen.ZenEngine().create_decision(json.dumps(document))

    def theirs(self, given):
        """None where the engine raises an error."""
        try:
            result = self._engine.evaluate(given)["result"]
        except RuntimeError:
            return None
        return {"result": result} if isinstance(result, list) else result

    def compare(self, given, *, exact_nulls=False):
        """The outputs that differ from the engine's, and those that are unknown. None where it fails."""
        for _ in range(3):  # A second may end between the two.
            if (theirs := self.theirs(given)) is None:
                return None
            decided = self._app.decide(given)
            ours, values = decided.verdicts[0].outputs, decided._result.values
            unknown = [name for name in ours if type(values[name][0]) is Unknown]
            differing = {
                name: (value, theirs.get(name))
                for name, value in ours.items()
                if name not in unknown and not same(value, theirs.get(name), exact_nulls=exact_nulls)
            }
            differing |= {
                name: (None, each)
                for name, each in theirs.items()
                if name not in ours and given.get(name) is None
            }
            if not differing:
                break
        return differing, unknown
