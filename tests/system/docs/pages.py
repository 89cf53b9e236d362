"""Reading the manual's pages, and doing what one says."""

import os
import re
import subprocess
from pathlib import Path

from tests.harness.commands import path_with_decisis

ROOT = Path(__file__).resolve().parents[3]
_BLOCK = re.compile(r"(?:Save this as `([^`]+)`:\n\n)?^```(\w+)\n(.*?)^```", re.DOTALL | re.MULTILINE)
_END = "-- end of block --"
# A reader is slower than the server's workers, and a script is not.
_SETTLE = """
while [ -n "$DECISIS_URL" ] && curl -fsS "$DECISIS_URL/metrics" |
  grep -E '^decisis_jobs_(waiting|running).* [1-9]' >/dev/null
do sleep 0.05; done
"""


def text(page):
    return (ROOT / page).read_text(encoding="utf-8")


def blocks(page, language):
    return [body for _, kind, body in _BLOCK.findall(text(page)) if kind == language]


def spaced(output):
    return " ".join(re.sub("─+", "", output).split())


def follow(page, folder, *, leaving_out, **variables):
    """Save the page's files and run its commands in one shell. Each block must print what follows it."""
    scripts, shown = [], []
    for name, kind, body in _BLOCK.findall(text(page)):
        if name:
            (folder / name).write_text(body, encoding="utf-8")
        elif kind == "sh":
            script = "" if body.strip() in leaving_out else body
            scripts.append(re.sub(r" +# exits with (\d)$", r" && exit 9 || test $? = \1", script, flags=re.M))
            shown.append([])
        elif kind == "text":
            shown[-1].append(body)
    done = subprocess.run(
        ["bash", "-e", "-o", "pipefail", "-c", f"{_SETTLE}echo '{_END}'\n".join(scripts)],
        cwd=folder,
        env=os.environ | {"DECISIS_URL": ""} | path_with_decisis(folder) | variables,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        text=True,
    )
    assert done.returncode == 0, done.stdout
    for expected, printed in zip(shown, done.stdout.split(_END), strict=True):
        assert all(spaced(each) in spaced(printed) for each in expected), done.stdout
    return done.stdout
