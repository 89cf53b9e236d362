"""Seeded apps and runs, for the tests that hold a backtest equal to deciding each run by itself."""

QUESTION = {"sum": {"amount": "amount"}, "by": {"zone": "zone"}}
KINDS = ("batch", "keyed", "single")
_AMOUNTS = [None, "n/a", -5, 0.01, 49.5, 50, 75.25, 90, 100, 120, 300]


def content(kind, limit, *, fee=0, on_fail="fail", paid="passed"):
    of, batch = ("row", True) if kind == "batch" else ("input", False)
    logic = {
        "params": {"limit": limit},
        "let": {"total": "sum(rows.map(r, r.amount))" if batch else "input.amount"},
        "cards": [
            {"id": "limit", "require": "total <= params.limit", "on_fail": on_fail},
            {"id": "positive", "when": f"{of}.zone != 'c'", "require": "total > 0", "decision": "refuse"},
        ],
        "outputs": {"amount": f"total > params.limit ? total - {fee} : total", "zone": f"{of}.zone"},
    }
    logic |= {"subjects": {"from": "lines", "group_by": "id"}} if batch else {}
    logic |= {"key": "input.id"} if kind == "keyed" else {}
    reads = [{"name": "lines", "kind": "input"}] if batch else []
    return {"contract": {"reads": reads, "acts": [{"name": "pay", "outcome": paid}]}, "logic": logic}


def changed(chance):
    """The options of `content` for a candidate."""
    return {
        "fee": chance.choice([0, 0, 1.5]),
        "on_fail": chance.choice(["fail", "review"]),
        "paid": chance.choice(["passed", "passed", "failed"]),
    }


def inputs(chance, kind, runs):
    def row():
        key = chance.choice([*(f"s{n}" for n in range(12)), ""])
        return {"id": key, "amount": chance.choice(_AMOUNTS), "zone": chance.choice(["a", "b", "c", None])}

    return [
        {"lines": [row() for _ in range(chance.randrange(7))]} if kind == "batch" else row()
        for _ in range(runs)
    ]
