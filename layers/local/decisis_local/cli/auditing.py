"""An audit: the whole log is read and hashed here, so nothing rests on what the server says of itself."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from functools import partial

from joserfc.jwk import KeySet

from decisis.core.proof.log import Checkpoint, LogEntry
from decisis.core.proof.log_checks import fault_in_record, is_signed
from decisis.core.proof.merkle import GrowingTree
from decisis.core.refusals import Refusal
from decisis.parallel import in_parallel
from decisis_local.cli.remote import Remote

_PAGE = 1000
_REMOVED = {"not_found": "it was removed", "object_missing": "its record was removed"}
_CHANGED = {"record_damaged": "its record was changed", "internal_error": "the server cannot read it"}


@dataclass(frozen=True)
class Finding:
    message: str
    run_id: str | None = None


@dataclass
class Audit:
    checkpoint: Checkpoint
    findings: list[Finding] = field(default_factory=list)


def audit(
    remote: Remote, keys: KeySet, saved: Checkpoint | None, report: Callable[[int, int], None]
) -> Audit:
    """`report` gets how many entries are checked, and how many there are."""
    today = Checkpoint.model_validate(remote.call("GET", "log", "checkpoint"))
    if not is_signed(today, keys):
        hint = "If the sealing key was changed, add the new one."
        return Audit(today, [Finding(f"Today's checkpoint is not signed by any of the keys given. {hint}")])
    tree, of_runs = GrowingTree(), list[Finding]()
    root_then = tree.root
    for entries in _pages(remote, today.size):
        for entry in entries:
            tree.append(entry.data)
            if saved and tree.size == saved.size:
                root_then = tree.root
        of_runs += filter(None, in_parallel(partial(_check_run, remote, keys), entries))
        report(tree.size, today.size)
    of_log = []
    if (tree.size, tree.root.hex()) != (today.size, today.root):
        of_log.append(Finding("The log's entries are not those that today's checkpoint signs."))
    if saved and root_then.hex() != saved.root:
        of_log.append(_rewritten(saved, tree.size))
    return Audit(today, of_log + of_runs)


def _pages(remote: Remote, size: int) -> Iterator[list[LogEntry]]:
    """The first `size` entries. The log may grow meanwhile."""
    following: dict[str, str] = {}
    while size > 0:
        page = remote.call("GET", "log", "entries", limit=min(size, _PAGE), **following)
        yield list(map(LogEntry.model_validate, page["data"][:size]))
        if not (page["data"] and page["pagination"]["next_cursor"]):
            return
        size, following = size - len(page["data"]), {"cursor": page["pagination"]["next_cursor"]}


def _check_run(remote: Remote, keys: KeySet, entry: LogEntry) -> Finding | None:
    try:
        sealed = remote.call("GET", "runs", entry.run_id, "record")
        fault = fault_in_record(entry, sealed["record"], sealed["seal"], keys)
    except Refusal as refusal:
        if (fault := (_REMOVED | _CHANGED).get(refusal.reason)) is None:
            raise
    return Finding(f"Run {entry.run_id}, entry {entry.index}: {fault}.", entry.run_id) if fault else None


def _rewritten(saved: Checkpoint, size: int) -> Finding:
    if size < saved.size:
        how = f"It has {size:,} entries, and had {saved.size:,}"
    else:
        how = f"Its first {saved.size:,} entries are not those that it had"
    causes = "rewritten or restored from a backup, or the checkpoint is another workspace's"
    return Finding(f"The log does not extend the saved checkpoint. {how} at {saved.at}. It was {causes}.")
