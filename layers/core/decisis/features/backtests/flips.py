"""A completed backtest's flips: as pages and as files."""

from contextlib import AbstractContextManager
from typing import Literal

from decisis.core.backtest.result import FlipRow
from decisis.core.backtest.selection import FlipSelection
from decisis.facts import flips
from decisis.features.backtests.models import FLIPS_FILE, Backtest
from decisis.features.runs.downloads import Download, text_download
from decisis.store.backend import backend
from decisis.store.pages import Page, PageQuery, fitting, pagination_at
from decisis.store.reader import Reader

PARQUET = "application/vnd.apache.parquet"


class FlipsQuery(FlipSelection, PageQuery):
    format: Literal["json", "csv", "parquet"] = "json"


def flips_page(reader: Reader, backtest: Backtest, query: FlipsQuery) -> Page[FlipRow]:
    with opened_flips(reader, backtest) as all_flips:
        found = all_flips.page(query, query.position, query.limit + 1)
    shown = fitting(found[: query.limit], FlipRow.model_dump)
    pagination = pagination_at(query.position, len(shown), query.position + len(found), query.limit)
    return Page(data=shown, pagination=pagination)


def flips_download(reader: Reader, backtest: Backtest, query: FlipsQuery) -> Download:
    filename = f"flips-{backtest.id}.{query.format}"
    with opened_flips(reader, backtest) as all_flips:
        data = all_flips.csv(query) if query.format == "csv" else all_flips.parquet(query)
    if query.format == "csv":
        return text_download(reader, filename, "text/csv; charset=utf-8", data)
    url = backend().transfers.offer_download(reader.workspace_id, filename, data, PARQUET)
    return Download(filename, PARQUET, url=url)


def opened_flips(reader: Reader, backtest: Backtest) -> AbstractContextManager[flips.Flips]:
    backtest.require_completed()
    return flips.opened(backtest.file(reader, FLIPS_FILE), backtest.question)
