"""Random expressions, graphs and inputs, with missing values and wrong types among them."""

from tests.importers.graphs import OUTPUT, expressions, graph, switch, table

_FORMS = {
    "N": """a | b | o.n | 0 | 2 | 1.5 | 2.50 | 1_000 | N + N | N - N | N * N | N / 4 | N % 3 | (N) | -N
        | N ^ 2 | abs(N) | round(N) | round(N, 1) | floor(N) | ceil(N) | trunc(N, 1) | min([N, N])
        | max(L) | sum(L) | avg(L) | median(L) | len(L) | len(S) | count(L, # > 1) | L[0] | L[a]
        | (A ?? N) | (B ? N : N) | number(S) | date(D) | year(D) | dayOfWeek(D) | weekOfYear(D)
        | monthOfYear(D) | time(D) | startOf(D, 'month') | endOf(D, 'week') | duration('1d 2h')
        | M.diff(M, 'month') | M.diff(M, 'day') | M.diff(M, 'y') | M.diff(M, 'hour') | M.quarter()
        | M.weekday() | M.timestamp() | sum(map(items, #.n)) | count(values(o), # == 1) | len(keys(o))""",
    "S": """s | o.s | 'x' | "é y" | S + S | upper(S) | trim(S) | `<${A}>` | `${N} ${S}` | string(N)
        | (A ?? S) | type(A) | (B ? S : S) | S[0:1] | dateString(D) | monthString(D) | weekdayString(D)
        | M.format('%d/%m/%Y')""",
    "B": """t | true | false | N > N | N <= N | A == A | A != A | A == null | S == S | B and B | B or B
        | (B or B) | not B | not (B) | !t | A in L | A in ['x', 2, null] | A not in [1, 2]
        | N in [1..2) | N not in (0..2] | S in o | contains(L, A) | contains(S, S) | startsWith(S, S)
        | matches(S, '^\\w+$') | some(L, # > 1) | all(L, # > 0) | none(L as x, x == a) | one(L, # == 2)
        | some(items, #.n > 1 or #.s == 'x') | isNumeric(A) | bool(A) | type(A) == 'number' | M > M
        | M == M | M.isBefore(D) | M.isSame(M, 'month') | M.isLeapYear() | (t ?? false)""",
    "L": """l | [N, N] | [] | (l ?? []) | map(L, # * 2) | filter(L, B) | map(items, #.n)
        | flatten([L, L]) | L[1:] | split(S, ' ') | map([1..3], # + a)""",
    "D": """day | other | '2024-02-29' | '2025-01-31 10:30:00'""",
    "M": """d(D) | d(D).add(1, 'month') | d(D).sub('36h') | d(D).add(a, 'd') | d(D).startOf('quarter')
        | d(D).endOf('year')""",
    "A": """N | S | B | a | s | o.n | o.s | missing | missing.deeper | null | x | y | p.x | p.y""",
    "V": """A | A | N | S | L | M | o | p | {k: A, n: N} | (B ? {k: A} : null)""",
    "T": """N | S | true | null | > N | <= N | != A | [N..N] | (0..2] | 1, 2 | 'x', null | > 1 and < 3
        | < 0, > 2 | > 1, 'x' | [1, 'x'] | not in [1, 'x'] | not in [1..2] | $ > 1 | len($) > 1
        | contains($, 'x') | B | $ ?? true | A""",
}
"""In each form, a capital by itself stands for an expression of that kind."""
FORMS = {kind: [each.strip() for each in forms.split("|")] for kind, forms in _FORMS.items()}
_SCALARS = [None, 0, 1, 2, -3, 2.5, "x", "é y", "", "12", True, False]
_DAYS = [
    "2024-02-29",
    "2025-02-28",
    "2025-01-31 23:30:00",
    "2025-03-30T23:00:00-05:00",
    "2026-12-31T10:00:00",
]
_PATHS = ["x", "y", "a", "p.x", "p.y", "o.n", "o.k", "p.q.z"]


def expression(chance, kind, depth=3):
    forms = FORMS[kind]
    plain = [each for each in forms if not any(_is_hole(each, at) for at in range(len(each)))]
    form = chance.choice(plain if depth <= 0 and plain else forms)
    return "".join(
        expression(chance, letter, depth - 1) if _is_hole(form, at) else letter
        for at, letter in enumerate(form)
    )


def _is_hole(form, at):
    return (
        form[at] in FORMS
        and not form[at - 1 : at].isalpha()
        and form[at - 1 : at] != "%"
        and not form[at + 1 : at + 2].isalpha()
    )


def given(chance, faults=0.15):
    def either(*usual):
        return chance.choice(_SCALARS) if chance.random() < faults else chance.choice(usual)

    def record():
        return {"n": either(0, 1, 2, 3.25), "s": either("x", "abc")}

    whole = {
        "a": either(0, 1, 2, 3, 1.5),
        "b": either(1, 2, -7, 0.1),
        "s": either("x", "é y", " 12 ", "n"),
        "t": either(True, False),
    }
    whole |= {
        "l": [either(1, 2, 3) for _ in range(chance.randrange(4))],
        "o": record(),
        "items": [record() for _ in range(chance.randrange(3))],
    }
    whole |= {"day": either(*_DAYS), "other": either(*_DAYS)}
    whole |= {"x": either(7), "p": {"x": 8, "k": 9}} if chance.random() < 0.3 else {}
    return {key: value for key, value in whole.items() if chance.random() > faults}


def _transform(chance):
    keys = {"passThrough": chance.random() < 0.8}
    keys |= chance.choice(
        [{}] * 6
        + [
            {"outputPath": "p"},
            {"inputField": "o"},
            {"inputField": "o", "outputPath": "o"},
            {"inputField": "items", "executionMode": "loop", "outputPath": "items"},
        ]
    )
    paths = chance.sample(_PATHS, chance.randint(1, 3))
    values = ["1", "'x'", "null", "n", "s", "x", "p.x", "{k: 1}", "o", "$.x"]
    if chance.random() < 0.4:
        return expressions(
            {path: chance.choice([*values, expression(chance, "V", 1)]) for path in paths}, **keys
        )
    fields = [
        chance.choice(["a", "s", "n", "x", "p.x", "", "a + b", "len(l)"]) for _ in range(chance.randint(1, 2))
    ]
    rows = [
        [chance.choice(["", expression(chance, "T" if field else "B", 1)]) for field in fields]
        + [chance.choice(["", "2", *values[:-1], expression(chance, "V", 1)]) for _ in paths]
        for _ in range(chance.randint(1, 3))
    ]
    hit = chance.choice(["first"] * 3 + ["collect"])
    return table(fields, paths, rows, hit, **{"outputPath": "y"} | keys if hit == "collect" else keys)


def random_graph(chance):
    nodes, edges = [], []
    for at in range(1, chance.randint(2, 7)):
        conditions = [chance.choice(["t", "a > 1", "x == 1", "s == 'x'"]), chance.choice(["", "b > 1"])]
        kind = chance.random()
        nodes.append(
            switch(conditions, chance.choice(["first", "collect"]))
            if kind < 0.2
            else OUTPUT
            if kind < 0.3 and at > 1
            else _transform(chance)
        )
        sources = [each for each in range(at) if not each or nodes[each - 1] is not OUTPUT]
        for source in {
            sources[-1] if chance.random() < 0.6 else chance.choice(sources)
            for _ in range(chance.choice([1, 1, 2]))
        }:
            edges.append(
                (source, at, chance.randrange(2))
                if source and nodes[source - 1][0] == "switchNode"
                else (source, at)
            )
    chance.shuffle(edges)
    return graph(*nodes, edges=edges)
