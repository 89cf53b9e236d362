import gzip
import socket
import ssl

import pytest

from decisis.outbound.http import Unreachable, exchange
from tests.harness.certificates import write_certificate
from tests.harness.receiver import Receiver, drip, endless, hang, hang_up, reply


def get(url, seconds=20, max_bytes=1000):
    return exchange("GET", url, seconds=seconds, max_bytes=max_bytes)


def test_request_and_answer_pass_unchanged_and_past_any_proxy(monkeypatch):
    with Receiver(reply(201, b"made")) as receiver, Receiver() as proxy:
        for name in ("HTTP_PROXY", "http_proxy", "ALL_PROXY"):
            monkeypatch.setenv(name, proxy.url)
        for name in ("NO_PROXY", "no_proxy"):
            monkeypatch.delenv(name, raising=False)
        url = f"{receiver.url}/in?a=1"
        answer = exchange("POST", url, headers={"X-A": "b"}, body=b"\xff\0", seconds=20, max_bytes=4)
    [request] = receiver.requests
    assert answer == (201, b"made", False)
    assert (request.path, request.headers["x-a"], request.body) == ("/in?a=1", "b", b"\xff\0")
    assert proxy.requests == []


def test_a_redirect_is_not_followed():
    with Receiver() as elsewhere, Receiver(reply(307, location=elsewhere.url)) as receiver:
        assert get(receiver.url).status == 307
    assert elsewhere.requests == []


def test_an_endless_answer_is_cut_at_the_limit():
    with Receiver(endless) as receiver:
        assert get(receiver.url) == (200, b"x" * 1000, True)


def test_a_compressed_answer_is_neither_asked_for_nor_expanded():
    packed = gzip.compress(bytes(500_000))
    with Receiver(reply(200, packed, content_encoding="gzip")) as receiver:
        assert get(receiver.url).body == packed
    assert receiver.requests[0].headers["accept-encoding"] == "identity"


@pytest.mark.parametrize(
    "answer",
    [hang, drip(b"HTTP/1.1 200 OK\r\nX-Slow: "), drip(b"HTTP/1.1 200 OK\r\n\r\n")],
    ids=["silent", "dripping headers", "dripping body"],
)
def test_the_time_limit_covers_the_whole_exchange(answer):
    with Receiver(answer) as receiver, pytest.raises(Unreachable, match=r"limit of 0\.2 s"):
        get(receiver.url, seconds=0.2, max_bytes=10**6)


@pytest.mark.parametrize(
    "answer", [hang_up, reply(200, b"half", content_length=8), lambda peer: peer.wfile.write(b"hello\r\n")]
)
def test_a_broken_answer_is_no_answer(answer):
    with Receiver(answer) as receiver, pytest.raises(Unreachable, match="broken HTTP answer"):
        get(receiver.url)


def test_a_port_that_refuses_is_named():
    with socket.socket() as held:
        held.bind(("127.0.0.1", 0))
        with pytest.raises(Unreachable, match="refused"):
            get(f"http://127.0.0.1:{held.getsockname()[1]}")


def test_the_guard_is_applied_at_each_call(monkeypatch):
    monkeypatch.delenv("DECISIS_ALLOWED_NETWORKS")
    with Receiver() as receiver, pytest.raises(Unreachable, match="not a public address"):
        get(receiver.url)
    assert receiver.requests == []


def test_a_name_is_resolved_once_and_stays_in_the_host_header(names):
    answers = [["127.0.0.1"]]
    names["hooks.test"] = answers.pop
    with Receiver() as receiver:
        assert get(f"http://hooks.test:{receiver.server_port}").status == 204
    assert receiver.requests[0].headers["host"] == f"hooks.test:{receiver.server_port}"


@pytest.fixture
def tls_receiver(tmp_path, names, trust):
    certificate, key = write_certificate(tmp_path, "hooks.test")
    context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    context.load_cert_chain(certificate, key)
    names["hooks.test"] = names["other.test"] = ["127.0.0.1"]
    trust(certificate)
    with Receiver(tls=context) as receiver:
        yield receiver


def test_a_certificate_is_checked_against_the_name(tls_receiver):
    assert get(f"https://hooks.test:{tls_receiver.server_port}").status == 204
    with pytest.raises(Unreachable, match=r"not trusted .*other\.test"):
        get(f"https://other.test:{tls_receiver.server_port}")


def test_the_time_limit_holds_under_tls(tls_receiver):
    tls_receiver.answer(drip(b"HTTP/1.1 200 OK\r\n\r\n"))
    with pytest.raises(Unreachable, match=r"limit of 0\.3 s"):
        get(f"https://hooks.test:{tls_receiver.server_port}", seconds=0.3, max_bytes=10**6)
