"""The two generated parts of template.yaml: a function for each route, and the API's paths to them."""

import re
from collections.abc import Iterator
from itertools import groupby

from decisis.core.access import Tier
from decisis.edge.route import Route

_INVOCATIONS = "arn:${AWS::Partition}:apigateway:${AWS::Region}:lambda:path/2015-03-31/functions"
_READ_DATABASES = ("RunsCreate", "McpPost")
"""The routes that take a run through its reads. They join the stack's VPC, if it has one."""


def with_routes(template: str, routes: list[Route]) -> str:
    """`routes` are in the order of their paths."""
    template = _fill(template, "paths", _paths(routes))
    return _fill(template, "routes", (line for route in routes for line in _function(route)))


def _fill(template: str, part: str, lines: Iterator[str]) -> str:
    """Replace what stands between a part's two markers, at their indentation."""
    block = re.compile(rf"^( *)(# BEGIN generated {part}\n).*?(# END generated {part}\n)", re.S | re.M)
    [found] = block.finditer(template)
    indent, begin, end = found.groups()
    text = "".join(indent + line for line in (begin, *(f"{line}\n" for line in lines), end))
    return template[: found.start()] + text + template[found.end() :]


def _logical_id(route: Route) -> str:
    """CloudFormation replaces a function whose id changes, so a handler's module keeps its path."""
    return "".join(word.capitalize() for word in re.split(r"[._]", route.function.__module__)[2:])


def _function(route: Route) -> Iterator[str]:
    yield f"{_logical_id(route)}:"
    yield "  Type: AWS::Serverless::Function"
    yield "  Properties:"
    yield f"    Handler: {route.function.__module__}.handler"
    yield f"    Role: !GetAtt {route.role}.Arn"
    if route.duckdb:
        yield "    Layers: [!Ref DuckdbLayer]"
    if route.memory:
        yield f"    MemorySize: {route.memory}"
    if _logical_id(route) in _READ_DATABASES:
        yield "    VpcConfig: !If"
        yield "      - JoinsVpc"
        yield '      - SubnetIds: !Split [",", !Ref DatabaseSubnetIds]'
        yield '        SecurityGroupIds: !Split [",", !Ref DatabaseSecurityGroupIds]'
        yield "      - !Ref AWS::NoValue"
    yield "    Tags: {DecisisRouteOf: !Ref AWS::StackName}"


def _paths(routes: list[Route]) -> Iterator[str]:
    for path, methods in groupby(routes, key=lambda route: route.path):
        yield f"{path}:"
        for route in methods:
            yield f"  {route.method.lower()}:"
            if route.tier is Tier.PUBLIC:
                yield "    security: [{NONE: []}]"
            yield "    responses: {}"
            yield "    x-amazon-apigateway-integration:"
            yield "      type: aws_proxy"
            yield "      httpMethod: POST"
            yield "      credentials: !GetAtt GatewayRole.Arn"
            yield f"      uri: !Sub {_INVOCATIONS}/${{{_logical_id(route)}.Arn}}/invocations"
