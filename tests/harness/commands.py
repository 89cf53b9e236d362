"""The `decisis` command for shell scripts that tests run, whether or not the project is installed."""

import os
import shlex
import sys


def path_with_decisis(folder):
    """The environment variables that put it on a shell's path."""
    packages = shlex.quote(os.pathsep.join(map(os.path.abspath, sys.path)))
    script = folder / "decisis"
    script.write_text(
        f'#!/bin/sh\nPYTHONPATH={packages} exec {shlex.quote(sys.executable)} -m decisis_local "$@"\n'
    )
    script.chmod(0o755)
    return {"PATH": f"{folder}{os.pathsep}{os.environ['PATH']}"}
