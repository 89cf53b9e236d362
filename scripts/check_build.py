"""Checks what `sam build` made: its size, its architecture, its console, and that every handler imports.

Another machine cannot load the layer's arm64 libraries. So the imports run under Python 3.13 in a copy of
the layer in which those files alone are replaced by this machine's builds of the same releases.
"""

import re
import shutil
import subprocess
import sys
import tempfile
from itertools import chain
from pathlib import Path

from ruamel.yaml import YAML

BUILD = Path(".aws-sam/build")
LAYERS = [BUILD / name / "python" for name in ("CoreLayer", "DuckdbLayer")]
MAX_UNZIPPED_BYTES = 250 * 1024 * 1024
ELF_AARCH64 = (183).to_bytes(2, "little")
NATIVE = ("*.so", "*.so.*", "*.dylib")

# Each handler imports from its own folder, in a fork that has seen none of our modules. Then comes the rest
# of the layer, since handlers import the heavy parts only when they need them.
IMPORT_ALL = """
import importlib, os, pkgutil, sys
layer, *functions = sys.argv[1:]
sys.path.insert(0, layer)
import boto3, pydantic.main
for folder, handler in zip(functions[::2], functions[1::2]):
    if os.fork() == 0:
        sys.path.insert(0, folder)
        assert callable(pkgutil.resolve_name(":".join(handler.rsplit(".", 1))))
        os._exit(0)
    if os.wait()[1]:
        sys.exit(f"{handler} does not import from the build.")
import decisis
for module in pkgutil.walk_packages(decisis.__path__, "decisis."):
    importlib.import_module(module.name)
"""


def size_of(folder: Path) -> int:
    return sum(file.stat().st_size for file in folder.rglob("*") if file.is_file())


def native_files(folder: Path) -> list[Path]:
    return [file for pattern in NATIVE for file in folder.rglob(pattern)]


def built_functions() -> list[tuple[Path, str]]:
    """The folder and the handler of each."""
    resources = YAML(typ="safe").load(BUILD / "template.yaml")["Resources"].values()
    functions = [each["Properties"] for each in resources if each["Type"] == "AWS::Serverless::Function"]
    return [(BUILD / function["CodeUri"], function["Handler"]) for function in functions]


def check_layer(layer: Path) -> None:
    for file in native_files(layer):
        if file.read_bytes()[18:20] != ELF_AARCH64:
            sys.exit(f"{file} is not built for arm64.")
    for file in layer.rglob("*.py"):
        if not (file.parent / "__pycache__" / f"{file.stem}.cpython-313.pyc").exists():
            sys.exit(f"{file} is not compiled for Python 3.13.")


def check_console(folder: Path) -> None:
    named = re.findall(r'(?:src|href)="\./([^"]+)"', (folder / "index.html").read_text())
    if not any(name.endswith(".js") for name in named) or not all((folder / name).exists() for name in named):
        sys.exit(f"{folder} lacks files that the console's page needs.")


def layer_for_this_machine(scratch: Path) -> Path:
    native, layer = scratch / "native", scratch / "layer"
    install = ["uv", "pip", "install", "-q", "--python", "python3.13", "--no-deps", "--target", str(native)]
    pins = ["-r", "layers/core/requirements.txt", "-r", "layers/duckdb/requirements.txt"]
    subprocess.run([*install, *pins], check=True)
    for built in LAYERS:
        shutil.copytree(built, layer, ignore=shutil.ignore_patterns(*NATIVE), dirs_exist_ok=True)
    for file in native_files(native):
        target = layer / file.relative_to(native)
        target.parent.mkdir(parents=True, exist_ok=True)
        shutil.copy(file, target)
    return layer


def main() -> None:
    for layer in LAYERS:
        check_layer(layer)
    check_console(BUILD / "console")
    functions = built_functions()
    size = sum(map(size_of, LAYERS)) + max(size_of(folder) for folder, _ in functions)
    if size > MAX_UNZIPPED_BYTES:
        sys.exit(f"A function and its layers take {size >> 20} MB, past Lambda's 250 MB.")
    with tempfile.TemporaryDirectory() as scratch:
        arguments = [layer_for_this_machine(Path(scratch)), *chain.from_iterable(functions)]
        command = ["python3.13", "-I", "-S", "-B", "-c", IMPORT_ALL, *map(str, arguments)]
        if status := subprocess.run(command).returncode:
            sys.exit(status)
    print(f"{len(functions)} handlers import. A function and its layers take {size >> 20} of 250 MB.")


if __name__ == "__main__":
    main()
