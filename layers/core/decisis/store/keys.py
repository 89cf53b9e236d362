"""Every key of the table. A reader puts its workspace before each partition that is not `shared`.

A function that returns a `Span` names a collection, and `span.at(name)` is one member of it.
"""

import zlib
from typing import NamedTuple

from decisis.core.codec import sha256

SUBJECT_SHARDS = 8
TIMER_SHARDS = 4
FAN_OUT_SHARDS = 4
_ACT_SHARDS = 4
_LEAF_SHARDS = 4


class Key(NamedTuple):
    partition: str
    sort: str
    shared: bool = False
    counted_in: "CountedList | None" = None


class Span(NamedTuple):
    """The keys of a partition that start with a prefix."""

    partition: str
    prefix: str
    shared: bool = False

    def at(self, name: str) -> Key:
        return Key(self.partition, self.prefix + _short(name), self.shared)


class CountedList(NamedTuple):
    """A list whose total is kept in counters, and whose rows may be spread over partitions."""

    first: Span
    """Where format 1 kept its rows, uncounted. A row moves from there when its record is next saved."""
    partitions: int = 1
    counted_by: tuple[str, ...] = ()
    """A total that is filtered by these tags alone comes from the counters too."""

    def rows(self, shard: int) -> Span:
        return Span(f"list#{self.first.partition}#{self.first.prefix}{shard}", self.first.prefix)

    def counters(self, shard: int) -> Span:
        return Span(self.rows(shard).partition, "counter#")

    def at(self, name: str) -> Key:
        row = self.rows(_shard(name, self.partitions)).at(name)
        return Key(row.partition, row.sort, counted_in=self)


def _short(name: str) -> str:
    """Names come from users and a sort key ends at 1,024 bytes, so a long name ends in its hash."""
    return name if len(name) <= 120 else name[:60] + sha256(name.encode())


def _shard(name: str, shards: int) -> int:
    return zlib.crc32(name.encode()) % shards


def hashed(name: str) -> str:
    """A name of any length and letters as one that can stand inside a key."""
    return sha256(name.encode())[:32]


def _single(kind: str, name: str, shared: bool = False) -> Key:
    return Key(f"{kind}#{_short(name)}", kind, shared)


def number_name(number: int) -> str:
    """A number as a name that sorts like it."""
    return f"{number:09}"


def _numbered(span: Span, number: int) -> Key:
    return span.at(number_name(number))


# Shared by all workspaces: credentials, identities, public signing keys and the index of timers.


def credential(token_hash: str) -> Key:
    return _single("credential", token_hash, shared=True)


def identity(issuer: str, subject: str) -> Key:
    return _single("identity", sha256(f"{issuer}\0{subject}".encode()), shared=True)


def invitations(email: str) -> Key:
    return _single("invitations", sha256(email.encode()), shared=True)


def oauth_client(client_id: str) -> Key:
    return _single("oauth-client", client_id, shared=True)


def oauth_grant(grant_id: str) -> Key:
    return _single("oauth-grant", grant_id, shared=True)


INSTALLATION = Key("installation", "installation", shared=True)
UPGRADE = Key("upgrade", "upgrade", shared=True)
SIGNING_KEYS = Span("signing-keys", "key#", shared=True)


def timer_shard(address: str) -> str:
    return str(_shard(address, TIMER_SHARDS))


# The workspace and its people.

WORKSPACE = Key("workspace", "workspace")
MEMBERS = Span("workspace", "member#")
API_KEYS = Span("workspace", "key#")
OAUTH_CLIENTS = Span("workspace", "oauth-client#")
TEAMS = Span("workspace", "team#")
HASHING_KEY = Key("hashing-key", "hashing-key")


def receipt(name: str) -> Key:
    return _single("receipt", name)


# Apps.

CATALOG = Key("catalog", "catalog")
DELETED_APPS = Span("deleted-apps", "app#")


def app(app_id: str) -> Key:
    return _single("app", app_id)


def _of_app(app_id: str, prefix: str) -> Span:
    return Span(app(app_id).partition, f"{prefix}#")


