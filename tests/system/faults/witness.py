"""What a trial left in the table and put on the bus, seen from outside the product's own readers."""

import json
from collections import Counter
from dataclasses import dataclass

from decisis import clock
from decisis.aws import ledger, table
from decisis.core import codec


@dataclass(frozen=True)
class Stored:
    items: dict

    @property
    def timed(self):
        return [item for item in self.items.values() if "timer" in item]

    @property
    def pending(self):
        """Work that is under way or overdue, as against a deadline or a schedule that lies ahead."""
        now = clock.now()
        return [i for i in self.timed if i["recovery"] or i["timer"] == "delivery" or i["due_at"] <= now]

    @property
    def census(self):
        """How many items of each kind. Tallies and counters are sharded by chance, and all share a key.

        A write that is tried again leaves a note of the objects that it stored the first time.
        """
        kinds = Counter(_kind(item) for item in self.items.values())
        return {
            kind: count
            for kind, count in kinds.items()
            if kind not in ("list/counter", "subjects/tally", "signing-keys/key")
            if kind not in ("leftovers/leftover", "storing/storing")
        }

    def of_kind(self, kind):
        return [item for item in self.items.values() if _kind(item) == kind]

    def records(self, kind):
        return [_document(item) for item in self.of_kind(kind)]


class Witness:
    def __init__(self):
        self.calls = []
        """Those of the faulty part."""
        self._addresses, self._events, self._recording = set(), {}, False

    def begin(self):
        self._events.clear()
        self._recording = True

    def end(self):
        self._recording = False

    def see_effect(self, call, proceed):
        if self._recording:
            self.calls.append(call)
        if call.service == "dynamodb" and call.writes:
            self._addresses.update(_written(call))
        answer = proceed()
        for entry in call.parameters["Entries"] if call.operation == "PutEvents" else []:
            detail = json.loads(entry["Detail"])
            self._events[detail["event_id"]] = (entry["DetailType"].removeprefix("app."), detail["data"])
        return answer

    def stored(self):
        return Stored(table.get_many(list(self._addresses)))

    @property
    def events(self):
        """The distinct events since the faulty part began, counted by type."""
        return dict(Counter(name for name, _ in self._events.values()))

    @property
    def acted(self):
        return sorted(data["subject_key"] or "" for name, data in self._events.values() if "act" in data)


def _written(call):
    steps = call.parameters.get("TransactItems") or [{"": call.parameters}]
    for write in (write for step in steps for write in step.values()):
        key = write.get("Item") or write["Key"]
        yield table.Address(key["pk"]["S"], key["sk"]["S"])


def _kind(item):
    return f"{item['pk'].split('#')[1]}/{item['sk'].partition('#')[0]}"


def _document(item):
    return codec.decode_stored(item.get("doc") or ledger.read(item["pk"].partition("#")[0], item["doc_hash"]))
