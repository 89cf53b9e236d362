"""The send queue: one attempt at one delivery."""

from aws_lambda_powertools.metrics import EphemeralMetrics, MetricUnit

from decisis.edge.log import logger
from decisis.edge.worker import worker
from decisis.features.webhooks.deliveries import Delivery
from decisis.features.webhooks.sending import send
from decisis.store.timers import Job


@worker
def handler(job: Job) -> None:
    delivery = job.record(Delivery)
    if delivery and send(job.scope, delivery):
        ids = {"workspace_id": job.scope.workspace_id, "delivery_id": delivery.id}
        logger().warning("A delivery became a dead letter", extra=ids)
        metrics = EphemeralMetrics(namespace="Decisis", service="decisis")
        metrics.add_metric("DeadLetters", MetricUnit.Count, 1)
        metrics.flush_metrics()
