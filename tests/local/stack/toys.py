"""Functions that stand in for the product's, to test what is around them."""

import json
import threading

from decisis_local.stack.functions import Function

released = threading.Event()


def function(handler, role="WriterRole", events=()):
    return Function(handler, f"{__name__}.{handler}", role, 128, 29, list(events))


def route(handler, method, path, public=False):
    auth = {"Auth": {"Authorizer": "NONE"}} if public else {}
    return function(handler, events=[{"Type": "Api", "Properties": {"Method": method, "Path": path, **auth}}])


def authorize(event, _context):
    token = event["headers"].get("authorization", "").removeprefix("Bearer ")
    if token not in ("good", "nested"):
        raise Exception("The table is down" if token == "crash" else "Unauthorized")
    return {
        "principalId": "someone",
        "policyDocument": {"Statement": [{"Effect": "Allow"}]},
        "context": {"who": {"a": 1} if token == "nested" else "me"},
    }


def echo(event, _context):
    return {"statusCode": 200, "headers": {"WWW-Authenticate": "Basic"}, "body": json.dumps(event)}


def crash(_event, _context):
    raise RuntimeError("a secret")


def flood(_event, _context):
    return {"statusCode": 200, "body": "x" * 7_000_000}


def hang(_event, _context):
    released.wait(30)
    return {"statusCode": 200}


def release(_event, _context):
    released.set()
    return {"statusCode": 200}


def call_aws(event, _context):
    from decisis.aws.clients import call

    call(event["service"], event["operation"], **event["parameters"])
