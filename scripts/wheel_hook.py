"""Builds the console into the wheel. Without a fitting Node.js the wheel is still made, and has none."""

import shutil
import subprocess
import tempfile
from pathlib import Path
from typing import Any

from hatchling.builders.hooks.plugin.interface import BuildHookInterface

OLDEST_NODE = (20, 19)


def has_node() -> bool:
    if not (shutil.which("node") and shutil.which("npm")):
        return False
    version = subprocess.check_output(["node", "-p", "process.versions.node"], text=True)
    return tuple(map(int, version.split(".")[:2])) >= OLDEST_NODE


class ConsoleHook(BuildHookInterface):  # type: ignore[type-arg]
    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        if version == "editable":  # A checkout serves what `make console` has built.
            return
        if not has_node():
            self.app.display_warning("Node.js 20.19 or later was not found, so this wheel has no console.")
            return
        self._scratch = tempfile.TemporaryDirectory()
        copy = Path(self._scratch.name, "console")
        shutil.copytree(
            Path(self.root, "console"), copy, ignore=shutil.ignore_patterns("node_modules", "dist")
        )
        subprocess.run(["npm", "ci", "--omit=dev", "--ignore-scripts"], cwd=copy, check=True)
        subprocess.run(["npm", "run", "build"], cwd=copy, check=True)
        build_data["force_include"][str(copy / "dist")] = "decisis_local/shipped/console/dist"
