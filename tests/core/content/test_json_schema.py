import pytest

from decisis.core.content.json_schema import check_schema, first_violation
from decisis.core.refusals import Invalid
from tests.core.apps import exact

DIALECT = {"$schema": "https://json-schema.org/draft/2020-12/schema"}
SLOW = "^(a+)+$"
ALMOST = "a" * 60 + "!"
TREE = {**DIALECT, "properties": {"child": {"$ref": "#"}, "name": {"pattern": SLOW}}}


@pytest.mark.parametrize(
    ("schema", "good", "bad", "path"),
    [
        ({"type": "integer"}, 3.0, 3.5, "input"),
        ({"type": "integer"}, 3, True, "input"),
        ({"multipleOf": 0.01}, 1e60, 19.991, "input"),
        ({"items": {"maximum": 0.3}}, [0.3], [0, 0.31], "input[1]"),
        ({"uniqueItems": True}, [1, True], [{"a": 1}, {"a": 1.0}], "input"),
        ({"pattern": r"^\p{Lu}"}, "Ä", "ä", "input"),
        (TREE, {"child": {"name": "a"}}, {"child": {"name": ALMOST}}, "input.child.name"),
        (
            {"patternProperties": {SLOW: {}}, "additionalProperties": False},
            {"aa": 1},
            {ALMOST: 1},
            f"input.{ALMOST}",
        ),
        ({"$defs": {"n": {"$anchor": "n", "type": "number"}}, "$ref": "#n"}, 1, "1", "input"),
    ],
)
def test_a_violation_is_found_at_its_place(schema, good, bad, path):
    schema = exact(schema)
    check_schema(schema, "contract")
    assert first_violation(schema, exact(good), "input") is None
    problem = first_violation(schema, exact(bad), "input")
    assert problem.path == path
    assert "Decimal" not in problem.message


def doubled(levels):
    parts = {f"d{level}": {"allOf": [{"$ref": f"#/$defs/d{level + 1}"}] * 2} for level in range(levels)}
    return {"$defs": {**parts, f"d{levels}": True}}


@pytest.mark.parametrize(
    ("schema", "words"),
    [
        ({"required": "a"}, "contract.required"),
        ({"$ref": "https://example.com/schema"}, "Nothing is fetched"),
        ({"$ref": "#/$defs/none"}, "a part of this schema"),
        ({"const": {"pattern": "("}, "$ref": "#/const"}, "a part of this schema"),
        ({"anyOf": [{"$ref": "#"}]}, "without end"),
        ({"properties": {"a": {"pattern": "(?=a)"}}}, "contract.properties.a.pattern"),
        ({"patternProperties": {"a": {}}, "unevaluatedProperties": False}, "Use additionalProperties"),
        ({"$schema": "http://json-schema.org/draft-04/schema#"}, "2020-12"),
        ({"items": {"$id": "https://example.com/other"}}, "at the top"),
        (doubled(40), "more than 10,000"),
    ],
)
def test_an_unsafe_or_wrong_schema_is_refused(schema, words):
    with pytest.raises(Invalid) as refused:
        check_schema(schema, "contract")
    assert words in refused.value.message


def test_a_check_that_doubles_with_each_level_of_the_value_is_stopped():
    schema, value = {"allOf": [{"items": {"$ref": "#"}}] * 2}, []
    for _ in range(40):
        value = [value]
    check_schema(schema, "contract")
    assert "too many steps" in first_violation(schema, value).message
