import re
import xml.etree.ElementTree as ElementTree
from decimal import Decimal

import pytest

import decisis
from decisis.core.refusals import Invalid
from decisis.importers.models import import_model
from tests.importers.models import decision, dmn, dmn_table, input_data, knowledge_model, literal, text_type


def outputs(model, given=None):
    return decisis.load(import_model(model, "m.dmn").manifest).decide(given or {}).verdicts[0].outputs


def value_of(element):
    """An input or an expected result of the TCK's test cases."""
    children = {}
    for child in element:
        children.setdefault(child.tag.rpartition("}")[2], []).append(child)
    if "component" in children:
        return {each.get("name"): value_of(each) for each in children["component"]}
    if "list" in children:
        return [value_of(each) for each in children["list"][0]]
    [value] = children["value"]
    attributes = {key.rpartition("}")[2]: each for key, each in value.attrib.items()}
    readers = {"xsd:decimal": Decimal, "xsd:double": Decimal, "xsd:boolean": "true".__eq__}
    return None if attributes.get("nil") == "true" else readers.get(attributes.get("type"), str)(value.text)


def rounded(value):
    if isinstance(value, dict | list):
        return (
            {key: rounded(each) for key, each in value.items()}
            if isinstance(value, dict)
            else list(map(rounded, value))
        )
    return round(value, 8) if isinstance(value, Decimal) else value


def test_every_model_of_the_tck_passes_its_own_cases(shared):
    checked = 0
    for path in sorted((shared / "data/dmn-tck").glob("*/*.dmn")):
        app = decisis.load(import_model(path.read_bytes(), path.name).manifest)
        for case in ElementTree.parse(next(path.parent.glob("*.xml"))).findall("{*}testCase"):
            given = {each.get("name"): value_of(each) for each in case.findall("{*}inputNode")}
            found = app.decide(given).verdicts[0].outputs
            for result in case.findall("{*}resultNode"):
                expected = value_of(result.find("{*}expected"))
                assert rounded(found[result.get("name")]) == rounded(expected), (path.name, case.get("id"))
                checked += 1
    assert checked >= 88


@pytest.mark.parametrize(
    ("source", "expected"),
    [
        ("12 * Monthly Salary", 1200),
        ("Monthly   Salary-Monthly", 93),
        ("-2 ** 2 + 2 ** 3 ** 2", 68),
        ("1.2e3 + .5 /* half */", Decimal("1200.5")),
        ('"横綱 \\"š\\" \\u00e9\\uD83D\\uDE00\\n it\'s \\\\"', '横綱 "š" é😀\n it\'s \\'),
        ("not(Flag)", False),
        ("not(Nothing)", None),
        ("Nothing and false", False),
        ("true and Monthly", None),
        ("Nothing = null and Monthly != null", True),
        ('if Monthly between 1 and 7 then "low" else "high"', "low"),
        ("Monthly in (1..7) or Monthly in (< 2, [7..8[)", True),
        ("Monthly in [1, 2]", False),
        ("Loan.term in months * Loan.rate", Decimal("1.2")),
        ("{a: 1, b c: a + 1}.b c", 2),
        (
            "[max(1, Monthly), sum([]), mean(1, 2), ceiling(1.5), modulo(-1, 3), sqrt(16)]",
            [7, None, Decimal("1.5"), 2, 2, 4],
        ),
        ('upper case("é") + string length("é") ', None),
        ('Start + duration("P1M")', "2027-02-28"),
        ('Start - duration("PT1H")', "2027-01-30"),
        ('(Start - date("2027-01-01")).days + Start.month', 31),
        ('date("2027-01-01") - Start', "-PT2592000S"),
        ('time("09:30:00") < @"10:00:00" and Start < today() + duration("P100Y")', True),
    ],
)
def test_feel(source, expected):
    inputs = {"Monthly Salary": "number", "Monthly": "number", "Flag": "boolean", "Nothing": "boolean"}
    inputs |= {"Loan": "tLoan", "Start": "date"}
    loan = "".join(
        f'<itemComponent name="{each}"><typeRef>number</typeRef></itemComponent>'
        for each in ("rate", "term in months")
    )
    model = dmn(
        f'<itemDefinition name="tLoan">{loan}</itemDefinition>',
        *(input_data(*each) for each in inputs.items()),
        decision("Result", literal(source), *inputs),
    )
    given = {"Monthly Salary": 100, "Monthly": 7, "Flag": True, "Nothing": None, "Start": "2027-01-31"}
    assert outputs(model, given | {"Loan": {"rate": 0.1, "term in months": 12}}) == {"Result": expected}


