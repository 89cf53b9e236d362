"""The parts of the moto stack, put together. moto's state is global, so a process holds one such stack."""

import os
from collections.abc import Iterator
from contextlib import closing, contextmanager
from dataclasses import dataclass
from pathlib import Path

from decisis.ports.site import Site
from decisis.store.backend import AWS, Backend
from decisis_local.stack import environment, issuer
from decisis_local.stack.functions import Function, functions_of
from decisis_local.stack.gateway import listener
from decisis_local.stack.gateway.site import Gateway
from decisis_local.stack.template import Template
from tests.harness.moto_stack import resources, signed_urls
from tests.harness.moto_stack.patches import transport
from tests.harness.moto_stack.patches.table import WatchedTable
from tests.harness.moto_stack.pump import Pump
from tests.harness.moto_stack.sources import Stream, connect_queues


@dataclass(frozen=True)
class MotoStack:
    url: str
    template: Template
    functions: dict[str, Function]
    issuer: issuer.Issuer
    table: WatchedTable
    pump: Pump
    gateway: Gateway
    backend: Backend = AWS


@contextmanager
def moto_stack(folder: Path) -> Iterator[MotoStack]:
    """A stack that answers on loopback. Its pump is not running yet. `folder` gets the issuer's key."""
    with closing(listener.bind(0)) as socket:
        stack = _assemble(folder, listener.url_of(socket))
        with listener.serving(socket, stack.gateway):
            yield stack


def _assemble(folder: Path, url: str) -> MotoStack:
    template = Template.load()
    environment.isolate_from_aws()
    environment.export_defaults(shared=False)
    _export_resources(template, url + signed_urls.PREFIX)
    transport.install()

    functions = functions_of(template)
    stream = Stream(functions.values())
    sign_in = issuer.Issuer.load_or_create(folder, url)
    table = resources.make_table(template, stream.append)
    resources.make_buckets(template)
    resources.make_keys(template)
    resources.make_queues_and_bus(template)
    resources.publish_site(Site(url, sign_in.name, issuer.CLIENT_ID, url + issuer.DISCOVERY_PATH))

    [sweeper] = [function for function in functions.values() if function.triggers("Schedule")]
    pump = Pump([stream.backlog, *connect_queues(template, functions.values())], sweeper)
    # Looked up for each request, so that a test can stand in for the issuer.
    pages = {issuer.PREFIX: lambda request: sign_in.respond(request), signed_urls.PREFIX: signed_urls.respond}
    return MotoStack(url, template, functions, sign_in, table, pump, Gateway(template, functions, pages))


def _export_resources(template: Template, transfer_endpoint: str) -> None:
    """Set the template's variables, except its parameters: their defaults are the functions' own."""
    parameters = [{"Ref": name} for name in template.document["Parameters"]]
    for name, value in template.document["Globals"]["Function"]["Environment"]["Variables"].items():
        if value not in parameters:
            os.environ[name] = str(template.resolve(value))
    os.environ["DECISIS_TRANSFER_ENDPOINT"] = transfer_endpoint
