"""What release 0.1.0 decided on misread values stands, and what it paid is not paid again."""

import zipfile

import pytest

from decisis.core.proof.verification import verify
from decisis.features.fanout import chunks, planning
from decisis.features.standing import acts, key_index
from decisis_local.cli.remote import Remote
from decisis_local.stack.options import LOCAL_OWNER
from tests.compatibility.misread import DATA, LONG, PADDED, VALUES, XLSX, coded, of_ids
from tests.harness.apps import CLAIM, LOADS, TestApp, ok, varied
from tests.harness.reviews import resolve
from tests.harness.stack import EmbeddedStack


@pytest.fixture(scope="module")
def upgraded(tmp_path_factory):
    folder = tmp_path_factory.mktemp("misread")
    with zipfile.ZipFile(DATA) as data:
        data.extractall(folder)
    with EmbeddedStack.open(folder) as opened:
        yield opened


@pytest.fixture
def stack(upgraded):
    return upgraded.activate()


@pytest.fixture
def api(stack):
    return stack.client(stack.session(LOCAL_OWNER))


@pytest.fixture
def paid(stack, monkeypatch):
    """Finishes all work, and gives the keys of the subjects that were paid since it was last called."""
    fired, emit = [], acts.emit
    monkeypatch.setattr(acts, "emit", lambda event: fired.append(event.subject_key) or emit(event))

    def since():
        stack.drain()
        keys, fired[:] = sorted(set(fired)), []
        return keys

    return since


def stored(api, slug, *, edition=1):
    app = object.__new__(TestApp)
    app.api, app.path = api, f"/v1/apps/{slug}"
    if edition == 2:
        app.publish(LOADS | {"semantics": 2})
    return app


@pytest.mark.parametrize(("slug", "edition"), [("zeros", 1), ("zeros-as-text", 2)])
def test_a_number_that_lost_its_zeros_is_the_same_subject(api, paid, slug, edition):
    app = stored(api, slug, edition=edition)
    assert set(app.subjects()) == {"4711", "0"}
    if edition == 1:
        ok(app.run_file(coded(4711, 815), XLSX), 201)
    else:
        app.run(of_ids("004711", "000815"))
    assert paid() == ["000815"]
    app.run(of_ids("004711", "000000"))
    assert paid() == ["0"]
    assert (set(app.subjects()), app.reviews()) == ({"4711", "0", "000815"}, [])
    found = ok(api.get("/v1/subjects", params={"q": "004711"}))["data"]
    assert {each["subject_key"] for each in found} == {"4711"}


def test_a_formats_prefix_and_a_text_wrapper_make_no_new_subject(api, paid):
    prefixed, wrapped = stored(api, "prefixed"), stored(api, "wrapped")
    ok(prefixed.run_file(coded(7, 8, written='"INV-"000'), XLSX), 201)
    ok(wrapped.run_file(b'id,quantity\n"=""004711""",5\n'), 201)
    assert paid() == ["INV-008"]
    prefixed.run(of_ids("INV-007", "PO-007"))
    assert paid() == ["PO-007"]


def test_a_key_that_was_read_rightly_is_not_taken_for_one_with_zeros(api, paid):
    ok(stored(api, "plain").run_file(coded(4711), XLSX), 201)
    assert paid() == ["004711"]


def test_new_subjects_with_and_without_zeros_are_two(api, paid):
    app = TestApp.live(api, LOADS)
    ok(app.run_file(coded(4711, written="General"), XLSX), 201)
    assert paid() == ["4711"]
    ok(app.run_file(coded(4711), XLSX), 201)
    app.run(of_ids("815", "0815"))
    assert paid() == ["004711", "0815", "815"]


def test_where_either_of_two_subjects_was_paid_a_person_says_which(api, paid):
    app = stored(api, "zeros-and-none", edition=2)
    for _ in range(2):
        app.run(of_ids("4711", "004711"))
        assert paid() == []
    [review] = [each for each in app.reviews() if each["subject_key"] == "004711"]
    assert "under the key 4711" in review["question"]
    ok(resolve(api, review))
    assert paid() == ["004711"]


