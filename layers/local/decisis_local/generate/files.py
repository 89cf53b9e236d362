"""The generated files of a checkout, as they should be."""

import json
import pkgutil
import re
from importlib import import_module
from pathlib import Path
from typing import Any

import decisis_functions
from decisis.core.access import Tier
from decisis.edge.route import Route
from decisis_local.generate.openapi import openapi_document

_BLOCK = re.compile(r"(  # BEGIN generated routes\n).*?(  # END generated routes\n)", re.DOTALL)


def all_routes() -> list[Route]:
    modules = pkgutil.walk_packages(decisis_functions.__path__, f"{decisis_functions.__name__}.")
    handlers = [getattr(import_module(module.name), "handler", None) for module in modules]
    return sorted(
        (each for each in handlers if isinstance(each, Route)), key=lambda each: (each.path, each.method)
    )


def generated_files(root: Path) -> dict[Path, str]:
    routes = all_routes()
    template, package = root / "template.yaml", root / "functions" / decisis_functions.__name__
    block = "".join(map(_function, routes))
    directory = {f"{r.method} {r.path}": {"tier": r.tier, "module": r.function.__module__} for r in routes}
    return {
        template: _BLOCK.sub(lambda found: found[1] + block + found[2], template.read_text(encoding="utf-8")),
        package / "routes.json": _json(directory),
        package / "openapi.json": _json(openapi_document(routes)),
    }


def _json(value: Any) -> str:
    return json.dumps(value, indent=1, ensure_ascii=False) + "\n"


def _function(route: Route) -> str:
    module = route.function.__module__
    name = "".join(word.capitalize() for word in re.split(r"[._]", module.partition(".")[2]))
    memory = f"      MemorySize: {route.memory}\n" if route.memory else ""
    public = ", Auth: {Authorizer: NONE}" if route.tier is Tier.PUBLIC else ""
    event = f'Method: {route.method}, Path: "{route.path}"'
    return (
        f"  {name}:\n"
        "    Type: AWS::Serverless::Function\n"
        "    Properties:\n"
        f"      Handler: {module}.handler\n"
        f"      Role: !GetAtt {route.role}.Arn\n"
        f"{memory}"
        "      Events:\n"
        "        Http:\n"
        "          Type: Api\n"
        f"          Properties: {{RestApiId: !Ref Api, {event}{public}}}\n"
    )
