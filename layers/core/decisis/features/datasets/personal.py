"""The personal columns of a table's new version."""

import secrets
from collections.abc import Sequence

from decisis.core.ledger.concealing import Concealer
from decisis.core.ledger.stored_episode import pack_table, unpack_table
from decisis.core.refusals import Invalid
from decisis.core.shapes import suggestion
from decisis.core.tabular.columns import folded
from decisis.core.tabular.table import Table
from decisis.features.datasets.models import Dataset
from decisis.store.reader import Reader


def concealed(
    reader: Reader, dataset: Dataset, table: Table, named: Sequence[str] | None
) -> tuple[Table, dict[str, bytes]]:
    """The table, and its side objects that are yet to be stored. Marks stay unless others are `named`."""
    columns = dataset.personal if named is None else named
    if not columns:
        dataset.personal = []
        return table, {}
    headers = set(map(folded, table.names))
    for column in columns if table.size else ():
        if folded(column) not in headers:  # Under another name it would be stored unmarked.
            advice = " Name the personal columns of this version in `personal`." if named is None else ""
            problem = f"personal: the rows have no column '{column}'.{suggestion(column, table.names)}"
            raise Invalid("missing_column", problem + advice, column=column)
    concealer = Concealer(secrets.token_bytes)
    table = concealer.table(table, columns)
    dataset.personal = list(table.personal.columns if table.personal else columns)
    # Equal rows keep their commitments, so that their `content_hash` stays as well.
    if dataset.version and _is_same(newest := unpack_table(dataset.content_hash, reader.fetch), table):
        return newest, {}
    return table, concealer.side_objects


def _is_same(newest: Table, table: Table) -> bool:
    if not (newest.personal and table.personal) or newest.personal.erased:
        return False
    same_marks = newest.personal.columns == table.personal.columns
    return same_marks and pack_table(newest.replaced({})).root == pack_table(table.replaced({})).root
