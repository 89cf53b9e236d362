"""The template's table, buckets, keys, queues and bus, made in moto."""

import json
from collections.abc import Callable
from dataclasses import asdict

from decisis import settings
from decisis.aws.clients import call
from decisis.ports.site import Site
from decisis_local.stack.template import Template
from tests.harness.moto_stack.patches import parameters, services
from tests.harness.moto_stack.patches.table import Change, WatchedTable


def make_table(template: Template, stream: Callable[[Change], None]) -> WatchedTable:
    name, table = template.name("Table"), template.properties("Table")
    schema = ("AttributeDefinitions", "BillingMode", "GlobalSecondaryIndexes", "KeySchema")
    call("dynamodb", "create_table", TableName=name, **{part: table[part] for part in schema})
    return WatchedTable(name, stream)


def make_buckets(template: Template) -> None:
    for logical_id, bucket in template.of_type("AWS::S3::Bucket").items():
        name = template.name(logical_id)
        call("s3", "create_bucket", Bucket=name)
        if versioning := bucket.get("VersioningConfiguration"):
            call("s3", "put_bucket_versioning", Bucket=name, VersioningConfiguration=versioning)


def make_keys(template: Template) -> None:
    for logical_id, key in template.of_type("AWS::KMS::Key").items():
        made = call(
            "kms", "create_key", **{part: key[part] for part in ("KeySpec", "KeyUsage") if part in key}
        )
        services.rename_key(made["KeyMetadata"]["KeyId"], template.name(logical_id))


def make_queues_and_bus(template: Template) -> None:
    for logical_id in template.of_type("AWS::SQS::Queue"):
        call("sqs", "create_queue", QueueName=template.name(logical_id))
    call("events", "create_event_bus", Name=template.name("Bus"))
    for name, rule in template.of_type("AWS::Events::Rule").items():
        bus = rule["EventBusName"]
        call("events", "put_rule", Name=name, EventBusName=bus, EventPattern=json.dumps(rule["EventPattern"]))
        call("events", "put_targets", Rule=name, EventBusName=bus, Targets=rule["Targets"])
    services.pass_events_whole(template.name("Bus"))


def publish_site(site: Site) -> None:
    parameters.values[settings.required("SITE_PARAMETER")] = json.dumps({"format": 1, **asdict(site)})
