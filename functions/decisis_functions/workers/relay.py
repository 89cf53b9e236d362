"""The table's stream: records that were saved to be worked on at once."""

from decisis.edge.worker import batch_worker
from decisis.store.relay import relay

handler = batch_worker(relay)
