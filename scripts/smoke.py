"""Deploys template.yaml on ministack, a second emulator of AWS, and does the main job through it.

Unlike the local stack, ministack applies the SAM transform, follows CloudFormation's dependencies and gives
each function a process. It runs this machine's Python, so the layer is installed for that.
"""

import json
import os
import queue
import shutil
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path
from typing import Any

import httpx
from werkzeug import Request, Response

from decisis.aws.clients import call, client
from decisis_local.stack.environment import isolate_from_aws
from decisis_local.stack.gateway import listener
from decisis_local.stack.template import Template

STACK = "decisis"
PATIENCE_SECONDS = 180
INVOICES = "invoice,total\nA,40.10\nB,100.00\nC,100.01\n"


def content(limit: int) -> dict[str, Any]:
    read = {"name": "invoices", "kind": "input", "fields": {"invoice": "text", "total": "number"}}
    card = {
        "id": "limit",
        "sentence": "Hold any invoice above the limit.",
        "require": f"row.total <= {limit}",
    }
    logic = {"subjects": {"from": "invoices", "group_by": "invoice"}, "cards": [card]}
    return {"contract": {"reads": [read]}, "logic": logic}


@contextmanager
def ministack(program: str, scratch: Path) -> Iterator[str]:
    with closing(listener.bind(0)) as free:
        url, port = listener.url_of(free), free.getsockname()[1]
    isolate_from_aws("not-a-secret")
    os.environ["AWS_ENDPOINT_URL"] = url
    settings = {
        "BIND_HOST": listener.HOST,
        "GATEWAY_PORT": str(port),
        "IOT_MTLS_ENABLED": "0",
        "SFTP_ENABLED": "0",
        # Given a Docker engine, ministack would remove containers that it takes for its own.
        "DOCKER_HOST": f"unix://{scratch}/no-docker",
        "PYTHONPATH": "",
        "TMPDIR": str(scratch),
    }
    with (
        Path("build/ministack.log").open("w") as log,
        subprocess.Popen([program], env=os.environ | settings, stdout=log, stderr=log) as server,
    ):
        try:
            wait_for(url)
            yield url
        finally:
            server.terminate()


def wait_for(url: str) -> None:
    for _ in range(PATIENCE_SECONDS):
        with suppress(httpx.ConnectError):
            httpx.get(f"{url}/_ministack/health", trust_env=False)
            return
        time.sleep(1)
    sys.exit("ministack did not start. See build/ministack.log.")


def upload(key: str, data: bytes) -> str:
    call("s3", "put_object", Bucket="artifacts", Key=key, Body=data)
    return f"s3://artifacts/{key}"


def zipped(folder: Path, scratch: Path) -> bytes:
    return Path(shutil.make_archive(str(scratch / "archive"), "zip", folder)).read_bytes()


def deploy(url: str, scratch: Path) -> dict[str, str]:
    """The stack's physical ids, by logical id."""
    site = scratch / "layer" / "python"
    install = ["uv", "pip", "install", "-q", "--python", sys.executable, "--no-deps", "--target", str(site)]
    pins = ["-r", "layers/core/requirements.txt", "-r", "layers/duckdb/requirements.txt"]
    subprocess.run([*install, *pins], check=True)
    shutil.copytree("layers/core/decisis", site / "decisis")

    call("s3", "create_bucket", Bucket="artifacts")
    document = Template.load().document
    document["Globals"]["Function"]["CodeUri"] = upload("functions", zipped(Path("functions"), scratch))
    # The template signs URLs for S3 itself, and nothing here may follow one to AWS.
    document["Globals"]["Function"]["Environment"]["Variables"]["DECISIS_TRANSFER_ENDPOINT"] = url
    layer = upload("layer", zipped(site.parent, scratch))
    for name in ("CoreLayer", "DuckdbLayer"):  # One archive holds both, so that the emulator gets one upload.
        document["Resources"][name]["Properties"]["ContentUri"] = layer
    # CloudFormation turns a parameter into a number where one is due. ministack does not, and stops polling.
    scaling = document["Resources"]["HistoryWorker"]["Properties"]["Events"]["Queue"]["Properties"]
    scaling["ScalingConfig"] = Template(document).resolve(scaling["ScalingConfig"])
    upload("template", json.dumps(document).encode())
    call(
        "cloudformation",
        "create_stack",
        StackName=STACK,
        TemplateURL=f"{url}/artifacts/template",
        Capabilities=["CAPABILITY_IAM", "CAPABILITY_AUTO_EXPAND"],
        Parameters=[{"ParameterKey": "AllowedNetworks", "ParameterValue": "127.0.0.0/8"}],
    )
    formation = client("cloudformation")
    patience = {"Delay": 1, "MaxAttempts": PATIENCE_SECONDS}
    formation.get_waiter("stack_create_complete").wait(StackName=STACK, WaiterConfig=patience)
    pages = formation.get_paginator("list_stack_resources").paginate(StackName=STACK)
    return {
        each["LogicalResourceId"]: each["PhysicalResourceId"]
        for each in pages.search("StackResourceSummaries")
    }


