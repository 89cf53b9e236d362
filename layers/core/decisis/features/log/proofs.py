"""Reading the log: its entries, and proofs that a run is in it or that it has only grown."""

from typing import Annotated

from pydantic import Field

from decisis.core.proof import merkle
from decisis.core.proof.log import LogEntry
from decisis.core.refusals import Conflict, Unreadable
from decisis.core.shapes import Shape
from decisis.features.log.tree import LogIndex, Tree
from decisis.features.runs.models import Run
from decisis.store import keys
from decisis.store.pages import CursorQuery, Page, Query, at_most, pagination_at
from decisis.store.reader import Reader

Size = Annotated[int, Field(ge=0, le=10**15)]


class EntriesQuery(CursorQuery):
    limit: Annotated[int, Field(ge=1, description="A page holds at most 1,000."), at_most(1000)] = 200


class ConsistencyQuery(Query):
    earlier: Size = Field(alias="from", description="The size of the earlier tree.")
    later: Size | None = Field(default=None, alias="to", description="By default, the log's size now.")


class InclusionQuery(Query):
    size: Size | None = Field(default=None, description="That of a checkpoint; by default, the log's now.")


class Consistency(Shape):
    earlier: int = Field(validation_alias="from", serialization_alias="from")
    to: int
    proof: list[str]


class Inclusion(Shape):
    run_id: str
    record_hash: str
    index: int
    size: int
    root: str
    proof: list[str]


def entries_page(reader: Reader, query: EntriesQuery) -> Page[LogEntry]:
    tree = Tree(reader)
    data = list(tree.entries(query.position, query.limit))
    return Page(data=data, pagination=pagination_at(query.position, len(data), tree.head.size, query.limit))


def consistency(reader: Reader, query: ConsistencyQuery) -> Consistency:
    tree = Tree(reader)
    earlier, later = _size(tree, "from", query.earlier), _size(tree, "to", query.later)
    if earlier > later:
        raise Unreadable("invalid_query", "from: is larger than to.")
    proof = merkle.consistency_proof(tree.subtree, earlier, later)
    return Consistency(earlier=earlier, to=later, proof=[each.hex() for each in proof])


def inclusion(reader: Reader, run: Run, query: InclusionQuery) -> Inclusion:
    record_hash, _ = run.sealed()
    if (found := reader.get(LogIndex, keys.log_index(run.id))) is None:
        raise Conflict("not_in_log_yet", "This run is sealed and waits for its place in the log. Ask again.")
    tree = Tree(reader)
    if (size := _size(tree, "size", query.size)) <= found.index:
        raise Unreadable("invalid_query", f"size: the log has had this run since size {found.index + 1}.")
    proof = [each.hex() for each in merkle.inclusion_proof(tree.subtree, found.index, size)]
    return Inclusion(
        run_id=run.id,
        record_hash=record_hash,
        index=found.index,
        size=size,
        root=tree.root(size),
        proof=proof,
    )


def _size(tree: Tree, name: str, asked: int | None) -> int:
    if asked is not None and asked > tree.head.size:
        raise Unreadable("invalid_query", f"{name}: is past the log's size, which is {tree.head.size}.")
    return tree.head.size if asked is None else asked