def versions(app_id: str) -> Span:
    return _of_app(app_id, "version")


def version(app_id: str, number: int) -> Key:
    return _numbered(versions(app_id), number)


def acceptance(app_id: str) -> Key:
    return _of_app(app_id, "part").at("acceptance")


def schedule(app_id: str) -> Key:
    return _of_app(app_id, "part").at("schedule")


def turn(app_id: str) -> Key:
    return _of_app(app_id, "part").at("turn")


def indexing(app_id: str) -> Key:
    return _of_app(app_id, "part").at("indexing")


def former_keys(app_id: str) -> Span:
    return Span(f"former-keys#{app_id}", "key#")


def former_keys_scan(app_id: str) -> Key:
    return _of_app(app_id, "part").at("former-keys-scan")


def catch_up(app_id: str, name: str) -> Key:
    return _of_app(app_id, "catch-up").at(name)


def hosting(app_id: str) -> Key:
    return _of_app(app_id, "part").at("hosting")


# Runs.


def run(run_id: str) -> Key:
    return _single("run", run_id)


def journal(run_id: str) -> Span:
    return Span(run(run_id).partition, "journal#")


def journal_entry(run_id: str, seq: int) -> Key:
    return _numbered(journal(run_id), seq)


def row_numbers(run_id: str) -> Key:
    return Key(run(run_id).partition, "row-numbers")


def runs(app_id: str) -> CountedList:
    return CountedList(_of_app(app_id, "run"), partitions=4)


def open_runs(app_id: str) -> Span:
    return _of_app(app_id, "open-run")


def fan_outs(app_id: str) -> Span:
    """Those of several subjects, and all of format 1."""
    return _of_app(app_id, "fan-out")


def fan_outs_about(app_id: str, name: str) -> Span:
    return Span(f"fan-outs#{app_id}#{_shard(name, FAN_OUT_SHARDS)}", f"fan-out#{hashed(name)}#")


def all_fan_outs(app_id: str) -> list[Span]:
    spread = (Span(f"fan-outs#{app_id}#{shard}", "fan-out#") for shard in range(FAN_OUT_SHARDS))
    return [fan_outs(app_id), *spread]


def idempotency(app_id: str, namespace: str, key: str) -> Key:
    return _single("idempotency", f"{app_id}#{namespace}#{key}")


def task(task_id: str) -> Key:
    return _single("task", task_id)


def tasks(app_id: str) -> Span:
    return _of_app(app_id, "task")


# Standing decisions, spread over partitions because one takes 1,000 writes a second.


def standings(app_id: str, shard: int) -> Span:
    return Span(f"subjects#{app_id}#{shard}", "subject#")


def standing(app_id: str, subject_key: str) -> Key:
    return standings(app_id, _shard(subject_key, SUBJECT_SHARDS)).at(subject_key)


def histories(app_id: str, shard: int) -> Span:
    return Span(standings(app_id, shard).partition, "history#")


def history(app_id: str, subject_key: str) -> Span:
    return Span(standing(app_id, subject_key).partition, f"history#{hashed(subject_key)}#")


def subjects_called(term: str) -> Span:
    return Span(f"subjects-called#{hashed(term)}", "subject#")


def tally_shard(writer_id: str) -> int:
    return _shard(writer_id, SUBJECT_SHARDS)


def tally(app_id: str, shard: int) -> Key:
    return Key(standings(app_id, shard).partition, "tally")


def all_tallies(app_id: str) -> list[Key]:
    """Format 1 kept them in the app's partition, where they stay and still count."""
    shards = range(SUBJECT_SHARDS)
    former = (_numbered(_of_app(app_id, "tally"), shard) for shard in shards)
    return [*(tally(app_id, shard) for shard in shards), *former]


def all_pending_acts(app_id: str) -> list[Span]:
    """The events and deliveries of the acts that have not left yet."""
    return [Span(f"acts#{app_id}#{shard}", "act#") for shard in range(_ACT_SHARDS)]


def pending_acts(app_id: str, event_id: str) -> Span:
    return all_pending_acts(app_id)[_shard(event_id, _ACT_SHARDS)]


