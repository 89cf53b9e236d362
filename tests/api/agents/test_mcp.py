import asyncio
from contextlib import asynccontextmanager

import httpx2
import pytest
from jsonschema import Draft202012Validator
from mcp import Client
from mcp.client.streamable_http import streamable_http_client

from decisis.edge.mcp.schemas import fixed_tools
from tests.harness.apps import CLAIM, LOADS, TestApp, loads, ok, refused, varied
from tests.harness.tasks import EXTERNAL, Decider, granted_key


@asynccontextmanager
async def connected(url, token):
    async with (
        httpx2.AsyncClient(headers={"Authorization": f"Bearer {token}"}, timeout=60, trust_env=False) as http,
        Client(streamable_http_client(f"{url}/mcp", http_client=http)) as client,
    ):
        yield client


def rpc(client, method, **params):
    return ok(client.post("/mcp", json={"jsonrpc": "2.0", "id": 1, "method": method, "params": params}))


def use(client, tool, **arguments):
    return rpc(client, "tools/call", name=tool, arguments=arguments)["result"]


def tool_names(client):
    return {tool["name"] for tool in rpc(client, "tools/list")["result"]["tools"]}


def test_the_official_client_builds_publishes_and_runs_an_app(served):
    async def session():
        async with connected(served.url, served.credentials.api_key) as client:

            async def call(tool, **arguments):
                result = await client.call_tool(tool, arguments)
                assert not result.is_error, result.content
                return result.structured_content

            async def is_listed():
                return "app_invoice_approval" in [tool.name for tool in (await client.list_tools()).tools]

            app = {"app_id": "invoice-approval"}
            await call("create_app", slug="invoice-approval", display_name="Invoices", content=LOADS)
            await call("run_app", **app, input=loads(a=1, b=120), dry_run=True)
            await call("save_acceptance", **app, cases=[{"subject_key": "b", "expected_outcome": "failed"}])
            assert (await call("check_acceptance", **app))["pass"]
            await call("publish_version", **app, version=1)
            assert not await is_listed()
            await call("enable_app", **app)
            assert await is_listed()
            run = await call("app_invoice_approval", input=loads(a=1, b=120))
            assert (await call("get_verdicts", run_id=run["id"], rolled="failed"))["verdicts"][0][
                "subject_key"
            ] == "b"
            await call("save_draft", **app, content=varied(LOADS, limit=150))
            assert (await call("verdict_diff", **app))["summary"]["flippedSubjects"] == 1
            assert (await call("publish_version", **app, version=2))["status"] == "published"
            await call("disable_app", **app)
            assert not await is_listed()
            refusal = await client.call_tool("app_invoice_approval", {"input": loads(a=1)})
            assert (refusal.is_error, refusal.structured_content["reason"]) == (True, "app_disabled")

    asyncio.run(session())


def test_whatever_rest_refuses_a_caller_mcp_refuses_for_the_same_reason(api, owner, stack):
    mine, other = TestApp.live(api, CLAIM), TestApp.live(api, EXTERNAL)
    run = other.run({"amount": 1})
    ids = {"app_id": other.id, "run_id": run["id"], "task_id": run["task_id"], "version": 1}
    reader = ok(owner.post("/v1/account/keys", json={"name": "Reader", "scopes": ["read"]}), 201)["key"]
    compared = 0
    for key in (reader, granted_key(owner, mine, "operate"), granted_key(owner, mine, "decide")):
        client = stack.client(key)
        for tool in fixed_tools().values():
            given = {
                name: ids.get(name, "none")
                for name in tool.input_schema["required"]
                if f"{{{name}}}" in tool.path
            }
            rest = client.request(tool.method, tool.path.format(**given))
            if rest.status_code == 403:
                result = use(client, tool.name, **given)
                assert (result["isError"], result["structuredContent"]["reason"]) == (
                    True,
                    rest.json()["reason"],
                ), tool.name
                compared += 1
    assert compared > 2 * len(fixed_tools())


