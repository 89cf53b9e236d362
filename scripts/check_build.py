"""Checks what `sam build` made: its size, its architecture, and that every handler imports from it.

Another machine cannot load the layer's arm64 libraries. So the imports run under Python 3.13 in a copy of
the layer in which those files alone are replaced by this machine's builds of the same releases.
"""

import shutil
import subprocess
import sys
import tempfile
from collections import defaultdict
from pathlib import Path

from ruamel.yaml import YAML

BUILD = Path(".aws-sam/build")
LAYER = BUILD / "CoreLayer" / "python"
MAX_UNZIPPED_BYTES = 250 * 1024 * 1024
ELF_AARCH64 = (183).to_bytes(2, "little")
NATIVE = ("*.so", "*.so.*", "*.dylib")

# The layer's own modules too, since handlers import the heavy ones only when they need them.
IMPORT_ALL = """
import importlib, pkgutil, sys
function, layer, *handlers = sys.argv[1:]
sys.path[:0] = [function, layer]
for handler in handlers:
    module, _, name = handler.rpartition(".")
    assert callable(getattr(importlib.import_module(module), name)), handler
import decisis
for module in pkgutil.walk_packages(decisis.__path__, "decisis."):
    importlib.import_module(module.name)
"""


def size_of(folder: Path) -> int:
    return sum(file.stat().st_size for file in folder.rglob("*") if file.is_file())


def native_files(folder: Path) -> list[Path]:
    return [file for pattern in NATIVE for file in folder.rglob(pattern)]


def handlers_by_folder() -> dict[Path, list[str]]:
    handlers = defaultdict(list)
    for resource in YAML(typ="safe").load(BUILD / "template.yaml")["Resources"].values():
        if resource["Type"] == "AWS::Serverless::Function":
            handlers[BUILD / resource["Properties"]["CodeUri"]].append(resource["Properties"]["Handler"])
    return handlers


def check_layer() -> None:
    for file in native_files(LAYER):
        if file.read_bytes()[18:20] != ELF_AARCH64:
            sys.exit(f"{file} is not built for arm64.")
    for file in LAYER.rglob("*.py"):
        if not (file.parent / "__pycache__" / f"{file.stem}.cpython-313.pyc").exists():
            sys.exit(f"{file} is not compiled for Python 3.13.")


def layer_for_this_machine(scratch: Path) -> Path:
    native, layer = scratch / "native", scratch / "layer"
    install = ["uv", "pip", "install", "-q", "--python", "python3.13", "--no-deps", "--target", str(native)]
    subprocess.run([*install, "-r", "layers/core/requirements.txt"], check=True)
    shutil.copytree(LAYER, layer, ignore=shutil.ignore_patterns(*NATIVE))
    for file in native_files(native):
        target = layer / file.relative_to(native)
        target.parent.mkdir(parents=True, exist_ok=True)
        shutil.copy(file, target)
    return layer


def main() -> None:
    check_layer()
    handlers = handlers_by_folder()
    size = size_of(LAYER) + max(map(size_of, handlers))
    if size > MAX_UNZIPPED_BYTES:
        sys.exit(f"A function and its layer take {size >> 20} MB, past Lambda's 250 MB.")
    with tempfile.TemporaryDirectory() as scratch:
        layer = layer_for_this_machine(Path(scratch))
        for folder, names in handlers.items():
            isolated = ["python3.13", "-I", "-S", "-B", "-c", IMPORT_ALL]
            subprocess.run([*isolated, str(folder), str(layer), *names], check=True)
    count = sum(map(len, handlers.values()))
    print(f"{count} handlers import from the build. A function and its layer take {size >> 20} of 250 MB.")


if __name__ == "__main__":
    main()
