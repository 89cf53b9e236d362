"""All routes as data, written by `make generate`, for those who need them without importing them."""

from functools import cache
from importlib import import_module, resources
from typing import Any

from decisis.core import codec
from decisis.core.access import Tier
from decisis.edge.route import Route

PACKAGE = "decisis_functions"


@cache
def _entries() -> dict[str, dict[str, str]]:
    entries: dict[str, dict[str, str]] = codec.decode_stored(_read("routes.json"))
    return entries


def tier_of(method: str, path: str) -> Tier:
    return Tier(_entries()[f"{method} {path}"]["tier"])


def route_at(method: str, path: str) -> Route:
    found: Route = import_module(_entries()[f"{method} {path}"]["module"]).handler
    return found


@cache
def openapi_text() -> str:
    return _read("openapi.json")


@cache
def openapi() -> dict[str, Any]:
    document: dict[str, Any] = codec.decode_stored(openapi_text())
    return document


def _read(name: str) -> str:
    return resources.files(PACKAGE).joinpath(name).read_text(encoding="utf-8")
