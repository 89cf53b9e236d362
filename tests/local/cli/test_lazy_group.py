import os
import subprocess
import sys

import pytest

from decisis_local.cli.lazy_group import command_names, load_command
from decisis_local.cli.main import main


def test_help_lists_each_command_and_imports_none():
    script = (
        "import sys\nfrom decisis_local.cli.main import build_app\n"
        "build_app()(['--help'], standalone_mode=False)\n"
        "assert not [name for name in sys.modules if '.cli.commands.' in name or name == 'pydantic']"
    )
    environment = {**os.environ, "PYTHONPATH": os.pathsep.join(sys.path), "COLUMNS": "300"}
    ran = subprocess.run([sys.executable, "-c", script], env=environment, capture_output=True, text=True)
    assert ran.returncode == 0, ran.stderr
    for name in command_names():
        assert load_command(name).help.splitlines()[0] in ran.stdout


def test_a_mistyped_command_is_wrong_usage_with_a_suggestion(capsys):
    with pytest.raises(SystemExit, match="2"):
        main(["chek"])
    assert "Did you mean 'check'?" in capsys.readouterr().err
