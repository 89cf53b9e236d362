import ast
import re

import pytest

from decisis.edge.directory import openapi
from decisis.edge.mcp.schemas import fixed_tools
from decisis_local.cli.lazy_group import command_names, load_command
from tests.system.docs.pages import ROOT, text

PAGES = [*ROOT.glob("*.md"), *ROOT.glob("docs/**/*.md"), *ROOT.glob("examples/*/*.md")]
REFUSALS = {"Unreadable", "Invalid", "invalid", "Forbidden", "Conflict", "TooLarge", "Unavailable", "Failure"}


def anchors(page):
    headings = re.findall(r"^#+ (.*)", text(page), re.MULTILINE)
    return {re.sub(r"[^\w\- ]", "", heading).lower().replace(" ", "-") for heading in headings}


@pytest.mark.parametrize("page", PAGES, ids=lambda page: str(page.relative_to(ROOT)))
def test_links_lead_somewhere(page):
    for target, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", text(page)):
        linked = page.parent / target if target else page
        assert linked.exists(), target
        assert not anchor or anchor in anchors(linked), f"{target}#{anchor}"


def test_the_index_lists_every_page():
    index = text("docs/README.md")
    pages = {page.relative_to(ROOT / "docs").as_posix() for page in ROOT.glob("docs/**/*.md")}
    assert {page for page in pages if f"]({page})" not in index} == {"README.md"}


def test_every_reason_is_documented():
    sources = [*ROOT.glob("layers/core/**/*.py"), *ROOT.glob("functions/**/*.py")]
    calls = [
        node for path in sources for node in ast.walk(ast.parse(text(path))) if isinstance(node, ast.Call)
    ]
    given = [
        [*call.args, *(k.value for k in call.keywords)][0]
        for call in calls
        if getattr(call.func, "id", "") in REFUSALS
    ]
    reasons = {node.value for node in given if isinstance(node, ast.Constant)}
    manual = "".join(map(text, PAGES))
    assert len(reasons) > 80
    assert {reason for reason in reasons if f"`{reason}`" not in manual} == set()


def test_every_mcp_tool_is_documented():
    assert {name for name in fixed_tools() if f"`{name}`" not in text("docs/agents.md")} == set()


def test_every_route_that_is_named_exists():
    def shape(path):
        return re.sub(r"\{\w+\}", "{}", path)

    routes = {(method.upper(), shape(path)) for path, each in openapi()["paths"].items() for method in each}
    manual = "".join(map(text, ROOT.glob("docs/*.md")))
    named = re.findall(r"`(GET|POST|PUT|PATCH|DELETE) (/v1/[\w/{}.-]+)", manual)
    assert len(named) > 80
    assert {(method, shape(path)) for method, path in named} - routes == set()


def test_every_command_and_option_is_documented():
    manual = "".join(map(text, PAGES))
    for name in command_names():
        assert f"| `{name}" in text("docs/cli.md")
        options = [each.opts for each in load_command(name).params if each.opts[0].startswith("-")]
        assert [each for each in options if not any(spelling in manual for spelling in each)] == []
