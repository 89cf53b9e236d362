"""What holds after any flow, whatever failed on the way."""

from collections import Counter

from decisis.aws import ledger, table
from decisis.core import codec

ENDS = ("completed", "failed", "cancelled")
MAY_REPEAT = ("task.claimed", "task.released")


def check(stored, workspace_id):
    assert not stored.pending, f"work is left pending: {stored.pending}"
    _listings_point_at_records(stored)
    _counters_equal_their_rows(stored)
    _tallies_equal_the_standing_decisions(stored)
    _open_reviews_and_their_subjects_agree(stored)
    for run in stored.records("run/run"):
        _journal_chains(run, [each["entry"] for each in stored.records("run/journal") if _of(each, run)])
        _run_is_sealed_or_has_an_open_task(run, stored, workspace_id)


def _of(record, run):
    return record["run_id"] == run["id"]


def _listings_point_at_records(stored):
    for item in stored.items.values():
        if "target_pk" in item:
            assert table.Address(item["target_pk"], item["target_sk"]) in stored.items, f"dangling: {item}"


def _counters_equal_their_rows(stored):
    counted, rows = Counter(), Counter()
    for counter in stored.of_kind("list/counter"):
        counted[counter["pk"].rpartition("#")[0], counter.get("ttl")] += counter["rows"]
    for row in (row for kind in ("run", "review", "delivery") for row in stored.of_kind(f"list/{kind}")):
        rows[row["pk"].rpartition("#")[0], row.get("ttl")] += 1
    assert counted == rows


def _tallies_equal_the_standing_decisions(stored):
    tallied, counted = Counter(), Counter()
    for tally in stored.records("subjects/tally"):
        tallied.update(tally["counts"])
    for standing in stored.records("subjects/subject"):
        counted.update(["subjects", standing["outcome"]])
        counted.update(acted=bool(standing["acted"]), in_review=bool(standing["review_id"]))
    assert tallied == counted


def _open_reviews_and_their_subjects_agree(stored):
    waiting = [each for each in stored.records("review/review") if not each["closed_at"]]
    named = {standing["review_id"] for standing in stored.records("subjects/subject")} - {None}
    assert named == {review["id"] for review in waiting if review["settles"] == "standing"}


def _journal_chains(run, entries):
    head = None
    for seq, entry in enumerate(sorted(entries, key=lambda entry: entry["seq"]), 1):
        assert (entry["seq"], entry["previous_hash"]) == (seq, head)
        head = codec.digest({name: value for name, value in entry.items() if name != "hash"})
        assert entry["hash"] == head
    assert (run["journal_seq"], run["journal_head"]) == (len(entries), head)
    steps = [(e["type"], e["data"].get("review_id")) for e in entries if e["type"] not in MAY_REPEAT]
    assert len(steps) == len(set(steps)), f"a step is in the journal twice: {steps}"


def _run_is_sealed_or_has_an_open_task(run, stored, workspace_id):
    tasks = [task["status"] for task in stored.records("task/task") if _of(task, run)]
    assert (run["status"] not in ENDS) == (tasks in (["available"], ["claimed"])), (run["status"], tasks)
    if run["status"] in ENDS and not run["dry_run"]:
        record = codec.decode_stored(ledger.read(workspace_id, run["record_hash"]))
        assert (record["run_id"], record["status"]) == (run["id"], run["status"])
        for root in filter(None, [record["episode_hash"], record["matrix_hash"]]):
            assert ledger.read(workspace_id, root)
