import hashlib
import uuid

import pytest
from cryptography.exceptions import InvalidTag
from cryptography.hazmat.primitives import hashes, serialization
from cryptography.hazmat.primitives.asymmetric import ec

from decisis.aws.clients import Rejected, call
from decisis.ports.keys import MAX_SECRET_BYTES
from decisis.ports.ledger import Corrupt, Missing


@pytest.fixture
def ports(stack):
    return stack.local.backend


def named(*contents):
    return {hashlib.sha256(data).hexdigest(): data for data in contents}


def test_objects_are_read_back_by_their_own_workspace_alone(ports):
    workspace, objects = str(uuid.uuid4()), named(b"", b"\xff" * 1_000_000, b"text")
    ports.ledger.write(workspace, objects)
    ports.ledger.write(workspace, {})
    assert {name: ports.ledger.read(workspace, name) for name in objects} == objects
    with pytest.raises(Missing):
        ports.ledger.read("another", next(iter(objects)))


def test_an_object_is_never_overwritten(ports):
    workspace, [name] = str(uuid.uuid4()), named(b"first")
    for data in (b"first", b"second"):
        ports.ledger.write(workspace, {name: data})
    assert ports.ledger.read(workspace, name) == b"first"


def test_an_object_that_is_not_what_its_name_says_is_not_given_out(ports):
    workspace, [name] = str(uuid.uuid4()), named(b"promised")
    ports.ledger.write(workspace, {name: b"something else"})
    with pytest.raises(Corrupt):
        ports.ledger.read(workspace, name)


def test_a_withdrawn_object_is_read_until_its_copies_are_removed(ports):
    workspace, [gone, kept] = str(uuid.uuid4()), (objects := named(b"gone", b"kept"))
    ports.ledger.write(workspace, objects)
    ports.ledger.withdraw(workspace, [gone])
    ports.ledger.write(workspace, objects)
    copies = ports.ledger.withdraw(workspace, [gone, *named(b"never written")])
    assert (list(copies), ports.ledger.read(workspace, gone)) == ([gone], b"gone")
    for _ in range(2):
        assert ports.ledger.remove(workspace, copies) == {}
    with pytest.raises(Missing):
        ports.ledger.read(workspace, gone)
    assert ports.ledger.withdraw(workspace, [gone]) == {}
    assert ports.ledger.read(workspace, kept) == b"kept"


def test_an_object_written_after_its_withdrawal_outlives_the_old_copies(ports):
    workspace, [name] = str(uuid.uuid4()), (objects := named(b"shared"))
    ports.ledger.write(workspace, objects)
    copies = ports.ledger.withdraw(workspace, [name])
    ports.ledger.write(workspace, objects)
    ports.ledger.remove(workspace, copies)
    assert ports.ledger.read(workspace, name) == b"shared"


@pytest.mark.parametrize("backend_name", ["aws"])
def test_what_object_lock_holds_is_reported_and_removed_once_it_is_free(ports, monkeypatch, travel):
    bucket, lock = str(uuid.uuid4()), {"DefaultRetention": {"Mode": "COMPLIANCE", "Days": 1}}
    call("s3", "create_bucket", Bucket=bucket, ObjectLockEnabledForBucket=True)
    configuration = {"ObjectLockEnabled": "Enabled", "Rule": lock}
    call("s3", "put_object_lock_configuration", Bucket=bucket, ObjectLockConfiguration=configuration)
    monkeypatch.setenv("DECISIS_LEDGER_BUCKET", bucket)
    ports.ledger.write("workspace", objects := named(b"locked"))
    held = ports.ledger.remove("workspace", ports.ledger.withdraw("workspace", objects))
    assert held.keys() == objects.keys()
    travel(2 * 86_400)
    assert ports.ledger.remove("workspace", held) == {}
    assert not {"Versions", "DeleteMarkers"} & call("s3", "list_object_versions", Bucket=bucket).keys()


def test_a_signature_verifies_with_the_public_key(ports):
    key_id = ports.keys.signing_key_id()
    public = serialization.load_der_public_key(ports.keys.public_key(key_id))
    public.verify(ports.keys.sign(key_id, b"sealed"), b"sealed", ec.ECDSA(hashes.SHA256()))
    assert public.curve.name == "secp256r1"


def test_a_secret_opens_only_for_its_workspace(ports):
    secret = "é" * (MAX_SECRET_BYTES // 2)
    first, second = (ports.keys.encrypt("mine", secret) for _ in range(2))
    assert first != second
    assert ports.keys.decrypt("mine", first) == secret
    with pytest.raises((Rejected, InvalidTag)):
        ports.keys.decrypt("theirs", first)
    with pytest.raises((Rejected, ValueError)):
        ports.keys.encrypt("mine", secret + "x")


def test_the_site_is_the_stack_and_its_issuer(stack, ports):
    site = ports.site()
    assert (site.url, stack.client().get(site.discovery_url).json()["issuer"]) == (stack.url, site.issuer)
