"""The commands of the README and the guides are run, and print what the pages show."""

import os
import shutil
import subprocess
from contextlib import closing

import pytest

from tests.harness.commands import path_with_decisis
from tests.harness.receiver import Receiver
from tests.harness.served import Served
from tests.system.docs.pages import ROOT, blocks, follow, spaced, text

GUIDES = sorted(ROOT.glob("docs/guides/*.md"))
SERVING = ("decisis serve", "decisis serve --demo")


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    """Stands for both commands of SERVING, on a free port."""
    with closing(Served(tmp_path_factory.mktemp("guides") / "data", "--demo")) as served:
        yield served


@pytest.mark.skipif(not all(map(shutil.which, ("curl", "jq"))), reason="The guides need curl and jq.")
@pytest.mark.parametrize("guide", GUIDES, ids=lambda guide: guide.stem)
def test_a_guide_can_be_followed(guide, server, tmp_path):
    (tmp_path / ".decisis").symlink_to(server.data)
    with Receiver() as receiver:
        follow(guide, tmp_path, leaving_out=SERVING, RECEIVER_URL=receiver.url)
        acts = [(event["data"]["act"], event["data"]["subject_key"]) for event in receiver.events()]
    assert acts == ([("refund", "A-17")] if "RECEIVER_URL" in text(guide) else [])
    for webhook in server.api.get("/v1/webhooks").json()["data"]:
        server.api.delete(f"/v1/webhooks/{webhook['id']}")


def test_the_readme_has_no_command_that_is_not_run():
    """`make installs` runs the second block too, and then the third in what that installed."""
    first, install, _, serve = blocks("README.md", "sh")
    assert [line.split("#")[0].strip() for line in first.splitlines()] == ["make demo", "make test"]
    assert "\nmake test\n" in text(".ci/run")
    assert install.endswith("pip install .\n")
    assert serve.strip() in SERVING


def test_make_demo_prints_the_readmes_backtest(tmp_path):
    path_with_decisis(tmp_path)
    command = ["make", "--assume-old=.venv/product", f"BIN={tmp_path}", "demo"]
    printed = subprocess.run(command, cwd=ROOT, capture_output=True, text=True, check=True).stdout
    assert spaced(blocks("README.md", "text")[0]) in spaced(printed)
    assert "VERIFIED" in printed


def test_the_readme_leads_to_a_backtest_of_ones_own_file(tmp_path):
    (tmp_path / "invoices.csv").write_bytes((ROOT / "tests/system/docs/invoices.csv").read_bytes())
    command = ["bash", "-ec", blocks("README.md", "sh")[2]]
    environment = os.environ | path_with_decisis(tmp_path)
    done = subprocess.run(command, cwd=tmp_path, env=environment, capture_output=True, text=True, check=True)
    assert "hold approve 1 1,250.50" in spaced(done.stdout)
