import uuid

import pytest

from decisis.core.refusals import NotFound, TooLarge

LIMITS = {
    "aws": ("decisis.aws.transfers", "tests.harness.moto_stack.signed_urls"),
    "embedded": ("decisis_local.embedded.transfers", "decisis_local.stack.gateway.signed_urls"),
}


@pytest.fixture
def transfers(stack):
    return stack.local.backend.transfers


@pytest.fixture
def upload_id():
    return str(uuid.uuid4())


def test_an_upload_is_read_by_its_own_workspace_alone(stack, transfers, upload_id):
    assert stack.client().put(transfers.upload_url("mine", upload_id), content=b"\xff,1").status_code == 200
    assert transfers.read_upload("mine", upload_id) == b"\xff,1"
    for foreign in (upload_id, f"../../mine/uploads/{upload_id}", "x" * 2000):
        with pytest.raises(NotFound):
            transfers.read_upload("theirs", foreign)


def test_an_upload_past_the_limit_is_refused_on_reading(
    stack, transfers, upload_id, monkeypatch, backend_name
):
    stack.client().put(transfers.upload_url("mine", upload_id), content=b"12345")
    monkeypatch.setattr(f"{LIMITS[backend_name][0]}.MAX_UPLOAD_BYTES", 4)
    with pytest.raises(TooLarge, match="200 MB"):
        transfers.read_upload("mine", upload_id)


def test_a_url_does_not_take_an_upload_past_the_limit(stack, transfers, upload_id, monkeypatch, backend_name):
    monkeypatch.setattr(f"{LIMITS[backend_name][1]}.MAX_UPLOAD_BYTES", 4)
    assert stack.client().put(transfers.upload_url("mine", upload_id), content=b"12345").status_code == 413


def test_a_download_keeps_its_name_and_type(stack, transfers):
    answer = stack.client().get(transfers.offer_download("mine", 'é "a"\r\n.csv', b"1,2", "text/csv"))
    assert (answer.content, answer.headers["content-type"]) == (b"1,2", "text/csv")
    assert answer.headers["content-disposition"] == (
        "attachment; filename=\"___a___.csv\"; filename*=UTF-8''%C3%A9%20%22a%22%0D%0A.csv"
    )


def test_a_url_serves_only_what_it_was_signed_for(stack, transfers, upload_id):
    url, anyone = transfers.upload_url("mine", upload_id), stack.client()
    answers = [
        anyone.get(url),
        anyone.put(url.replace("/mine/", "/theirs/")),
        anyone.put(url.replace("xpires=", "xpires=1")),
        anyone.put(url.partition("?")[0]),
    ]
    assert [answer.status_code for answer in answers] == [403] * 4


def test_a_url_expires_after_fifteen_minutes(stack, transfers, travel):
    url = transfers.offer_download("mine", "a.csv", b"1", "text/csv")
    travel(14 * 60)
    assert stack.client().get(url).status_code == 200
    travel(61)
    assert "expired" in stack.client().get(url).text


def test_a_result_is_replaced_whole_and_read_by_its_own_workspace_alone(transfers, upload_id):
    for data in (b"a longer first one", b"second"):
        transfers.save_result("mine", f"{upload_id}/facts.parquet", data)
    assert transfers.read_result("mine", f"{upload_id}/facts.parquet") == b"second"
    with pytest.raises(NotFound, match="expired"):
        transfers.read_result("theirs", f"{upload_id}/facts.parquet")
