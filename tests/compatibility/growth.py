"""Whether an API description, or an answer, still holds all that an earlier one did."""

BOUNDS = {"minimum": -1, "minLength": -1, "minItems": -1, "maximum": 1, "maxLength": 1, "maxItems": 1}


def losses(old, new, at=""):
    """The places where `new` lacks or changes something of `old`. It may have more keys."""
    if isinstance(old, dict) and isinstance(new, dict):
        return [loss for key in old for loss in losses(old[key], new.get(key, ...), f"{at}/{key}")]
    if isinstance(old, list) and isinstance(new, list) and len(old) == len(new):
        return [
            loss for n, pair in enumerate(zip(old, new, strict=True)) for loss in losses(*pair, f"{at}/{n}")
        ]
    return [] if old == new else [at]


def breaks(old, new):
    """What a client of the OpenAPI document `old` could miss in `new`."""
    schemas, found = _Schemas(old, new), []
    for path, operations in old["paths"].items():
        for method, before in operations.items():
            after = new["paths"].get(path, {}).get(method)
            problems = _operation(schemas, before, after) if after else ["is gone"]
            found += [f"{method} {path}: {problem}" for problem in problems]
    return found


def _operation(schemas, before, after):
    yield from (
        f"{key} changed"
        for key in ("x-tier", "x-mcp-tool")
        if key in before and before[key] != after.get(key)
    )
    yield from schemas.compare(_as_object(before), _as_object(after), "parameters", sent=True)
    yield from _contents(
        schemas, before.get("requestBody", {}), after.get("requestBody", {}), "body", sent=True
    )
    for status, response in before["responses"].items():
        if status not in after["responses"]:
            yield f"{status} is gone"
        else:
            pair = _resolved(schemas.old, response), _resolved(schemas.new, after["responses"][status])
            yield from _contents(schemas, *pair, status, sent=False)


def _contents(schemas, before, after, at, sent):
    for media_type, content in before.get("content", {}).items():
        if media_type not in after.get("content", {}):
            yield f"{at} as {media_type} is gone"
        else:
            yield from schemas.compare(
                content.get("schema", {}), after["content"][media_type].get("schema", {}), at, sent
            )


def _as_object(operation):
    parameters = operation["parameters"]
    return {
        "properties": {each["name"]: each["schema"] for each in parameters},
        "required": [each["name"] for each in parameters if each["required"]],
    }


def _resolved(document, node):
    if "$ref" not in node:
        return node
    *_, section, name = node["$ref"].split("/")
    return document["components"][section][name]


class _Schemas:
    def __init__(self, old, new):
        self.old, self.new = old, new

    def compare(self, before, after, at, sent):
        """What is `sent` must still be accepted. What is answered must still have its fields and types."""
        before, after = _resolved(self.old, before), _resolved(self.new, after)
        if "anyOf" not in before and "anyOf" not in after:
            return list(self._plain(before, after, at, sent))
        olds, news = before.get("anyOf", [before]), after.get("anyOf", [after])
        attempts = [[self.compare(old, new, at, sent) for new in news] for old in olds]
        unmatched = attempts if sent else zip(*attempts, strict=True)
        return [problem for options in unmatched for problem in min(options, key=len)]

    def _plain(self, before, after, at, sent):
        wider = after if sent else before
        if "type" in wider and before.get("type") != after.get("type"):
            yield f"{at} changed its type"
        required = [set(each.get("required", [])) for each in (before, after)]
        for name in required[1] - required[0] if sent else required[0] - required[1]:
            yield f"{at}.{name} is now {'required' if sent else 'optional'}"
        if sent and _narrows(before, after):
            yield f"{at} accepts less"
        for name, field in before.get("properties", {}).items():
            if name in after.get("properties", {}):
                yield from self.compare(field, after["properties"][name], f"{at}.{name}", sent)
            else:
                yield f"{at}.{name} is gone"
        if "items" in before:
            yield from self.compare(before["items"], after.get("items", {}), f"{at}[]", sent)


def _narrows(before, after):
    fewer = "enum" in after and not set(before.get("enum", [...])) <= set(after["enum"])
    tighter = (
        name not in before or sign * after[name] < sign * before[name]
        for name, sign in BOUNDS.items()
        if name in after
    )
    return fewer or any(tighter)
