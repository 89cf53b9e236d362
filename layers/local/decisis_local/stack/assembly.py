"""The parts of a local server, put together on the embedded back end. Nothing runs yet."""

import socket
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager
from dataclasses import dataclass
from pathlib import Path

from decisis.ports.site import Site, discovery_url_of
from decisis.store import backend
from decisis_local.embedded import transfers
from decisis_local.embedded.bells import Bell
from decisis_local.embedded.folder import DataFolder
from decisis_local.embedded.jobs import JobRows
from decisis_local.embedded.keys import FolderKeys
from decisis_local.embedded.table import SqliteTable
from decisis_local.stack import environment, issuer
from decisis_local.stack.functions import Function, functions_of, sweep
from decisis_local.stack.gateway import listener
from decisis_local.stack.gateway.signed_urls import SignedUrls
from decisis_local.stack.gateway.site import Gateway, Page
from decisis_local.stack.options import Options
from decisis_local.stack.queues import Queue, queues_of
from decisis_local.stack.template import Template


@dataclass(frozen=True)
class LocalStack:
    url: str
    socket: socket.socket
    folder: DataFolder
    template: Template
    functions: dict[str, Function]
    queues: dict[str, Queue]
    issuer: issuer.Issuer | None
    """None when people sign in at an issuer of their own."""
    table: SqliteTable
    jobs: JobRows
    backend: backend.Backend
    gateway: Gateway

    def sweep(self, *, restarted: bool = False) -> None:
        sweep(self.functions, restarted=restarted)

    def drop_expired(self) -> None:
        self.folder.transfers.drop_expired()
        self.folder.results.drop_expired()
        self.table.drop_expired()


@contextmanager
def local_stack(data: Path, options: Options) -> Iterator[LocalStack]:
    """It holds the folder and the port, and is this process's back end."""
    with ExitStack() as held:
        folder = held.enter_context(DataFolder.open(data))
        port = held.enter_context(closing(listener.bind(options.port, options.host)))
        stack = _assemble(folder, port, options)
        for bell in stack.jobs.bells.values():
            held.callback(bell.close)
        held.callback(backend.use, backend.backend())
        backend.use(stack.backend)
        yield stack


def _assemble(folder: DataFolder, port: socket.socket, options: Options) -> LocalStack:
    url = options.public_origin or listener.url_of(port)
    template = Template.load()
    environment.isolate_from_aws()
    environment.export_defaults(shared=bool(options.public_url))
    functions = functions_of(template)
    queues = queues_of(template, functions)

    jobs = JobRows(folder.hasty_database, {name: Bell() for name in queues})
    table = SqliteTable(folder.database, jobs)
    keys = FolderKeys(folder.secret("SigningKey"), folder.secret("SecretKey"))
    signed = transfers.SignedTransfers(folder.transfers, folder.results, url, folder.secret("UrlSigning"))
    pages: dict[str, Page] = {transfers.PREFIX: SignedUrls(signed).respond}
    if options.oidc_issuer:
        own_issuer = None
        site = Site(url, options.oidc_issuer, options.oidc_client_id, discovery_url_of(options.oidc_issuer))
    else:
        own_issuer = issuer.Issuer.load_or_create(folder.path, url)
        site = Site(
            url, own_issuer.name, issuer.CLIENT_ID, url + issuer.DISCOVERY_PATH, own_issuer.application
        )
        pages[issuer.PREFIX] = own_issuer.respond
    chosen = backend.Backend(table, folder.ledger, jobs, keys, signed, lambda: site, folder.side_objects)
    gateway = Gateway(template, functions, pages, options.public_origin, options.issuer_origins)
    return LocalStack(
        url, port, folder, template, functions, queues, own_issuer, table, jobs, chosen, gateway
    )
