"""`@worker`: an entry point for a batch from SQS or the table's stream. It reports partial failures."""

from collections.abc import Callable, Sequence
from typing import Any

from aws_lambda_powertools.utilities.batch import BatchProcessor, EventType, process_partial_response
from aws_lambda_powertools.utilities.data_classes.dynamo_db_stream_event import DynamoDBRecord
from aws_lambda_powertools.utilities.data_classes.sqs_event import SQSRecord

from decisis.core import codec
from decisis.core.language.guard import guarded_by
from decisis.edge.log import logger
from decisis.resource_guard import ResourceGuard
from decisis.store.scope import until_uncontended
from decisis.store.timers import Job

EntryPoint = Callable[[dict[str, Any], Any], Any]


def worker(handle: Callable[[Job], None]) -> EntryPoint:
    def handle_record(record: SQSRecord | DynamoDBRecord) -> None:
        try:
            # After a clash the job reads its record again, and ends at once if that has moved on.
            with guarded_by(ResourceGuard):
                until_uncontended(lambda: handle(_job(record)))
        except Exception:
            logger().exception("A job failed", extra={"worker": handle.__module__})
            raise

    def entry_point(event: dict[str, Any], context: Any) -> Any:
        from_stream = any("dynamodb" in record for record in event["Records"])
        source = EventType.DynamoDBStreams if from_stream else EventType.SQS
        # A processor keeps its batch, so concurrent invocations of the local stack cannot share one.
        processor = BatchProcessor(source, raise_on_entire_batch_failure=False)
        return process_partial_response(event, handle_record, processor, context)

    return entry_point


def batch_worker(handle: Callable[[Sequence[Job]], None]) -> EntryPoint:
    """Takes a batch whole. If that fails it takes each job alone, so that one cannot hold up the rest."""
    one_by_one = worker(lambda job: handle([job]))

    def entry_point(event: dict[str, Any], context: Any) -> Any:
        try:
            jobs = [
                _job(DynamoDBRecord(each) if "dynamodb" in each else SQSRecord(each))
                for each in event["Records"]
            ]
            until_uncontended(lambda: handle(jobs))
        except Exception:
            logger().exception("A batch of jobs failed", extra={"worker": handle.__module__})
            return one_by_one(event, context)
        return {"batchItemFailures": []}

    return entry_point


def _job(record: SQSRecord | DynamoDBRecord) -> Job:
    if isinstance(record, DynamoDBRecord):
        return Job.model_validate(record.dynamodb and record.dynamodb.new_image)
    message = codec.decode_stored(record.body)
    return Job.model_validate(message["detail"]["job"] if "detail" in message else message)
