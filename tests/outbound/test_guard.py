"""No test here connects anywhere: addresses are only judged."""

import threading

import pytest

from decisis.core.refusals import Invalid
from decisis.outbound import guard

NOT_PUBLIC = """
    0.0.0.0 10.1.2.3 100.64.0.1 127.0.0.1 169.254.1.1 172.16.0.1 192.0.0.8 192.0.2.1 192.168.1.1 198.18.0.1
    224.0.0.1 240.0.0.1 255.255.255.255 :: ::1 fe80::1 fe80::1%eth0 fc00::1 fd12::1 fec0::1 ff02::1 ff0e::1
    2001:db8::1 ::ffff:10.0.0.1 ::ffff:127.0.0.1 ::10.0.0.1 ::ffff:0:10.0.0.1 64:ff9b::10.0.0.1
    64:ff9b:1::a00:1 2002:a00:1::1 2001:0:4136:e378:8000:63bf:f5ff:fffe
""".split()  # noqa: SIM905
PUBLIC = ["93.184.216.34", "172.32.0.1", "2606:2800:220:1::1", "::ffff:93.184.216.34", "64:ff9b::5db8:d822"]


@pytest.fixture(autouse=True)
def nothing_allowed(names, monkeypatch):
    monkeypatch.delenv("DECISIS_ALLOWED_NETWORKS")


@pytest.mark.parametrize("address", NOT_PUBLIC)
def test_a_name_for_an_address_that_is_not_public_cannot_be_saved(names, address):
    names["hooks.test"] = [address]
    with pytest.raises(Invalid, match=r"^config\.url: hooks\.test is not a public address") as refused:
        guard.check_url("https://hooks.test/in", "config.url")
    assert refused.value.reason == "address_not_allowed"


@pytest.mark.parametrize("address", PUBLIC)
def test_public_addresses_are_allowed(address):
    assert guard.is_allowed(address)


def test_the_operator_allows_just_the_networks_named(monkeypatch):
    monkeypatch.setenv("DECISIS_ALLOWED_NETWORKS", "10.1.0.0/16, fd12::/16")
    asked = ["10.1.2.3", "::ffff:10.1.2.3", "fd12::1", "10.2.0.1", "fd13::1", "127.0.0.1"]
    assert [each for each in asked if guard.is_allowed(each)] == asked[:3]


def test_only_the_allowed_addresses_of_a_name_are_kept(names):
    names["mixed.test"] = ["10.0.0.1", "93.184.216.34", "::1"]
    assert guard.allowed_addresses("mixed.test", 20) == ["93.184.216.34"]


def test_a_name_that_does_not_resolve_can_be_saved_but_not_called():
    guard.check_url("https://soon.test/", "url")
    with pytest.raises(guard.Unreachable, match="could not be resolved"):
        guard.allowed_addresses("soon.test", 20)


def test_a_resolver_that_hangs_is_left_behind(names):
    released = threading.Event()
    names["slow.test"] = released.wait
    with pytest.raises(guard.Unreachable, match=r"not resolved within the limit of 0\.05 s"):
        guard.allowed_addresses("slow.test", 0.05)
    released.set()


@pytest.mark.parametrize(
    ("url", "cause"),
    [
        ("", "https://"),
        ("hooks.test/in", "https://"),
        ("ftp://hooks.test", "https://"),
        ("https:///in", "a host"),
        ("https://me:word@hooks.test", "password"),
        ("https://hooks.test/a b", "space"),
        ("https://hooks.test/\r\nX:1", "control"),
        ("https://hooks.test:99999", "Port"),
        ("https://[::1", "IPv6"),
        ("https://hooks..test", "empty"),
        pytest.param("https://hooks.test/" + "a" * 2048, "2,048", id="long"),
    ],
)
def test_a_malformed_url_is_refused_with_its_cause(url, cause):
    with pytest.raises(Invalid, match=f"^url: .*{cause}"):
        guard.check_url(url, "url")


def test_a_url_in_any_script_is_sent_as_ascii():
    parsed = guard.Url.parse("HTTPS://Bücher.test/größe?a=%20&b=ü#part")
    assert parsed == guard.Url(True, "xn--bcher-kva.test", 443, "/gr%C3%B6%C3%9Fe?a=%20&b=%C3%BC")
