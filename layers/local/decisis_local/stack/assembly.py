"""The parts of the local stack, put together. moto's state is global, so a process holds one stack."""

from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager
from dataclasses import dataclass
from pathlib import Path

from decisis.ports.site import Site
from decisis_local.stack import environment, issuer, resources
from decisis_local.stack.folder import DataFolder
from decisis_local.stack.functions import Function, functions_of
from decisis_local.stack.gateway import listener, transfers
from decisis_local.stack.gateway.site import Gateway
from decisis_local.stack.patches import transport
from decisis_local.stack.patches.table import WatchedTable
from decisis_local.stack.pump import Pump
from decisis_local.stack.sources import Stream, connect_queues
from decisis_local.stack.template import Template


@dataclass(frozen=True)
class LocalStack:
    url: str
    folder: DataFolder
    template: Template
    functions: dict[str, Function]
    issuer: issuer.Issuer
    table: WatchedTable
    pump: Pump


@contextmanager
def local_stack(data: Path, port: int) -> Iterator[LocalStack]:
    """A stack that answers on loopback. Its pump is not running yet."""
    with ExitStack() as parts:
        folder = DataFolder(data)
        parts.callback(_close, folder)
        socket = parts.enter_context(closing(listener.bind(port)))
        stack = _assemble(folder, listener.url_of(socket))
        parts.enter_context(listener.serving(socket, Gateway(stack.template, stack.functions, stack.issuer)))
        yield stack


def _assemble(folder: DataFolder, url: str) -> LocalStack:
    template = Template.load()
    environment.isolate_from_aws(folder.secret("UrlSigning").hex())
    environment.export_settings(template, url + transfers.PREFIX)
    transport.install()

    functions = functions_of(template)
    stream = Stream(functions.values())
    sign_in = issuer.Issuer.load_or_create(folder.path, url)
    table = resources.make_table(template, folder, stream.append)
    resources.make_buckets(template, folder)
    resources.make_keys(template, folder)
    resources.make_queues_and_bus(template)
    resources.publish_site(Site(url, sign_in.name, issuer.CLIENT_ID, url + issuer.DISCOVERY_PATH))

    [sweeper] = [function for function in functions.values() if function.triggers("Schedule")]
    pump = Pump([stream.backlog, *connect_queues(template, functions.values())], sweeper)
    return LocalStack(url, folder, template, functions, sign_in, table, pump)


def _close(folder: DataFolder) -> None:
    with transport.lock:
        folder.close()
