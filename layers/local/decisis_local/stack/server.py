"""`decisis serve`: one process that holds the folder and the port, and its children, which do the work."""

import json
import os
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, contextmanager, suppress
from dataclasses import dataclass
from functools import partial
from pathlib import Path

from decisis.core.language.grammar import cel_parser
from decisis.core.refusals import Invalid, Unavailable
from decisis.core.shapes import build_schemas
from decisis.features.access.bootstrap import bootstrap
from decisis.features.access.invitation_links import new_link
from decisis.features.access.people import Member, normal_email
from decisis.store import keys
from decisis.store.scope import Scope
from decisis_local.stack import logs, schedule
from decisis_local.stack.assembly import LocalStack, local_stack
from decisis_local.stack.consumer import consuming
from decisis_local.stack.credentials import Credentials
from decisis_local.stack.gateway import listener
from decisis_local.stack.gateway.monitoring import Monitored
from decisis_local.stack.options import LOCAL_OWNER, Options
from decisis_local.stack.queues import DISPATCH, SEND, WORK, Queue
from decisis_local.stack.supervisor import Part, Supervisor

_BACKGROUND_NICENESS = 15


@dataclass(frozen=True)
class Server:
    credentials: Credentials
    sign_in_url: str
    supervisor: Supervisor


@contextmanager
def running_server(data: Path, options: Options) -> Iterator[Server]:
    logs.to_standard_error()
    with local_stack(data, options) as stack:
        credentials = first_credentials(stack, options.owner_email)
        sign_in = sign_in_url(credentials)
        stack.jobs.release()
        stack.sweep(restarted=True)
        _load_code(stack)
        stack.folder.close()
        supervisor = Supervisor(_parts(stack, options.workers))
        try:
            supervisor.start()
            credentials.write(data)
            yield Server(credentials, sign_in, supervisor)
        finally:
            stack.socket.close()
            supervisor.stop()
            with suppress(Unavailable):  # A stopped server's database is then one file.
                stack.folder.database.rows("PRAGMA wal_checkpoint(TRUNCATE)")


def first_credentials(stack: LocalStack, owner_email: str = "") -> Credentials:
    """The keys are shown once, so the folder keeps them for every later start."""

    def first_workspace() -> bytes:
        if not owner_email and not stack.issuer:
            raise Invalid("bad_option", "A new data folder with --oidc-issuer needs --owner-email.")
        email = owner_email or LOCAL_OWNER
        made = bootstrap("Local", email)
        first = {"workspace_id": made.workspace_id, "api_key": made.api_key, "master_key": made.master_key}
        return json.dumps({**first, "owner_email": email}).encode()

    kept = json.loads(stack.folder.secret("FirstWorkspace", first_workspace))
    session = stack.issuer.mint(kept["owner_email"]) if stack.issuer else ""
    return Credentials(url=stack.url, owner_session=session, **kept)


def sign_in_url(credentials: Credentials) -> str:
    """With an issuer of their own, the first owner gets a new invitation at each start until they join."""
    if credentials.owner_session:
        return f"{credentials.url}/#session={credentials.owner_session}"
    scope = Scope(credentials.workspace_id)
    for member in scope.query(Member, keys.MEMBERS):
        if member.email == normal_email(credentials.owner_email) and not member.login:
            link = new_link(scope.workspace_id, member)
            scope.commit(member)
            return link
    return f"{credentials.url}/"


def _load_code(stack: LocalStack) -> None:
    """Once, for all processes. A layer of its own is native code, which is not loaded before a fork."""
    for name, function in stack.functions.items():
        if "Layers" not in stack.template.document["Resources"][name]["Properties"]:
            function.load()
    # Or each process would make these for itself, while its first callers wait.
    build_schemas()
    cel_parser()


def _parts(stack: LocalStack, workers: int) -> list[Part]:
    """Requests, deliveries, fan-outs and each kind of heavy job have processes of their own."""
    queues = stack.queues
    groups = [[queues[DISPATCH], queues[SEND]], [queues[WORK]]]
    groups += [[queue] for queue in queues.values() if queue.has_many_processes for _ in range(workers)]
    return [Part("requests", partial(_answering, stack)) for _ in range(workers)] + [
        Part(f"{group[-1].name.lower()} jobs", partial(_working, stack, group, number))
        for number, group in enumerate(groups)
    ]


@contextmanager
def _answering(stack: LocalStack) -> Iterator[None]:
    with listener.serving(stack.socket, Monitored(stack.gateway, stack.folder, stack.jobs)):
        try:
            yield
        finally:
            stack.socket.close()


@contextmanager
def _working(stack: LocalStack, queues: Sequence[Queue], worker: int) -> Iterator[None]:
    stack.socket.close()
    if queues[0].in_background:
        os.nice(_BACKGROUND_NICENESS)
    stack.jobs.release(worker)
    with ExitStack() as running:
        running.enter_context(consuming(queues, stack.jobs, worker))
        if queues[0].name == DISPATCH:
            running.enter_context(schedule.repeating(stack.sweep, schedule.SWEEP_SECONDS))
            running.enter_context(schedule.repeating(stack.drop_expired, schedule.TIDY_SECONDS))
        yield
