"""The bus's queue: each event becomes a delivery for every subscriber that wants it."""

from decisis.edge.worker import batch_worker
from decisis.features.webhooks.dispatching import dispatch

handler = batch_worker(dispatch)
