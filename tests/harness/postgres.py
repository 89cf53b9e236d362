"""A real PostgreSQL on loopback, from Debian's binaries, with a cluster that ends with it."""

import os
import shutil
import signal
import socket
import subprocess
import tempfile
import time
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

import pytest
from pg8000.native import Connection, DatabaseError, InterfaceError

from tests.harness.certificates import write_certificate

USER = "decisis"
PASSWORD = "pass-Wörd-for-tests"
TLS_NAME = "database.test"


@dataclass(frozen=True)
class Postgres:
    port: int
    certificate: Path
    """For the name `TLS_NAME`."""

    @property
    def login(self):
        """The fields of a connection, as a superuser and without TLS."""
        place = {"host": "127.0.0.1", "port": self.port, "database": "postgres"}
        return place | {"user": USER, "password": PASSWORD, "tls": False}

    def run(self, sql, **parameters):
        with Connection(USER, "127.0.0.1", "postgres", self.port, PASSWORD, ssl_context=False) as connection:
            return connection.run(sql, **parameters)


@contextmanager
def running_postgres():
    """Skips the test where the server is not installed."""
    binaries = max(Path("/usr/lib/postgresql").glob("*/bin/initdb"), default=None)
    if binaries is None:
        pytest.skip("PostgreSQL is not installed (apt-get install postgresql)")
    # Not under pytest's own folder, which only its owner can enter.
    with tempfile.TemporaryDirectory(prefix="decisis-postgres-") as name:
        folder = Path(name)
        certificate, key = write_certificate(folder, TLS_NAME)
        (folder / "password").write_text(PASSWORD, encoding="utf-8")
        account = _account_for(folder)
        options = ["-U", USER, "--pwfile=password", "-A", "scram-sha-256", "-E", "UTF8", "--no-locale", "-N"]
        subprocess.run([binaries, "-D", "data", *options], check=True, stdout=subprocess.DEVNULL, **account)
        postgres = Postgres(_free_port(), certificate)
        command = [binaries.with_name("postgres"), "-D", "data", "-h", "127.0.0.1", "-p", str(postgres.port)]
        command += ["-F", "-k", "", "--ssl=on", f"--ssl_cert_file={certificate}", f"--ssl_key_file={key}"]
        with (folder / "log").open("wb") as log, subprocess.Popen(command, stderr=log, **account) as server:
            try:
                _wait_until_ready(postgres, server, folder / "log")
                yield postgres
            finally:
                server.send_signal(signal.SIGQUIT)


def _account_for(folder):
    """The server refuses to run as root, so root hands the folder to the package's own account."""
    if os.geteuid() != 0:
        return {"cwd": folder}
    for path in (folder, *folder.iterdir()):
        shutil.chown(path, "postgres", "postgres")
    return {"cwd": folder, "user": "postgres", "group": "postgres", "extra_groups": []}


def _free_port():
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return probe.getsockname()[1]


def _wait_until_ready(postgres, server, log):
    deadline = time.monotonic() + 60
    while True:
        try:
            return postgres.run("SELECT 1")
        except (InterfaceError, DatabaseError):
            assert server.poll() is None and time.monotonic() < deadline, log.read_text()
            time.sleep(0.05)
