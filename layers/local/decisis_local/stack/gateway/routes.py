"""Which function a method and a path belong to."""

from collections.abc import Iterable
from dataclasses import dataclass

from decisis_local.stack.functions import Function


@dataclass(frozen=True)
class Match:
    function: Function
    resource: str
    parameters: dict[str, str]
    public: bool


class Routes:
    def __init__(self, functions: Iterable[Function]) -> None:
        self._resources: dict[str, dict[str, tuple[Function, bool]]] = {}
        for function in functions:
            for trigger in function.triggers("Api"):
                public = trigger.get("Auth", {}).get("Authorizer") == "NONE"
                self._resources.setdefault(trigger["Path"], {})[trigger["Method"].upper()] = (
                    function,
                    public,
                )
        # From the left, a literal segment wins over a parameter.
        self._by_length: dict[int, list[tuple[str, list[str]]]] = {}
        for path in sorted(self._resources, key=lambda path: [part[:1] == "{" for part in path.split("/")]):
            parts = path.split("/")
            self._by_length.setdefault(len(parts), []).append((path, parts))

    def match(self, method: str, raw_path: str) -> Match | None:
        """The path picks the resource before the method is looked at. Parameters stay percent-encoded."""
        segments = raw_path.removesuffix("/").split("/")
        for resource, parts in self._by_length.get(len(segments), []):
            if (parameters := _parameters(parts, segments)) is not None:
                if method not in self._resources[resource]:
                    return None
                function, public = self._resources[resource][method]
                return Match(function, resource, parameters, public)
        return None


def _parameters(parts: list[str], segments: list[str]) -> dict[str, str] | None:
    parameters = {}
    for part, segment in zip(parts, segments, strict=True):
        if part.startswith("{") and segment:
            parameters[part[1:-1]] = segment
        elif part != segment:
            return None
    return parameters
