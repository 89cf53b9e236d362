import socket

import pytest

from decisis.outbound import connection, guard


@pytest.fixture(autouse=True)
def names(monkeypatch):
    """The stand-in resolver's table. Loopback is allowed, as on the local stack."""
    table = {"127.0.0.1": ["127.0.0.1"]}

    def resolve(host):
        if host not in table:
            raise socket.gaierror
        return table[host]() if callable(table[host]) else table[host]

    monkeypatch.setattr(guard, "resolve", resolve)
    monkeypatch.setenv("DECISIS_ALLOWED_NETWORKS", "127.0.0.0/8")
    return table


@pytest.fixture
def trust(monkeypatch):
    def trust_only(certificate):
        monkeypatch.setenv("SSL_CERT_FILE", str(certificate))
        connection.tls_context.cache_clear()

    yield trust_only
    connection.tls_context.cache_clear()
