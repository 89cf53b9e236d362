import uuid

import pytest

from decisis.aws import transfers
from decisis.core.refusals import NotFound, TooLarge
from decisis_local.stack.gateway import transfers as signed_urls


@pytest.fixture
def upload_id():
    return str(uuid.uuid4())


def test_an_upload_is_read_by_its_own_workspace_alone(stack, upload_id):
    assert stack.client().put(transfers.upload_url("mine", upload_id), content=b"\xff,1").status_code == 200
    assert transfers.read_upload("mine", upload_id) == b"\xff,1"
    for foreign in (upload_id, f"../../mine/uploads/{upload_id}", "x" * 2000):
        with pytest.raises(NotFound):
            transfers.read_upload("theirs", foreign)


def test_an_upload_past_the_limit_is_refused_on_reading(stack, upload_id, monkeypatch):
    stack.client().put(transfers.upload_url("mine", upload_id), content=b"12345")
    monkeypatch.setattr(transfers, "MAX_UPLOAD_BYTES", 4)
    with pytest.raises(TooLarge, match="200 MB"):
        transfers.read_upload("mine", upload_id)


def test_the_local_gateway_does_not_take_an_upload_past_the_limit(stack, upload_id, monkeypatch):
    monkeypatch.setattr(signed_urls, "MAX_UPLOAD_BYTES", 4)
    assert stack.client().put(transfers.upload_url("mine", upload_id), content=b"12345").status_code == 413


def test_a_download_keeps_its_name_and_type(stack):
    answer = stack.client().get(transfers.offer_download("mine", 'é "a"\r\n.csv', b"1,2", "text/csv"))
    assert (answer.content, answer.headers["content-type"]) == (b"1,2", "text/csv")
    assert answer.headers["content-disposition"] == (
        "attachment; filename=\"___a___.csv\"; filename*=UTF-8''%C3%A9%20%22a%22%0D%0A.csv"
    )


def test_a_url_serves_only_what_it_was_signed_for(stack, upload_id):
    url, anyone = transfers.upload_url("mine", upload_id), stack.client()
    answers = [
        anyone.get(url),
        anyone.put(url.replace("/mine/", "/theirs/")),
        anyone.put(url.replace("Expires=900", "Expires=901")),
        anyone.put(url.partition("?")[0]),
    ]
    assert [answer.status_code for answer in answers] == [403] * 4


def test_a_url_expires_after_fifteen_minutes(stack, travel):
    url = transfers.offer_download("mine", "a.csv", b"1", "text/csv")
    travel(14 * 60)
    assert stack.client().get(url).status_code == 200
    travel(61)
    assert "expired" in stack.client().get(url).text
