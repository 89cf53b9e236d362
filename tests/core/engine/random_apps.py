"""Random rules and rows for comparing the paths, with numbers at the edges of floats and of 64 bits."""

from decimal import Decimal

from tests.core.apps import batch, reference

EDGES = [
    *["999999999999999", "9999999999999.9", "0.0000000000001", "9007199254740993", "0.30000000000000004"],
    *[str(2**63 - 1), str(-(2**63)), str(2**63), str(2**62), "3037000500", "3037000499", "1e-30", "1e19"],
    "92233720368547758.07",
]
USUAL = ["0", "1", "2", "-3", "2.5", "2.50", "0.1", "-0.05", "100", "19.99", "7", "-0.0"]
KINDS = "ntbd"
DAYS = ["2027-01-31", "2026-12-01T08:26:00.5Z", "1969-12-31T23:59:59Z", "2027-01-31T00:00:00Z"]
FIELDS = {"id": "text", "a": "number", "b": "number", "t": "text", "f": "boolean", "d": "timestamp"}

# $ and a letter stand for a number, text, truth, time, span or rows; in capitals they may use VAR.
FORMS = {
    "n": [
        *["$n + $n", "$n - $n", "$n * $n", "$n / $n", "$n / 100", "$n % $n", "-$n", "abs($n)", "int($n)"],
        *["round($n)", "round($n, 1)", "round($n / $n, 2)", "min($n, $n)", "max($n, $n, 2)", "size($t)"],
        *["$b ? $n : $n", "$b ? $n : null", "sum($r.map(VAR, $N))", "min($r.map(VAR, $N))", "size($r)"],
        *["max($r.map(VAR, $B, $N))", "rates[$t].a", "$d.getDayOfWeek()", "$r[0].a", "params.limit"],
        *["coalesce($r[1].b, $n)", "floor($n)", "avg($r.map(VAR, $N))", "daysBetween($d, $d)"],
    ],
    "t": [
        "$t + $t",
        "$b ? $t : $t",
        "$t.upperAscii()",
        "string($n)",
        "$b ? 'x' : 'y'",
        "max($r.map(VAR, $T))",
    ],
    "d": ["$d + $s", "$d - $s", "date($d)", "$b ? $d : now", "max($r.map(VAR, $D))", "min($d, $d)"],
    "s": ["$d - $d", "$s + $s", "-$s", "abs($s)"],
    "r": ["$r.filter(VAR, $B)", "$r.map(VAR, VAR)"],
    "b": [
        *[
            "$n < $n",
            "$n >= $n",
            "$n == $n",
            "$n != $n",
            "$n / $n <= $n",
            "$n > $n / $n",
            "$t != $t",
            "$t < $t",
        ],
        *[
            "$d < $d",
            "$s >= $s",
            "$b == $b",
            "$b && $b",
            "$b || $b || $b",
            "!$b",
            "$b ? $b : $b",
            "$n == null",
        ],
        *["$n in [1, 2.5]", "$t in ['x', 'y']", "$n in [2, null]", "$n in $r.map(VAR, $N)", "$t in rates"],
        *["$t.startsWith($t)", "$t.matches('^x')", "has(rates[$t])", "$t != null", "$r == $r"],
        *["$r.all(VAR, $B)", "$r.exists(VAR, $B)", "$r.exists_one(VAR, $B)"],
    ],
}


def write(chance, kind, depth, rows=("row",), lets=()):
    if kind != "r" and chance.random() < 0.02:
        return f"dyn({write(chance, chance.choice(KINDS), depth, rows, lets)})"
    row, new = chance.choice([*rows, rows[-1]]), chance.choice(["r", "s"])
    leaves = {
        "n": [f"{row}.a", f"{row}.b"] * 3 + ["2", "0.5", chance.choice(EDGES).lstrip("-"), *lets],
        "t": [f"{row}.t", f"{row}.t", "'x'", "subject_key"],
        "b": [f"{row}.f", f"{row}.f", f"has({row}.a)", f"has({row}.t)", "true"],
        "d": [f"{row}.d", f"{row}.d", "now", "timestamp('9999-12-31T00:00:00Z')"],
        "s": ["duration('36h')", f"(now - {row}.d)"],
        "r": ["rows"],
    }
    if depth == 0 or (kind == "r" and chance.random() < 0.7):
        return chance.choice(leaves[kind])
    head, *parts = chance.choice(FORMS[kind]).replace("VAR", new).split("$")
    for part in parts:
        inner = (*rows, new) if part[0].isupper() else rows
        head += write(chance, part[0].lower(), chance.randrange(depth), inner, lets) + part[1:]
    return f"({head})"


def random_table(chance):
    inputs = [{"name": "n", "value": write(chance, "n", 1)}, {"name": "t", "value": "row.t"}]
    rows = [
        [
            chance.choice(["-", "< 2", "[0..2.5]", "7, 100"]),
            chance.choice(["-", "'x'"]),
            chance.choice([1, "row.a * 2"]),
        ]
        for _ in range(4)
    ]
    return {
        "hit": chance.choice(["first", "unique", "collect"]),
        "inputs": inputs,
        "outputs": ["fee"],
        "rows": rows,
    }


def random_app(chance, cards=10):
    written = [{"require": write(chance, "b", 3, lets=["v"])} for _ in range(cards)]
    for card in written[::3]:
        card["when"] = write(chance, "b", 1)
    outputs = {f"o{number}": write(chance, kind, 2, lets=["v"]) for number, kind in enumerate("nnnndst")}
    logic = {"params": {"limit": 2}, "let": {"v": write(chance, "n", 2)}, "outputs": outputs}
    if chance.random() < 0.5:
        logic["tables"] = {"fee": random_table(chance)}
        outputs["fee"] = "fee"
    if chance.random() < 0.2:
        logic["decision"] = write(chance, "t", 1)
    return batch(
        *written,
        logic=logic,
        lines={"fields": FIELDS} if chance.random() < 0.8 else None,
        reads=[reference("rates", key="id")],
        acts=[{"name": "pay", "outcome": "passed"}],
        semantics=chance.choice([1, 2]),
    )


def random_rows(chance, keys):
    gaps, strays = chance.choice([(0, 0), (0, 0), (0.06, 0), (0.06, 0.03)])
    cells = {name: USUAL + chance.sample(EDGES, chance.choice([0, 0, 0, 1, 2])) for name in "ab"}
    cells = {name: [Decimal(text) for text in texts] for name, texts in cells.items()}
    cells |= {"t": ["x", "y", "xy", "x" * chance.choice([3, 3, 300])], "f": [True, False], "d": DAYS}
    rows, shared = [], chance.sample(list(cells), 2)
    firsts = {}
    for key in keys:
        row = {name: chance.choice(values) for name, values in cells.items()}
        for name in cells:
            if chance.random() < strays:
                row[name] = chance.choice([True, 1, "1", " x", [Decimal("1.50")]])
            if chance.random() < gaps:
                row[name] = None
        row |= {name: firsts.setdefault(key, row)[name] for name in shared}
        rows.append(
            {"id": f"k{key}", **{name: cell for name, cell in row.items() if chance.random() >= gaps}}
        )
    if chance.random() < 0.15:
        chance.choice(rows)["_confidence"] = {"a": Decimal("0.5"), "t": Decimal("0.95")}
    return rows


RATES = [{"id": "x", "a": Decimal("0.19")}, {"id": "y", "a": 3}, {"id": "xy", "a": None}]
