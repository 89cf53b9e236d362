"""A small app and episodes for it, for the tests that compare decisions."""

from decimal import Decimal

from decisis.core.compare.acceptance import AcceptanceSet
from decisis.core.compare.cases import CaseRun, answer_cases
from decisis.core.compiler.logic import compile_content
from decisis.core.engine.episode import Episode
from decisis.core.shapes import validate

NOW = "2027-01-01T00:00:00.000Z"
LIMIT = {"id": "limit", "sentence": "Stay within the limit.", "require": "total <= params.limit"}
POSITIVE = {"id": "positive", "require": "rows.all(r, r.amount > 0)"}


def batch_app(limit=100, cards=(LIMIT, POSITIVE), group_by="id", content=None, **logic):
    return compile_content(
        {
            "contract": {"reads": [{"name": "lines", "kind": "input"}]},
            "logic": {
                "subjects": {"from": "lines", "group_by": group_by},
                "params": {"limit": limit},
                "let": {"total": "sum(rows.map(r, r.amount))"},
                "cards": list(cards),
                **logic,
            },
            **(content or {}),
        }
    )


def single_app(require="input.amount <= 100", **content):
    return compile_content({"logic": {"cards": [{"id": "only", "require": require}]}, **content})


def lines(**amounts):
    return Episode(
        {"lines": [{"id": key, "team": "t", "amount": each} for key, each in amounts.items()]}, NOW
    )


def random_lines(chance):
    amounts = [None, 0, -5, 90, 100, 110, Decimal("99.5"), *chance.choices(range(1, 150), k=12)]
    rows = [{"id": f"s{chance.randrange(14)}", "amount": chance.choice(amounts)} for _ in range(20)]
    return Episode({"lines": rows}, NOW)


def answers_on(logic, expected, episodes):
    return answer_cases(logic, expected, [CaseRun(*each) for each in episodes])


def expecting(tolerance=0, **outcomes):
    cases = [{"subject_key": key, "expected_outcome": outcome} for key, outcome in outcomes.items()]
    return validate(AcceptanceSet, {"tolerance": tolerance, "cases": cases})
