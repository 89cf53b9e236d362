"""What earlier releases stored and offered. The fixtures under releases/ are never edited."""

import json
import zipfile
from contextlib import closing
from copy import deepcopy
from decimal import Decimal

import pytest

from decisis.core.proof.verification import verify
from decisis.edge.directory import openapi_text
from decisis_local.cli.remote import Remote
from tests.compatibility.growth import breaks, losses
from tests.compatibility.record import RELEASES, surface
from tests.harness.apps import ok
from tests.harness.log import Auditor, eventually, log_entries
from tests.harness.served import Served

PROSE = ("/explanation", "/message")


@pytest.fixture(params=sorted(path.name for path in RELEASES.iterdir()))
def release(request):
    return RELEASES / request.param


def promised(release, part):
    with zipfile.ZipFile(release / "promises.zip") as promises:
        return json.loads(promises.read(f"{part}.json"))


def test_its_bundle_verifies(release):
    proof = verify((release / "bundle.zip").read_bytes(), json.loads((release / "keys.json").read_bytes()))
    assert (proof.decided_again, proof.journal[-1].type) == (True, "review.resolved")


@pytest.mark.parametrize("bundle", sorted(RELEASES.glob("*/bundle-with-erased-cells.zip")))
def test_its_bundle_with_erased_cells_verifies(bundle):
    proof = verify(bundle.read_bytes(), json.loads(bundle.with_name("keys.json").read_bytes()))
    assert (proof.decided_again, proof.erased_cells, proof.erased_subjects) == (True, 2, 1)


def test_its_data_folder_opens_whole_and_work_goes_on(release, tmp_path):
    with zipfile.ZipFile(release / "data.zip") as data:
        data.extractall(tmp_path)
    # The folder names a receiver that is long gone, so no address is allowed.
    with closing(Served(tmp_path, DECISIS_ALLOWED_NETWORKS="")) as server:
        api, answers = server.api, promised(release, "answers")
        lost = losses(answers, {path: server.owner.get(path).json() for path in answers})
        assert [place for place in lost if not place.endswith(PROSE)] == []
        remote, keys = Remote(server.url, server.credentials.api_key), ok(api.get("/v1/signing-keys"))
        sealed = [path.split("/")[3] for path in answers if path.endswith("/record")]
        assert {verify(remote.bundle(run_id), keys).decided_again for run_id in sealed} == {True}
        replay = api.post(
            "/v1/apps/invoice-approval/replays", json={"versionSelector": "active", "window": {}}
        )
        assert ok(replay)["summary"]["agreement_rate"] == 1
        started = ok(api.post("/v1/apps/invoice-approval/backtests", json={"sum": {"amount": "total"}}), 202)
        result = remote.until_ended(("backtests", started["id"]), lambda progress: None)["result"]
        assert (result["subjects"], result["moves"][0]["sums"]["amount"]["to"]) == (80, Decimal("4336.2"))
        ok(
            api.post(
                "/v1/apps/claims/runs", json={"input": {"amount": 12.5}, "idempotency_key": "remembered"}
            ),
            200,
        )
        [waiting] = ok(api.get("/v1/apps/loads/reviews", params={"status": "open"}))["reviews"]
        ok(api.post(f"/v1/reviews/{waiting['id']}/resolve", json={"values": {"outcome": "passed"}}))
        assert ok(api.get("/v1/apps/loads/subjects/summary"))["acted"] == 3
        ok(api.post("/v1/apps/claims/runs", json={"input": {"amount": 1}}), 201)
        for path, name in [("/v1/apps/claims/runs", "runs"), ("/v1/apps/loads/reviews", "reviews")]:
            listed = ok(api.get(path))
            made_at = [each["created_at"] for each in listed[name]]
            assert (listed["total"], made_at) == (len(made_at), sorted(made_at, reverse=True))
            assert listed["total"] >= 1


def test_all_its_sealed_runs_enter_the_log_and_pass_an_audit(release, tmp_path, monkeypatch, capsys):
    with zipfile.ZipFile(release / "data.zip") as data:
        data.extractall(tmp_path)
    sealed = {path.split("/")[3] for path in promised(release, "answers") if path.endswith("/record")}
    with closing(Served(tmp_path, DECISIS_ALLOWED_NETWORKS="")) as server:
        eventually(lambda: sealed <= {each["run_id"] for each in log_entries(server.api)})
        audit = Auditor(server.api, server.credentials.api_key, tmp_path, monkeypatch, capsys)
        assert audit("--json")["checkpoint"]["size"] >= len(sealed) > 0


def test_the_api_description_only_grows(release):
    assert breaks(promised(release, "openapi"), json.loads(openapi_text())) == []


def test_commands_flags_and_python_names_only_grow(release):
    assert losses(promised(release, "surface"), surface()) == []


@pytest.mark.parametrize(
    ("change", "said"),
    [
        (lambda api, schemas: api["paths"].pop("/v1/apps"), "is gone"),
        (lambda api, schemas: schemas["RunView"]["properties"].pop("summary"), "summary is gone"),
        (
            lambda api, schemas: schemas["RunView"]["properties"].update(version={"type": "string"}),
            "changed its type",
        ),
        (lambda api, schemas: schemas["RunRequest"].update(required=["input"]), "input is now required"),
        (lambda api, schemas: schemas["NewApp"]["properties"]["slug"].update(maxLength=5), "accepts less"),
    ],
)
def test_a_break_in_the_description_is_noticed(change, said):
    old = json.loads(openapi_text())
    new = deepcopy(old)
    change(new, new["components"]["schemas"])
    assert any(said in found for found in breaks(old, new))