def test_a_strict_key_is_offered_its_own_apps_and_the_tools_that_it_can_use(api, owner, stack):
    mine, _other = TestApp.live(api, CLAIM, "mine"), TestApp.live(api, CLAIM, "other")
    operator = stack.client(granted_key(owner, mine, "operate", scopes=["read", "write"]))
    assert {name for name in tool_names(operator) if name.startswith("app_")} == {"app_mine"}
    assert use(operator, "app_other", input={})["structuredContent"]["reason"] == "insufficient_app_grant"
    deciding = tool_names(Decider(stack, owner, mine).api)
    assert "submit_decision" in deciding
    assert not deciding & {"app_mine", "publish_version", "get_run"}


def test_an_agent_decides_a_task_through_tools(api, owner, stack):
    app = TestApp.live(api, EXTERNAL)
    task, agent = {"task_id": app.run({"amount": 1})["task_id"]}, Decider(stack, owner, app).api
    assert use(agent, "claim_decision_task", **task)["structuredContent"]["task"]["execution_epoch"] == 1
    [row] = use(agent, "read_decision_package", **task, limit=5)["structuredContent"]["data"]
    decision = {
        "outcome": {"decision": "hold"},
        "evidence": [row["record"]["amount"]["locator"]],
        "rationale": "No.",
    }
    assert (
        use(agent, "submit_decision", **task, execution_epoch=1, **decision)["structuredContent"]["status"]
        == "submitted"
    )


def test_numbers_stay_exact_through_a_tool(api):
    TestApp.live(api, CLAIM, "claims")
    call = b'{"jsonrpc":"2.0","id":1,"method":"tools/call","params":{"name":"app_claims","arguments":%s}}'
    run = ok(api.post("/mcp", content=call % b'{"input":{"amount":100.000000000000000000001}}'))["result"][
        "structuredContent"
    ]
    assert (run["decision"], str(run["outputs"]["amount"])) == ("hold", "100.000000000000000000001")


def test_read_only_tools_write_nothing(api, aws_calls):
    app = TestApp.live(api, CLAIM)
    app.run({"amount": 50})
    aws_calls.clear()
    assert not use(api, "verdict_diff", app_id=app.slug, content=varied(CLAIM, limit=1))["isError"]
    assert not use(api, "replay", app_id=app.slug, versionSelector="active", window={})["isError"]
    assert not [call for call in aws_calls if call.writes]


def test_every_tools_schema_stands_alone(api):
    for tool in rpc(api, "tools/list")["result"]["tools"]:
        Draft202012Validator.check_schema(tool["inputSchema"])
        assert "#/components" not in str(tool)
    schema = Draft202012Validator(fixed_tools()["save_acceptance"].input_schema)
    assert [
        schema.is_valid({"app_id": "a", "cases": [{"expected_decision": each}]}) for each in ("hold", 3)
    ] == [True, False]


def test_a_401_leads_to_oauth_discovery(stack):
    answer = stack.client().post("/mcp", json={})
    metadata = answer.headers["www-authenticate"].split('"')[1]
    assert (answer.status_code, metadata) == (401, f"{stack.url}/.well-known/oauth-protected-resource/mcp")
    assert ok(stack.client().get(metadata))["authorization_servers"]
    refused(stack.client(stack.master_key).post("/mcp", json={}), 403, "workspace_required")


@pytest.mark.parametrize(
    ("body", "status", "code"),
    [
        (b"{", 400, -32700),
        (b"[]", 400, -32600),
        (b'{"jsonrpc":"2.0","id":{},"method":"ping"}', 400, -32600),
        (b'{"jsonrpc":"2.0","id":1,"method":"resources/list"}', 200, -32601),
        (b'{"jsonrpc":"2.0","id":1,"method":"tools/call"}', 200, -32602),
        (b'{"jsonrpc":"2.0","id":1,"method":"tools/call","params":{"name":"nothing"}}', 200, -32602),
    ],
)
def test_a_malformed_message_is_a_json_rpc_error(api, body, status, code):
    assert ok(api.post("/mcp", content=body), status)["error"]["code"] == code


def test_notifications_are_accepted_and_no_stream_is_offered(api):
    assert api.post("/mcp", json={"jsonrpc": "2.0", "method": "notifications/initialized"}).status_code == 202
    assert api.get("/mcp").status_code == 405