# Work over history. A walk's shards have a partition of their own, since many end at once.


def backtest(backtest_id: str) -> Key:
    return _single("backtest", backtest_id)


def backtests(app_id: str) -> Span:
    return _of_app(app_id, "backtest")


def gate_backtest(app_id: str, fingerprint: str) -> Key:
    return _of_app(app_id, "gate-backtest").at(fingerprint)


def erasure(erasure_id: str) -> Key:
    return _single("erasure", erasure_id)


ERASURES = Span("erasures", "erasure#")


def shards(walk_id: str) -> Span:
    return Span(f"shards#{walk_id}", "shard#")


def open_shards(walk_id: str) -> Span:
    return Span(shards(walk_id).partition, "open#")


# Retention, and the removal of objects.

REMOVAL = Key("removal", "removal")
LEFTOVERS = Span("leftovers", "leftover#")
LOCKED_COPIES = Span("locked-copies", "locked#")
STORING = Span("storing", "storing#")


def retention(app_id: str) -> Key:
    return _of_app(app_id, "part").at("retention")


def pruning(walk_id: str) -> Key:
    return _single("pruning", walk_id)


def marking(walk_id: str) -> Key:
    return _single("marking", walk_id)


# The log.

LOG_HEAD = Key("log", "head")
SEQUENCER = Key("sequencer", "sequencer")
DAILY_CHECKPOINT = Key("log", "daily-checkpoint")
PENDING_LEAVES = [Span(f"pending-leaves#{shard}", "leaf#") for shard in range(_LEAF_SHARDS)]


def pending_leaf(sealed_at: str, run_id: str) -> Key:
    return PENDING_LEAVES[_shard(run_id, _LEAF_SHARDS)].at(f"{sealed_at}#{run_id}")


def log_index(run_id: str) -> Key:
    return Key(run(run_id).partition, "log-index")


def log_tile(level: int, number: int) -> Key:
    return _single("log-tile", f"{level}#{number}")


# Reviews.


def review(review_id: str) -> Key:
    return _single("review", review_id)


def reviews(status: str) -> CountedList:
    return CountedList(Span(f"reviews#{status}", "review#"), counted_by=("app_id", "origin"))


def reviews_of_run(run_id: str) -> Span:
    return Span(run(run_id).partition, "review#")


def precedents(app_id: str) -> Span:
    return _of_app(app_id, "precedent")


RULE_CANDIDATES = Span("rule-candidates", "candidate#")
CANDIDATES_BY_AGE = Span("rule-candidates", "by-age#")

# Governed data. `kind` is the kind of read that names it.


def sources(kind: str) -> Span:
    return Span(f"sources#{kind}", "id#")


def source_name(kind: str, name: str) -> Key:
    return Span(sources(kind).partition, "name#").at(name)


def data_versions(source_id: str) -> Span:
    return Span(f"data#{source_id}", "version#")


def data_version(source_id: str, number: int) -> Key:
    return _numbered(data_versions(source_id), number)


# Events.


def outbox(event_id: str) -> Key:
    return _single("outbox", event_id)


def subscribers(kind: str) -> Span:
    """Webhooks, destinations, bindings and hosted apps' subscriptions. `SUBSCRIBERS` spans them all."""
    return Span(SUBSCRIBERS.partition, f"{SUBSCRIBERS.prefix}{kind}#")


SUBSCRIBERS = Span("subscribers", "subscriber#")


def delivery(delivery_id: str) -> Key:
    return _single("delivery", delivery_id)


def deliveries(group: str) -> Span:
    """A list of deliveries: those of one webhook or subscription, or the dead letters."""
    return Span(f"deliveries#{group}", "delivery#")


def act_deliveries(run_id: str, subject_key: str | None) -> Span:
    """Those of the acts that one subject of a run fired."""
    return deliveries(f"{run_id}#{hashed(subject_key or '')}")


def delivery_items(group: str) -> CountedList:
    """A list of deliveries that has a total: those of one binding, or all of Delivery."""
    return CountedList(deliveries(group), partitions=4, counted_by=("status",))
