"""The checks of an audit: that a checkpoint is signed, and that an entry's record is the logged one."""

from typing import Any

from joserfc import jws
from joserfc.errors import JoseError
from joserfc.jwk import KeySet

from decisis.core import codec
from decisis.core.proof.log import Checkpoint, LogEntry


def is_signed(checkpoint: Checkpoint, keys: KeySet) -> bool:
    return bool(_claims(checkpoint.signature, keys) == checkpoint.model_dump(exclude={"signature"}))


def fault_in_record(entry: LogEntry, record: dict[str, Any], seal: str, keys: KeySet) -> str | None:
    """What is wrong with the record and the seal that are shown for an entry's run."""
    if codec.digest(record) != entry.record_hash:
        return "its record is not the one that was logged"
    if (record["run_id"], record["app_id"]) != (entry.run_id, entry.app_id):
        return f"its entry holds the record of run {record['run_id']} of app {record['app_id']}"
    claims = _claims(seal, keys)
    if claims is None:
        return "its seal is not signed by any of the keys given"
    if (claims.get("run_id"), claims.get("record_hash")) != (entry.run_id, entry.record_hash):
        return "its seal is that of another record"
    return None


def _claims(token: str, keys: KeySet) -> Any:
    try:
        return codec.decode_stored(jws.deserialize_compact(token, keys, ["ES256"]).payload)
    except (JoseError, ValueError, TypeError, KeyError):
        return None
