"""All that a decision may depend on. It holds raw cells only, so that other content can decide it again."""

from collections.abc import Collection, Hashable, Mapping
from dataclasses import dataclass, field
from decimal import Decimal
from typing import Any

from decisis.core.tabular.table import Table


@dataclass(frozen=True)
class Source:
    """The rows behind one read.

    `locator` leads the evidence that points into them: `input:lines`, `ref:rates`, `dp:loads`,
    `db:erp:orders`, or `app` for rows that carry `run_id` and `subject_key`.
    `packed` is the root of the table where it is stored already.
    `keys` are the subject keys that were fetched of an app, found or not. None where it has all rows.
    `prepared` keeps the table typed and indexed, where many episodes share this source.
    """

    table: Table
    locator: str
    packed: str | None = None
    keys: Collection[str] | None = None
    prepared: dict[Hashable, Any] | None = field(default=None, compare=False, repr=False)


@dataclass(frozen=True)
class Adjudication:
    """An adjudicator's answer on whether two texts name the same thing."""

    a: str
    b: str
    same: bool
    confidence: Decimal


@dataclass(frozen=True)
class Episode:
    input: dict[str, Any]
    now: str
    reads: Mapping[str, Source] = field(default_factory=dict)
    adjudications: tuple[Adjudication, ...] = ()
