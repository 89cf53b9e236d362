"""Builds DMN models and workbooks."""

import io
from xml.sax.saxutils import escape

from openpyxl import Workbook


def dmn(*nodes):
    namespace = "https://www.omg.org/spec/DMN/20230324/MODEL/"
    return f'<definitions xmlns="{namespace}" name="M">{"".join(nodes)}</definitions>'.encode()


def text_type(name, allowed):
    values = f"<allowedValues><text>{allowed}</text></allowedValues>"
    return f'<itemDefinition name="{name}"><typeRef>string</typeRef>{values}</itemDefinition>'


def literal(text):
    return f"<literalExpression><text>{escape(text)}</text></literalExpression>"


def input_data(name, kind="number"):
    return f'<inputData id="{name}" name="{name}"><variable name="{name}" typeRef="{kind}"/></inputData>'


def _requirements(needs, uses):
    links = [
        f'<informationRequirement><requiredInput href="#{each}"/></informationRequirement>' for each in needs
    ]
    links += [
        f'<knowledgeRequirement><requiredKnowledge href="#{each}"/></knowledgeRequirement>' for each in uses
    ]
    return "".join(links)


def decision(name, logic, *needs, uses=()):
    inside = f'<variable name="{name}"/>{_requirements(needs, uses)}{logic}'
    return f'<decision id="{name}" name="{name}">{inside}</decision>'


def knowledge_model(name, parameters, logic, uses=()):
    formal = "".join(f'<formalParameter name="{each}"/>' for each in parameters)
    inside = f"<encapsulatedLogic>{formal}{logic}</encapsulatedLogic>{_requirements((), uses)}"
    return f'<businessKnowledgeModel id="{name}" name="{name}">{inside}</businessKnowledgeModel>'


def dmn_table(inputs, rules, policy="", output="<output/>"):
    heads = "".join(
        f"<input><inputExpression><text>{each}</text></inputExpression></input>" for each in inputs
    )
    tags = [*["inputEntry"] * len(inputs), "outputEntry"]
    rows = (
        "".join(f"<{tag}><text>{escape(cell)}</text></{tag}>" for tag, cell in zip(tags, rule, strict=True))
        for rule in rules
    )
    body = "".join(f"<rule>{row}</rule>" for row in rows)
    return f"<decisionTable {policy}>{heads}{output}{body}</decisionTable>"


def workbook(*, merged=(), **sheets):
    book = Workbook()
    book.remove(book.active)
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        for row in rows:
            sheet.append(row)
        for cells in merged:
            sheet.merge_cells(cells)
    book.save(out := io.BytesIO())
    return out.getvalue()
