import os
import uuid

import pytest

from decisis.aws.clients import call


class Partition:
    """A partition of the stack's table that no other test uses."""

    def __init__(self):
        self.table = os.environ["DECISIS_TABLE"]
        self.pk = str(uuid.uuid4())

    def item(self, sk, **text):
        return {name: {"S": value} for name, value in {"pk": self.pk, "sk": sk, **text}.items()}

    def put_step(self, sk, **text):
        return {"Put": {"TableName": self.table, "Item": self.item(sk, **text)}}

    def put(self, sk, **text):
        call("dynamodb", "put_item", TableName=self.table, Item=self.item(sk, **text))

    def transact(self, *steps):
        call("dynamodb", "transact_write_items", TransactItems=list(steps))

    def get(self, sk):
        return call("dynamodb", "get_item", TableName=self.table, Key=self.item(sk)).get("Item")


@pytest.fixture
def partition(stack):
    return Partition()
