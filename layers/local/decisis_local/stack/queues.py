"""The template's queues with their workers, and how a server shares them out among its processes."""

import logging
import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from decisis_local.embedded.jobs import TakenJob
from decisis_local.stack.functions import Function
from decisis_local.stack.template import Template

DISPATCH, SEND, WORK, RUN = "DISPATCH", "SEND", "WORK", "RUN"
_EVENTS_AT_ONCE = 100
"""More than SQS gives at once, since one thread here must keep up with all that make events."""

_log = logging.getLogger(__name__)


@dataclass(frozen=True)
class Queue:
    name: str
    function: Function
    batch_size: int
    threads: int
    """How many batches one process has under way at most."""
    max_attempts: int

    @property
    def in_background(self) -> bool:
        """Its jobs only compute, and no decision waits for them."""
        return _in_background(self.name)

    @property
    def has_many_processes(self) -> bool:
        return self.name == RUN or self.in_background

    def work_on(self, jobs: Sequence[TakenJob]) -> set[int]:
        """Invoke the worker as SQS does. Returns the ids of the jobs that failed."""
        records = [
            {
                "messageId": str(job.id),
                "body": job.body,
                "attributes": {"ApproximateReceiveCount": str(job.attempts + 1)},
                "eventSource": "aws:sqs",
            }
            for job in jobs
        ]
        try:
            answer = self.function.invoke({"Records": records}) or {}
        except Exception:
            _log.exception("%s failed.", self.function.name)
            return {job.id for job in jobs}
        return {int(failure["itemIdentifier"]) for failure in answer.get("batchItemFailures", [])}


def queues_of(template: Template, functions: Mapping[str, Function]) -> dict[str, Queue]:
    """By their names in the Jobs port. The one that no setting names is fed by the bus."""
    variables = template.document["Globals"]["Function"]["Environment"]["Variables"]
    names = {
        value["Ref"]: named[1]
        for variable, value in variables.items()
        if (named := re.fullmatch(r"DECISIS_(\w+)_QUEUE", variable))
    }
    workers = {
        trigger["Queue"]: (each, trigger) for each in functions.values() for trigger in each.triggers("SQS")
    }
    queues = {}
    for logical_id, queue in template.of_type("AWS::SQS::Queue").items():
        if template.arn(logical_id) in workers:
            function, trigger = workers[template.arn(logical_id)]
            name = names.get(logical_id, DISPATCH)
            # More threads help only where a job waits for something outside this machine.
            only_computes = name == DISPATCH or _in_background(name)
            threads = 1 if only_computes else int(trigger["ScalingConfig"]["MaximumConcurrency"])
            batch_size = _EVENTS_AT_ONCE if name == DISPATCH else trigger["BatchSize"]
            attempts = queue["RedrivePolicy"]["maxReceiveCount"]
            queues[name] = Queue(name, function, batch_size, threads, attempts)
    return queues


def _in_background(name: str) -> bool:
    return name not in (DISPATCH, SEND, WORK, RUN)
