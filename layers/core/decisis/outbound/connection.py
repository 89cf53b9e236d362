"""A TCP connection to a checked address, which is cut when its time is up."""

import socket
import ssl
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from functools import cache, lru_cache

from decisis.outbound import guard, watchdog
from decisis.outbound.guard import Unreachable


@contextmanager
def connected(host: str, port: int, seconds: float, *, guarded: bool = True) -> Iterator[socket.socket]:
    """`seconds` covers look-up, connecting and the block. Network errors become `Unreachable`."""
    deadline = time.monotonic() + seconds
    late = Unreachable(f"{host} gave no whole answer within the limit of {seconds:g} s.")
    found = (guard.allowed_addresses if guarded else guard.addresses)(host, seconds)
    try:
        with _first_to_accept(found, port, deadline) as plain, _cut_at(deadline, plain):
            yield plain
    except Exception as error:
        if time.monotonic() >= deadline:
            raise late from None
        if isinstance(error, OSError):
            raise Unreachable(f"The connection to {host}:{port} failed: {_cause(error)}.") from None
        raise
    if time.monotonic() >= deadline:  # To a reader, the cut can look like the answer's end.
        raise late


def secured(plain: socket.socket, host: str, authorities: str | None = None) -> ssl.SSLSocket:
    """TLS, with the certificate checked against the name and not against the address."""
    return (trusting(authorities) if authorities else tls_context()).wrap_socket(plain, server_hostname=host)


@lru_cache(maxsize=16)
def trusting(authorities: str) -> ssl.SSLContext:
    """Trusts these PEM certificates, and not the system's. Raises `ValueError` if there are none."""
    context = ssl.SSLContext(ssl.PROTOCOL_TLS_CLIENT)
    try:
        context.load_verify_locations(cadata=authorities.encode("ascii", "ignore").decode())
    except (ssl.SSLError, ValueError):
        raise ValueError(
            "should be certificates in PEM form, each from -----BEGIN CERTIFICATE-----"
        ) from None
    return context


@cache
def tls_context() -> ssl.SSLContext:
    return ssl.create_default_context()


def _first_to_accept(addresses: list[str], port: int, deadline: float) -> socket.socket:
    failure: OSError = TimeoutError()
    for position, address in enumerate(addresses):
        # An address that stays silent gets only its share, so that the others are tried too.
        share = (deadline - time.monotonic()) / (len(addresses) - position)
        try:
            return socket.create_connection((address, port), max(share, 0.001))
        except OSError as error:
            failure = error
    raise failure


@contextmanager
def _cut_at(deadline: float, plain: socket.socket) -> Iterator[None]:
    """A socket's timeout starts again with each byte, so it does not stop a peer that drips."""
    plain.settimeout(None)
    with plain.dup() as handle:  # TLS takes over the original's descriptor.

        def cut() -> None:
            with suppress(OSError):
                handle.shutdown(socket.SHUT_RDWR)

        with watchdog.calling_at(deadline, cut):
            yield


def _cause(error: OSError) -> str:
    if isinstance(error, ssl.SSLCertVerificationError):
        return f"its certificate is not trusted ({error.verify_message})"
    return error.strerror or str(error)