def test_a_long_number_that_was_rounded_goes_to_a_person(api, paid):
    app = stored(api, "long")
    app.run(of_ids(str(LONG), str(LONG + 10**6)))
    assert paid() == [str(LONG + 10**6)]
    assert [each["subject_key"] for each in app.reviews()] == [str(LONG)]


@pytest.mark.parametrize(("slug", "edition"), [("padded", 2), ("padded-again", 1)])
def test_untidy_keys_are_the_same_subjects_however_they_come_now(api, paid, monkeypatch, slug, edition):
    monkeypatch.setattr(key_index, "_A_STEP", 4)
    for module in (planning, chunks):
        monkeypatch.setattr(module, "CHUNK", 2)
    app = stored(api, slug, edition=edition)
    assert len(app.reviews()) == 2
    app.run(of_ids("A-1", " B 2", "C-3", "twin", "new"))
    assert (paid(), app.reviews()) == (["new"], [])
    app.run(of_ids(*PADDED, "A-1\t", "new "))
    assert paid() == []
    asked = ["A-1\t"] if edition == 1 else []
    assert [each["subject_key"] for each in app.reviews()] == asked
    assert ok(app.get("/subjects/summary"))["in_review"] == len(asked)


def test_a_subject_of_edition_1_is_known_in_edition_2(api, paid):
    fields = {"id": "text", "born": {"type": "date", "format": "DD/MM/YY"}, "quantity": "number"}
    content = varied(LOADS)
    content["contract"]["reads"][0]["fields"] = fields
    content["logic"]["subjects"]["group_by"] = ["id", "born"]
    rows = {"loads": [{"id": "a/b ", "born": "14/06/84", "quantity": 1}]}
    rows["loads"] += [{"id": "c", "born": "14/06/64", "quantity": 1}]
    app = TestApp.live(api, content | {"semantics": 1})
    app.run(rows)
    assert paid() == ["a%2Fb /1984-06-14", "c/2064-06-14"]
    app.publish(content | {"semantics": 2})
    app.run(rows)
    assert (paid(), len(app.subjects())) == ([], 2)


@pytest.mark.parametrize(("slug", "key"), [("zeros-read", "004711"), ("padded-read", "A-1")])
def test_an_app_that_reads_another_finds_its_subjects_by_their_keys_of_today(api, slug, key):
    read = {"name": "billed", "kind": "app", "ref": slug, "key": "subject_key"}
    cards = [{"id": "new", "require": "!(input.id in billed)"}]
    app = TestApp(api)
    ok(app.post("/grants", kind="app", ref=slug), 201)
    app.draft(varied(CLAIM, contract={"reads": [read]}, cards=cards))
    outcomes = [app.run({"id": each, "amount": 1}, dry_run=True)["outcome"] for each in (key, "other")]
    assert outcomes == ["failed", "passed"]


def test_its_runs_verify_and_replay_as_they_were_and_the_diff_shows_what_edition_2_moves(stack, api):
    app, keys = stored(api, "values"), ok(api.get("/v1/signing-keys"))
    runs = ok(app.get("/runs"))["runs"]
    assert [run["summary"]["passed"] for run in runs] == [1, 2, 1]
    remote = Remote(stack.url, stack.session(LOCAL_OWNER))
    assert [verify(remote.bundle(run["id"]), keys).decided_again for run in runs] == [True] * 3
    replay = ok(app.post("/replays", versionSelector="active", window={}))
    assert replay["summary"]["agreement_rate"] == 1
    app.draft(VALUES | {"semantics": 2})
    deltas = ok(app.post("/replay/verdict-diff"))["ruleDeltas"]
    assert {each["ruleId"] for each in deltas} == {"allowed", "recent", "capped"}
