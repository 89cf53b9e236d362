"""What the template's roles allow, and what an AWS call needs."""

from fnmatch import fnmatchcase

from decisis_local.stack.template import ACCOUNT, REGION

ACTION_NAMES = {
    "ConditionCheck": "ConditionCheckItem",
    "Converse": "InvokeModel",
    "Delete": "DeleteItem",
    "HeadObject": "GetObject",
    "ListObjectVersions": "ListBucketVersions",
    "ListObjectsV2": "ListBucket",
    "Put": "PutItem",
    "SendMessageBatch": "SendMessage",
    "Update": "UpdateItem",
}


def listed(value):
    return value if isinstance(value, list) else [value]


def grants(template, role):
    """Every (action, resource) that a role is allowed."""
    policies = {
        template.name(name): policy for name, policy in template.of_type("AWS::IAM::ManagedPolicy").items()
    }
    return {
        (action, resource)
        for policy in filter(None, template.properties(role)["ManagedPolicyArns"])
        for statement in policies[policy]["PolicyDocument"]["Statement"]
        for action in listed(statement["Action"])
        for resource in listed(statement["Resource"])
    }


def allows(granted, action, resource):
    """A resource of None is one that the call does not name, and then the action decides."""
    return any(
        action == allowed and (resource is None or fnmatchcase(resource, pattern))
        for allowed, pattern in granted
    )


def needs(service, operation, parameters):
    """Every (action, resource) that IAM checks for one call."""
    if operation == "TransactWriteItems":
        steps = [step for item in parameters["TransactItems"] for step in item.items()]
        return {need for kind, step in steps for need in needs(service, kind, step)}
    action = f"{service.removesuffix('-runtime')}:{ACTION_NAMES.get(operation, operation)}"
    action += "Version" if "VersionId" in parameters else ""
    return {(action, resource) for resource in _resources(service, parameters)}


def _resources(service, parameters):
    arn = f"arn:aws:{service}:{REGION}:{ACCOUNT}"
    match service, parameters:
        case "dynamodb", {"TableName": table, "IndexName": index}:
            return [f"{arn}:table/{table}/index/{index}"]
        case "dynamodb", {"TableName": table}:
            return [f"{arn}:table/{table}"]
        case "dynamodb", {"RequestItems": tables}:
            return [f"{arn}:table/{table}" for table in tables]
        case "s3", {"Bucket": bucket, "Key": key}:
            return [f"arn:aws:s3:::{bucket}/{key}"]
        case "s3", {"Bucket": bucket}:
            return [f"arn:aws:s3:::{bucket}"]
        case "sqs", {"QueueUrl": url}:
            return [f"{arn}:{url.rsplit('/', 1)[1]}"]
        case "events", {"Entries": entries}:
            return [f"{arn}:event-bus/{entry.get('EventBusName', 'default')}" for entry in entries]
        case "kms", {"KeyId": key}:
            return [key]
        case "ssm", {"Name": name}:
            return [f"{arn}:parameter{name}"]
    return [None]
