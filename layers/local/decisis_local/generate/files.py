"""The generated files of a checkout, as they should be."""

import json
import pkgutil
from importlib import import_module
from pathlib import Path
from typing import Any

import decisis_functions
from decisis.edge.route import Route
from decisis_local.generate.openapi import openapi_document
from decisis_local.generate.template import with_routes


def all_routes() -> list[Route]:
    modules = pkgutil.walk_packages(decisis_functions.__path__, f"{decisis_functions.__name__}.")
    handlers = [getattr(import_module(module.name), "handler", None) for module in modules]
    return sorted(
        (each for each in handlers if isinstance(each, Route)), key=lambda each: (each.path, each.method)
    )


def generated_files(root: Path) -> dict[Path, str]:
    routes = all_routes()
    template, package = root / "template.yaml", root / "functions" / decisis_functions.__name__
    directory = {f"{r.method} {r.path}": {"tier": r.tier, "module": r.function.__module__} for r in routes}
    return {
        template: with_routes(template.read_text(encoding="utf-8"), routes),
        package / "routes.json": _json(directory),
        package / "openapi.json": _json(openapi_document(routes)),
    }


def _json(value: Any) -> str:
    return json.dumps(value, indent=1, ensure_ascii=False) + "\n"