@contextmanager
def webhook_receiver() -> Iterator[tuple[str, queue.Queue[Any]]]:
    received: queue.Queue[Any] = queue.Queue()

    @Request.application
    def receive(request: Request) -> Response:
        received.put(request.get_json())
        return Response()

    with closing(listener.bind(0)) as socket, listener.serving(socket, receive):
        yield listener.url_of(socket), received


def expect(step: str, actual: object, expected: object) -> None:
    if actual != expected:
        sys.exit(f"{step}: expected {expected}, got {actual}. See build/ministack.log.")
    print(f"{step}: {actual}")


def main_job(api: httpx.Client) -> None:
    def post(path: str, **request: Any) -> Any:
        answer = api.post(path, **request)
        if not answer.is_success:
            sys.exit(f"POST {path} answered {answer.status_code}: {answer.text}")
        return answer.json()

    with webhook_receiver() as (receiver, received):
        post("/v1/webhooks", json={"url": receiver, "events": ["app.run.completed"]})
        post(
            "/v1/apps",
            json={"slug": "limit", "display_name": "Limit", "mode": "rules", "content": content(100)},
        )
        post("/v1/apps/limit/versions/1/publish")
        post("/v1/apps/limit/enable")
        run = post("/v1/apps/limit/runs", content=INVOICES, headers={"content-type": "text/csv"})
        verdicts = api.get(f"/v1/runs/{run['id']}/verdicts", params={"rolled": "failed"}).json()["verdicts"]
        expect("Invoices over 100", [verdict["subject_key"] for verdict in verdicts], ["C"])
        expect("The record is sealed", "seal" in api.get(f"/v1/runs/{run['id']}/record").json(), True)
        replay = post("/v1/apps/limit/replays", json={"versionSelector": "active", "window": {}})
        expect("Runs that replay the same", replay["summary"]["same"], 1)
        diff = post("/v1/apps/limit/replay/verdict-diff", json={"content": content(50)})
        expect("Flips at a limit of 50", [flip["subjectKey"] for flip in diff["flips"]], ["B"])
        expect("Webhook", received.get(timeout=PATIENCE_SECONDS)["event"], "app.run.completed")


def main(program: str) -> None:
    with tempfile.TemporaryDirectory() as scratch, ministack(program, Path(scratch)) as url:
        made = deploy(url, Path(scratch))
        print(f"Deployed {len(made)} resources.")
        first = json.dumps({"name": "Smoke", "owner_email": "owner@example.com"})
        keys = json.load(call("lambda", "invoke", FunctionName=made["Bootstrap"], Payload=first)["Payload"])
        expect("Bootstrap", sorted(keys), ["api_key", "invitation_url", "master_key", "workspace_id"])
        base_url = f"{url}/_aws/execute-api/{made['Api']}/live"
        with httpx.Client(base_url=base_url, timeout=PATIENCE_SECONDS, trust_env=False) as api:
            expect("Without a key", api.get("/v1/webhooks").status_code, 401)
            api.headers["Authorization"] = f"Bearer {keys['api_key']}"
            signed = httpx.URL(api.post("/v1/uploads").json()["url"])
            expect("The host of signed URLs", signed.host, listener.HOST)
            main_job(api)
        with webhook_receiver() as (receiver, _):
            settings = {"DECISIS_URL": base_url, "DECISIS_API_KEY": keys["api_key"]}
            doctor = subprocess.run(["decisis", "doctor", "--webhook", receiver], env=os.environ | settings)
        expect("The doctor's exit code", doctor.returncode, 0)


if __name__ == "__main__":
    main(sys.argv[1])
