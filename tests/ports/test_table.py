import uuid
from concurrent.futures import ThreadPoolExecutor

import pytest

from decisis.aws.clients import Rejected
from decisis.ports.table import MAX_WRITES, Address, Contended, Range, Write
from decisis_local.embedded.limits import PastLimit

LAST = "\U0010ffff"


class Partition:
    def __init__(self, table):
        self.table, self.pk = table, str(uuid.uuid4())

    def at(self, sk):
        return Address(self.pk, sk)

    def put(self, sk, **item):
        return Write("Put", self.at(sk), {"rev": "1"} | item)

    def commit(self, *writes):
        self.table.commit(writes)

    def get(self, sk):
        found = self.table.get(self.at(sk))
        return found and {name: value for name, value in found.items() if name not in ("pk", "sk")}

    def keys(self, low="!", high=LAST, descending=False, page_size=2, **where):
        span = Range(self.pk, low, high, where)
        found = [item["sk"] for item in self.table.query(span, descending=descending, page_size=page_size)]
        assert self.table.count(span) == len(found)
        return found


@pytest.fixture
def part(stack):
    return Partition(stack.local.backend.table)


def test_a_scan_gives_every_item_once(stack):
    table, found = stack.local.backend.table, []
    mine = [Address(str(uuid.uuid4()), sk) for sk in "abc"]
    table.commit([Write("Put", each, {"rev": "1"}) for each in mine])
    limit = 2 + len(table.scan(None, 10**6)) // 3
    while items := table.scan(found[-1] if found else None, limit):
        found += (Address(item["pk"], item["sk"]) for item in items)
    assert len(found) == len(set(found))
    assert set(mine) <= set(found)


def test_an_item_comes_back_as_it_was_put_and_a_put_replaces_it_whole(part):
    item = {"rev": "1", "text": 'é "📦"\0\n\\', "empty": "", "digits": "007", "number": -(10**30)}
    part.commit(Write("Put", part.at("a"), item))
    assert part.table.get(part.at("a")) == item | {"pk": part.pk, "sk": "a"}
    part.commit(part.put("a", other=1))
    assert (part.get("a"), part.get("b")) == ({"rev": "1", "other": 1}, None)


def test_many_are_read_at_once_with_repeats_and_gaps(part):
    part.commit(*(part.put(str(number)) for number in range(0, 2 * MAX_WRITES, 2)))
    found = part.table.get_many([part.at(str(number % 210)) for number in range(250)])
    assert {address.sk for address in found} == {str(number) for number in range(0, 200, 2)}
    assert part.table.get_many([]) == {}


def test_a_query_goes_by_utf8_bytes_through_every_page_both_ways(part):
    ordered = ["10", "9", "Z", "a", "a\0", "a\0b", "a b", "a#", "é", "\uffff", "📦"]
    part.commit(*map(part.put, reversed(ordered)), Partition(part.table).put("a"))
    assert part.keys() == part.keys(page_size=len(ordered)) == ordered
    assert part.keys(descending=True) == ordered[::-1]
    assert part.keys("Z", "a b") == ordered[2:7]
    assert part.keys("b", "a") == []


def test_a_filter_needs_every_attribute_to_be_exactly_equal(part):
    tags = {"a": "open", "b": "opened", "c": "Open", "d": "open\0", "e": "open", "f": "%", "g": "open"}
    part.commit(*(part.put(sk, tag_status=status, tag_last=str(sk == "g")) for sk, status in tags.items()))
    part.commit(part.put("h", doc='{"tag_status":"open"}', other_tag_status="open"))
    assert part.keys(tag_status="open") == ["a", "e", "g"]
    assert part.keys(tag_status="open", tag_last="False", descending=True) == ["e", "a"]
    assert (part.keys(tag_status="%"), part.keys(tag_status="open\0")) == (["f"], ["d"])


@pytest.mark.parametrize("action", ["Put", "Update", "Delete", "ConditionCheck"])
@pytest.mark.parametrize(
    ("sk", "expected", "holds"),
    [
        ("there", "1", True),
        ("there", "0", False),
        ("there", None, False),
        ("no", None, True),
        ("no", "1", False),
    ],
)
def test_a_guard_decides_for_the_whole_transaction(part, action, sk, expected, holds):
    part.commit(part.put("there"))
    guarded = Write(action, part.at(sk), {"rev": "2"}, guarded=True, expected=expected)
    writes = (part.put("beside"), Write("Update", part.at("count"), add={"n": 1}), guarded)
    if holds:
        part.commit(*writes)
        after = {"Delete": None, "ConditionCheck": expected and {"rev": expected}}.get(action, {"rev": "2"})
        assert (part.get(sk), part.get("beside"), part.get("count")) == (after, {"rev": "1"}, {"n": 1})
    else:
        with pytest.raises(Contended):
            part.commit(*writes)
        assert (part.keys(), part.get("there")) == (["there"], {"rev": "1"})


def test_an_update_sets_and_adds_and_keeps_the_rest(part):
    part.commit(part.put("a", kept="yes", n=5))
    part.commit(Write("Update", part.at("a"), {"name": "x"}, add={"n": -7, "status#open": 1}))
    assert part.get("a") == {"rev": "1", "kept": "yes", "n": -2, "name": "x", "status#open": 1}


def test_of_racing_writers_one_wins_the_item_and_all_are_counted(part):
    def race(number):
        part.commit(Write("Update", part.at("count"), add={"tried": 1}))
        try:
            claim = Write("Put", part.at("prize"), {"rev": str(number)}, guarded=True)
            part.commit(claim, Write("Update", part.at("count"), add={"won": 1}))
        except Contended:
            return None
        return str(number)

    with ThreadPoolExecutor(12) as pool:
        winners = [each for each in pool.map(race, range(24)) if each]
    assert ([part.get("prize")["rev"]], part.get("count")) == (winners, {"tried": 24, "won": 1})


def test_due_timers_come_oldest_first_and_follow_their_items(part):
    def timed(sk, at):
        return part.put(sk, due_shard=part.pk, due_at=at, timer="task", recovery=0)

    def due(until):
        return [item["sk"] for item in part.table.due(part.pk, until)]

    part.commit(timed("a", "3"), timed("b", "1"), timed("c", "2"), timed("d", "4"), part.put("e"))
    assert due("3") == ["b", "c", "a"]
    part.commit(part.put("a"), Write("Delete", part.at("c")), Write("Update", part.at("b"), {"due_at": "5"}))
    assert due("9") == ["d", "b"]


@pytest.mark.parametrize(
    "writes",
    [
        lambda part: [part.put(str(number)) for number in range(MAX_WRITES)],
        lambda part: [part.put("twice"), Write("Delete", part.at("twice"))],
        lambda part: [part.put("large", doc="é" * 205_000)],
        lambda part: [part.put(str(number), doc="x" * 390_000) for number in range(11)],
        lambda part: [part.put("é" * 513)],
        lambda part: [Write("Put", Address("x" * 2049, "a"), {"rev": "1"})],
        lambda part: [part.put("")],
    ],
    ids=["101 writes", "an item twice", "400 KB", "4 MB", "sort key", "partition key", "empty key"],
)
def test_a_transaction_past_a_limit_of_dynamodb_writes_nothing(part, writes):
    with pytest.raises((Rejected, PastLimit)):
        part.commit(part.put("beside"), *writes(part))
    assert part.keys() == []


def test_an_item_is_measured_without_the_escapes_of_its_storage(part):
    part.commit(part.put("é" * 512, doc='"' * 390_000))
    assert len(part.get("é" * 512)["doc"]) == 390_000
