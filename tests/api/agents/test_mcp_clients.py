"""What real clients do before their first tool call: sign in, and settle on a revision."""

import asyncio
from urllib.parse import parse_qsl, urlsplit

import httpx
import httpx2
import pytest
from mcp import Client
from mcp.client.oauth import BrowserAuth
from mcp.client.streamable_http import streamable_http_client
from mcp_types.methods import validate_server_result
from mcp_types.version import LATEST_HANDSHAKE_VERSION, LATEST_PROTOCOL_VERSION

from tests.harness.apps import CLAIM, TestApp, ok

META = {
    "io.modelcontextprotocol/protocolVersion": LATEST_PROTOCOL_VERSION,
    "io.modelcontextprotocol/clientCapabilities": {},
}


def newest(api, method, headers=None, **params):
    usual = {
        "mcp-protocol-version": LATEST_PROTOCOL_VERSION,
        "mcp-method": method,
        "mcp-name": params.get("name", ""),
    }
    message = {"jsonrpc": "2.0", "id": 1, "method": method, "params": {"_meta": META, **params}}
    return api.post("/mcp", json=message, headers=usual | (headers or {}))


@pytest.mark.parametrize(
    ("mode", "revision"), [("auto", LATEST_PROTOCOL_VERSION), ("legacy", LATEST_HANDSHAKE_VERSION)]
)
def test_the_official_client_signs_in_and_calls_a_tool(stack, api, owner, mode, revision):
    TestApp.live(api, CLAIM, "claims")
    resources, browsing = [], []

    def allow(url):
        consent = httpx.get(url, trust_env=False).headers["location"]
        asked = dict(parse_qsl(urlsplit(consent).query))
        resources.append(asked["resource"])
        allowed = owner.post("/oauth/authorize", data=asked | {"decision": "allow"})
        httpx.get(allowed.headers["location"], trust_env=False)

    async def open_url(url):
        browsing.append(asyncio.create_task(asyncio.to_thread(allow, url)))

    async def session():
        auth = BrowserAuth(
            "A test", open_url=open_url, http_client_factory=lambda: httpx2.AsyncClient(trust_env=False)
        )
        async with (
            httpx2.AsyncClient(auth=auth, timeout=60, trust_env=False) as http,
            Client(streamable_http_client(f"{stack.url}/mcp", http_client=http), mode=mode) as client,
        ):
            run = await client.call_tool("app_claims", {"input": {"amount": 101}})
            return client.protocol_version, run.structured_content["decision"]

    assert asyncio.run(asyncio.wait_for(session(), 60)) == (revision, "hold")
    assert resources == [f"{stack.url}/mcp"]


def test_a_page_can_read_the_401_whose_metadata_names_the_address_that_was_called(stack, api):
    page = {"origin": "https://client.example"}
    refused = stack.client().post("/mcp", json={}, headers=page)
    assert refused.headers["access-control-allow-origin"] == "*"
    assert "www-authenticate" in refused.headers["access-control-expose-headers"].lower()
    metadata = stack.client().get(refused.headers["www-authenticate"].split('"')[1], headers=page)
    assert ok(metadata)["resource"] == f"{stack.url}/mcp"
    for answer in (metadata, newest(api, "tools/list", page), api.get("/mcp", headers=page)):
        assert answer.headers["access-control-allow-origin"] == "*"


@pytest.mark.parametrize(
    ("method", "params"), [("server/discover", {}), ("tools/list", {}), ("tools/call", {"name": "list_apps"})]
)
def test_an_answer_fits_the_newest_revisions_schema(api, method, params):
    validate_server_result(method, LATEST_PROTOCOL_VERSION, ok(newest(api, method, **params))["result"])


@pytest.mark.parametrize(
    ("method", "headers", "params", "status", "code"),
    [
        ("tools/list", {"mcp-protocol-version": "2099-01-01"}, {}, 400, -32022),
        ("tools/list", {}, {"_meta": {}}, 400, -32602),
        ("tools/list", {"mcp-method": "ping"}, {}, 400, -32020),
        ("tools/call", {"mcp-name": "get_app"}, {"name": "list_apps"}, 400, -32020),
        ("initialize", {}, {}, 404, -32601),
    ],
)
def test_a_request_that_breaks_the_newest_revision_is_refused(api, method, headers, params, status, code):
    assert ok(newest(api, method, headers, **params), status)["error"]["code"] == code