RULES = [[">= 1", "20"], ["[2..9]", "10"], ["not(1, 2)", "20"], ["? > 100", "5"]]


@pytest.mark.parametrize(
    ("policy", "expected"),
    [
        ("", [20, None, None]),
        ('hitPolicy="FIRST"', [20, 20, 20]),
        ('hitPolicy="ANY"', [20, None, 20]),
        ('hitPolicy="PRIORITY"', [20, 10, 20]),
        ('hitPolicy="RULE ORDER"', [[20], [20, 10, 20], [20, 20]]),
        ('hitPolicy="OUTPUT ORDER"', [[20], [10, 20, 20], [20, 20]]),
        ('hitPolicy="COLLECT"', [[20], [20, 10, 20], [20, 20]]),
        ('hitPolicy="COLLECT" aggregation="SUM"', [20, 50, 40]),
        ('hitPolicy="COLLECT" aggregation="MIN"', [20, 10, 20]),
        ('hitPolicy="COLLECT" aggregation="MAX"', [20, 20, 20]),
        ('hitPolicy="COLLECT" aggregation="COUNT"', [1, 3, 2]),
    ],
)
def test_each_hit_policy(policy, expected):
    output = "<output><outputValues><text>5, 10, 20</text></outputValues></output>"
    model = dmn(input_data("Years"), decision("Days", dmn_table(["Years"], RULES, policy, output), "Years"))
    assert [outputs(model, {"Years": years})["Days"] for years in (1, 3, 10)] == expected


def test_priority_may_come_from_the_outputs_type():
    kind = text_type("t", '"No","Yes"')
    table = dmn_table(
        ["Age"], [["-", '"Yes"'], ["< 18", '"No"']], 'hitPolicy="PRIORITY"', '<output typeRef="t"/>'
    )
    assert outputs(dmn(kind, input_data("Age"), decision("Ok", table, "Age")), {"Age": 9}) == {"Ok": "No"}


def test_an_input_that_its_type_does_not_allow_is_null():
    kind = text_type("t", '"A","B"')
    model = dmn(
        kind,
        input_data("Job Status", "t"),
        decision("Line", literal('"You are " + Job Status'), "Job Status"),
    )
    assert [outputs(model, {"Job Status": each})["Line"] for each in "AC"] == ["You are A", None]


def test_knowledge_models_are_invoked_by_position_by_name_and_in_a_box():
    binding = '<binding><parameter name="{}"/>{}</binding>'.format
    boxed = f"<invocation>{literal('Band')}{binding('x', literal('Monthly Payment'))}</invocation>"
    model = dmn(
        input_data("Amount"),
        decision("Class", boxed, "Monthly Payment", uses=["Band"]),
        decision(
            "Monthly Payment", literal("PMT(Amount, 0.12, 2) + PMT(n: 1, p: 0, r: 1)"), "Amount", uses=["PMT"]
        ),
        decision("Of one", literal("Band(1)"), uses=["Band"]),
        knowledge_model("PMT", ["p", "r", "n"], literal("(p*r/12)/(1-(1+r/12)**-n)")),
        knowledge_model("Band", ["x"], dmn_table(["x"], [["< 100", '"low"'], [">= 100", '"high"']])),
    )
    found = rounded(outputs(model, {"Amount": 1000}))
    assert found == {"Class": "high", "Monthly Payment": Decimal("507.51243781"), "Of one": "low"}


def test_a_camunda_model_reads_variables_that_it_does_not_declare():
    dish = dmn_table(
        ["season"],
        [['"Fall"', '"Ribs"'], ["", '"Salad"']],
        'hitPolicy="FIRST"',
        '<output name="desiredDish"/>',
    )
    drink = dmn_table(["desiredDish", "guests.count"], [['"Ribs"', "> 2", '"Beer"']])
    model = dmn('<inputData id="s" name="Season"/>', decision("Dish", dish), decision("Drink", drink, "Dish"))
    model = re.sub(rb"<variable [^>]*>", b"", model)
    assert outputs(model, {"season": "Fall", "guests": {"count": 3}}) == {"Dish": "Ribs", "Drink": "Beer"}


