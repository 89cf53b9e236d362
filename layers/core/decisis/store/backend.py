"""The one choice between the ports' adapters. It is AWS unless a local server makes another at start-up."""

from dataclasses import dataclass

from decisis.aws import kms, ledger, messaging, side_objects, site, table, transfers
from decisis.ports.jobs import Jobs
from decisis.ports.keys import Keys
from decisis.ports.ledger import Ledger
from decisis.ports.side_objects import SideObjects
from decisis.ports.site import SiteSource
from decisis.ports.table import Table
from decisis.ports.transfers import Transfers


@dataclass(frozen=True)
class Backend:
    table: Table
    ledger: Ledger
    jobs: Jobs
    keys: Keys
    transfers: Transfers
    site: SiteSource
    side_objects: SideObjects


AWS = Backend(table, ledger, messaging, kms, transfers, site.site, side_objects)
_chosen = AWS


def backend() -> Backend:
    return _chosen


def use(chosen: Backend) -> None:
    global _chosen
    _chosen = chosen
