import ast
import os
import re
import subprocess
from pathlib import Path

import pytest

from decisis.edge.mcp.schemas import fixed_tools
from tests.harness.commands import path_with_decisis

ROOT = Path(__file__).resolve().parents[3]
PAGES = [*ROOT.glob("*.md"), *ROOT.glob("docs/*.md"), *ROOT.glob("examples/*/*.md")]
REFUSALS = {"Unreadable", "Invalid", "invalid", "Forbidden", "Conflict", "TooLarge", "Unavailable", "Failure"}


def text(page):
    return (ROOT / page).read_text(encoding="utf-8")


def blocks(page, language):
    return re.findall(rf"^```{language}\n(.*?)^```", text(page), re.DOTALL | re.MULTILINE)


def anchors(page):
    headings = re.findall(r"^#+ (.*)", text(page), re.MULTILINE)
    return {re.sub(r"[^\w\- ]", "", heading).lower().replace(" ", "-") for heading in headings}


def test_the_tutorial_runs_and_prints_what_it_shows(served, tmp_path):
    (tmp_path / ".decisis").symlink_to(served.data)
    script = "\n".join(blocks("docs/tutorial.md", "sh"))
    environment = os.environ | path_with_decisis(tmp_path)
    done = subprocess.run(
        ["bash", "-ec", script], cwd=tmp_path, env=environment, capture_output=True, text=True
    )
    assert done.returncode == 0, done.stderr
    assert [shown for shown in blocks("docs/tutorial.md", "text") if shown.strip() not in done.stdout] == []


def test_the_demo_prints_the_readmes_backtest(tmp_path):
    def comparable(output):
        return re.sub(r"[0-9a-f-]{36}| +$", "", output, flags=re.MULTILINE)

    environment = os.environ | path_with_decisis(tmp_path)
    printed = subprocess.run(
        ["decisis", "demo"], env=environment, capture_output=True, text=True, check=True
    ).stdout
    assert comparable(blocks("README.md", "text")[0]) in comparable(printed)
    assert "VERIFIED" in printed


@pytest.mark.parametrize("page", PAGES, ids=lambda page: str(page.relative_to(ROOT)))
def test_links_lead_somewhere(page):
    for target, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", text(page)):
        linked = page.parent / target if target else page
        assert linked.exists(), target
        assert not anchor or anchor in anchors(linked), f"{target}#{anchor}"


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