def test_dmn_1_1_with_prefixes_in_utf_16():
    model = dmn(
        input_data("Día", "feel:date"),
        decision("decision", literal('if Día > date("2027-01-01") then "late" else "ok"'), "Día"),
    )
    old = re.sub(r"<(/?)", r"<\1s:", model.decode()).replace(
        'xmlns="https://www.omg.org/spec/DMN/20230324/MODEL/"',
        'xmlns:s="http://www.omg.org/spec/DMN/20151101/dmn.xsd"',
    )
    [verdict] = (
        decisis.load(import_model(old.encode("utf-16"), "m").manifest).decide({"Día": "2027-02-01"}).verdicts
    )
    assert (verdict.decision, verdict.outputs) == ("late", {"decision": "late"})


@pytest.mark.parametrize(
    ("logic", "reason", "message"),
    [
        (
            literal("for x in [1] return x"),
            "no_faithful_translation",
            "`for x in [1] return x` cannot be imported: 'for' belongs to level 3",
        ),
        (literal("[1, 2][item > 1]"), "no_faithful_translation", "a filter belongs to level 3"),
        (literal("decimal(A, 2)"), "no_faithful_translation", "the function 'decimal' has no equal"),
        (literal("A +"), "invalid_model", "`A +` cannot be imported: it ends too early"),
        (literal("B + 1"), "invalid_model", "'B' is not an input or a decision that it requires"),
        (literal("(" * 3000 + "1" + ")" * 3000), "no_faithful_translation", "nested too deeply"),
        ("<relation/>", "no_faithful_translation", "a boxed relation belongs to level 3"),
        ("", "no_faithful_translation", "it has no logic"),
        (
            '<literalExpression expressionLanguage="groovy"><text>a ?: b</text></literalExpression>',
            "no_faithful_translation",
            "written in groovy",
        ),
        (dmn_table(["A"], [["1", "1"], ["[1..", "2"]]), "invalid_model", "rule 2 (line 1): `[1..`"),
        (dmn_table(["A"], [["1", "1"]], 'hitPolicy="BEST"'), "invalid_model", "'BEST' is no hit policy"),
        (dmn_table(["A"], [["1", "1"]] * 10_001), "no_faithful_translation", "at most 10,000 rows"),
    ],
    ids=range(12),
)
def test_a_refusal_names_the_decision_and_the_expression(logic, reason, message):
    with pytest.raises(Invalid) as refusal:
        import_model(dmn(input_data("A"), decision("Risk", logic, "A")), "m.dmn")
    assert (refusal.value.reason, refusal.value.details["node"]) == (reason, "Risk")
    assert refusal.value.message.startswith("The decision 'Risk' (line 1)")
    assert message in refusal.value.message


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (
            b'<!DOCTYPE d [<!ENTITY a "aaaa">]>\n<definitions>&a;</definitions>',
            "line 1: a DOCTYPE is not read",
        ),
        (b"<definitions>\n<decision>\n</definitions>", "line 3: not valid XML: mismatched tag"),
        (b"<a>" * 200, "nested deeper than the limit"),
        (b"<html/>", "not a DMN model"),
        (dmn(decision("A", literal("B"), "B"), decision("B", literal("A"), "A")), "requires itself"),
        (dmn(decision("A", literal("1"), "Gone")), "requires 'Gone', which is not a node of this file"),
    ],
)
def test_a_broken_file_is_refused_at_its_place(text, message):
    with pytest.raises(Invalid, match=message):
        import_model(text, "m.dmn")


def test_knowledge_models_that_multiply_are_stopped():
    models = [
        knowledge_model(f"K{n}", [], literal(f"K{n + 1}() = K{n + 1}() or true"), [f"K{n + 1}"])
        for n in range(40)
    ]
    with pytest.raises(Invalid, match="invoked more than 2,000 times"):
        import_model(
            dmn(
                *models, knowledge_model("K40", [], literal("1")), decision("D", literal("K0()"), uses=["K0"])
            ),
            "m",
        )
