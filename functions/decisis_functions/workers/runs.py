"""Runs that are large, need a model, were triggered, or stalled."""

from decisis.edge.worker import worker
from decisis.features.deciding.recovery import resume

handler = worker(resume)
