import io
import random
import zipfile

import httpx
import pytest
from joserfc import jws
from joserfc.jwk import ECKey

from decisis.aws.clients import call
from decisis.core.proof import bundle
from decisis.core.proof.verification import verify
from decisis.core.refusals import Invalid
from tests.harness.apps import CLAIM, LOADS, TestApp, loads, ok, refused, varied
from tests.harness.tasks import EXTERNAL, Decider


def exported(api, run):
    return httpx.get(ok(api.get(f"/v1/runs/{run['id']}/reconstruction"))["url"], trust_env=False).content


def keys(api):
    return ok(api.get("/v1/signing-keys"))


def files_of(data):
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        return {name: archive.read(name) for name in archive.namelist()}


def broken_part(files, jwks):
    with pytest.raises(Invalid) as refusal:
        verify(bundle.zipped(files), jwks)
    return refusal.value.details["part"]


@pytest.fixture
def proved(api, stack):
    """The files of a run that read a table and had a review resolved after its seal, and the keys."""
    ok(api.post("/v1/reference-data", json={"name": "caps", "data": [{"most": 100}]}), 201)
    content = varied(LOADS, cards=[{"id": "cap", "require": "row.quantity <= caps[0].most"}])
    content["contract"]["reads"].append({"name": "caps", "kind": "reference_table", "ref": "caps"})
    app = TestApp.live(api, content)
    run = app.run(loads(a=1, b=200, c=None))
    stack.drain()
    ok(api.post(f"/v1/reviews/{app.reviews()[0]['id']}/resolve", json={"values": {"outcome": "passed"}}))
    return files_of(exported(api, run)), keys(api)


def test_a_bundle_is_proved_by_deciding_again(proved):
    proof = verify(bundle.zipped(proved[0]), proved[1])
    assert (proof.decided_again, proof.record.summary.failed, proof.journal[-1].type) == (
        True,
        1,
        "review.resolved",
    )


def test_one_changed_byte_in_any_part_fails_and_names_the_part(proved):
    (files, jwks), chance = proved, random.Random(7)
    assert len(files) >= 8
    for name, data in files.items():
        for position in (0, len(data) - 1, *chance.sample(range(len(data)), 40)):
            changed = (
                data[:position] + bytes([data[position] ^ 1 << chance.randrange(8)]) + data[position + 1 :]
            )
            assert broken_part(files | {name: changed}, jwks) == name, position


def test_a_missing_or_an_added_part_fails(proved):
    files, jwks = proved
    for name in files:
        assert broken_part({other: data for other, data in files.items() if other != name}, jwks) == name
    assert broken_part(files | {"note.txt": b"Approved."}, jwks) == "note.txt"


def test_dropping_any_journal_entry_fails_a_resolution_after_the_seal_too(proved):
    files, jwks = proved
    lines = files["journal.jsonl"].splitlines(keepends=True)
    for dropped in range(len(lines)):
        assert (
            broken_part(files | {"journal.jsonl": b"".join(lines[:dropped] + lines[dropped + 1 :])}, jwks)
            == "journal.jsonl"
        )


def test_a_seal_by_another_key_or_for_another_purpose_fails(proved):
    files, jwks = proved
    real = jws.extract_compact(files["seal.jws"])
    forged = jws.serialize_compact(real.protected, real.payload, ECKey.generate_key("P-256")).encode()
    assert broken_part(files | {"seal.jws": forged}, jwks) == "seal.jws"
    assert broken_part(files | {"journal.jws": files["seal.jws"]}, jwks) == "journal.jws"


def test_a_well_sealed_verdict_that_the_rules_do_not_give_fails(api, monkeypatch):
    from decisis.core.compiler.logic import compile_content
    from decisis.features.deciding import attempt

    decide, lax = attempt.decide, compile_content(varied(LOADS, limit=999))
    monkeypatch.setattr(attempt, "decide", lambda _, episode: decide(lax, episode))
    run = TestApp.live(api, LOADS).run(loads(a=200))
    assert broken_part(files_of(exported(api, run)), keys(api)).startswith("verdicts/")


@pytest.mark.aws
def test_records_sealed_before_a_key_rotation_still_verify(api, monkeypatch):
    app = TestApp.live(api, CLAIM)
    before = app.run({"amount": 1})
    newer = call("kms", "create_key", KeySpec="ECC_NIST_P256", KeyUsage="SIGN_VERIFY")["KeyMetadata"]["Arn"]
    # A stack update moves the setting and the roles' grant together.
    monkeypatch.setenv("DECISIS_SIGNING_KEY", newer)
    monkeypatch.setattr("tests.harness.roles.allows", lambda *_: True)
    bundles = [exported(api, run) for run in (before, app.run({"amount": 1}))]
    assert all(verify(each, keys(api)).decided_again for each in bundles)
    assert len({jws.extract_compact(files_of(each)["seal.jws"]).protected["kid"] for each in bundles}) == 2


def test_outside_decisions_fallbacks_and_cancelled_runs_verify(api, stack, owner):
    app = TestApp.live(api, EXTERNAL)
    decider, runs = Decider(stack, owner, app), [app.run({"amount": 1}) for _ in range(3)]
    refused(api.get(f"/v1/runs/{runs[0]['id']}/reconstruction"), 404)
    ok(decider.submit(runs[0], decider.claim(runs[0]), confidence=0.50))
    ok(decider.post(runs[1], "fail", execution_epoch=decider.claim(runs[1]), reason="No."))
    ok(app.post("/disable"))
    assert [verify(exported(api, run), keys(api)).decided_again for run in runs] == [True, True, False]


def test_what_is_no_bundle_or_no_key_set_is_refused_clearly(proved):
    for data, jwks, reason in ((b"plain text", proved[1], "verification_failed"), (b"", [], "invalid_keys")):
        with pytest.raises(Invalid) as refusal:
            verify(data, jwks)
        assert refusal.value.reason == reason
