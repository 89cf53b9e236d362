"""Exporting a sealed run as a bundle."""

from functools import cache

from decisis import clock
from decisis.core import codec
from decisis.core.ledger.side_objects import PREFIX, SideObject
from decisis.core.ledger.stored_episode import episode_parts, side_objects_of
from decisis.core.ledger.stored_verdicts import Matrix
from decisis.core.proof import bundle
from decisis.core.shapes import Shape
from decisis.features.runs import journal
from decisis.features.runs.models import Run
from decisis.features.runs.signing import sign
from decisis.parallel import in_parallel
from decisis.store.backend import backend
from decisis.store.reader import Reader


class Reconstruction(Shape):
    url: str


def bundle_url(reader: Reader, run: Run) -> str:
    record_hash, seal = run.sealed()
    run.require_kept()
    fetch = cache(reader.fetch)
    hashes = {bundle.RECORD: record_hash, bundle.CONTENT: run.pinned.content_hash}
    if run.episode_root:
        hashes |= {bundle.EPISODE + part: part for part in episode_parts(run.episode_root, fetch)}
    if run.matrix_root:
        hashes |= {bundle.VERDICTS + part: part for part in Matrix(run.matrix_root, fetch).parts()}
    columns = side_objects_of(run.episode_root, fetch) if run.episode_root else {}
    exported = in_parallel(
        lambda name: SideObject.fetched(fetch, name).exported(columns[name]), list(columns)
    )
    side_objects = {PREFIX + name: data for name, data in zip(columns, exported, strict=True)}
    # The seal covers the journal up to the run's end. This signature covers later resolutions too.
    head = run.model_dump(include={"journal_seq", "journal_head"}) | {
        "run_id": run.id,
        "exported_at": clock.now(),
        "format": bundle.FORMAT,
        "side_objects": {name: codec.sha256(data) for name, data in side_objects.items()},
    }
    files = dict(zip(hashes, in_parallel(fetch, list(hashes.values())), strict=True)) | {
        **side_objects,
        bundle.SEAL: seal.encode(),
        bundle.JOURNAL: bundle.journal_lines(journal.entries(reader, run)),
        bundle.JOURNAL_SEAL: sign(head).encode(),
    }
    name = f"{run.app_slug}-{run.id}.zip"
    return backend().transfers.offer_download(
        reader.workspace_id, name, bundle.zipped(files), "application/zip"
    )
