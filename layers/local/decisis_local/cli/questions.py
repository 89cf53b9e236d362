"""The options that `backtest` and `diff` share, as the question that they ask."""

import re
from decimal import Decimal
from pathlib import Path
from typing import Annotated, Any

import typer

from decisis import clock
from decisis.core.backtest.question import Question
from decisis.core.language.times import timestamp
from decisis.core.shapes import validate
from decisis.core.tabular.number_formats import read_number


def _option(name: str, metavar: str, about: str) -> Any:
    return typer.Option(name, metavar=metavar, help=about)


Sums = Annotated[
    list[str] | None, _option("--sum", "NAME=EXPR", "Add this up over the subjects. Repeatable.")
]
Segments = Annotated[
    list[str] | None, _option("--by", "NAME=EXPR", "Split the subjects by this. Repeatable.")
]
LabelKey = Annotated[
    str | None, _option("--label-key", "COLUMN", "The column of the labels that holds subject keys.")
]
Bad = Annotated[
    str | None, _option("--bad", "EXPR", "Which labels are bad, such as \"label.status == 'default'\".")
]
Count = Annotated[
    str | None, _option("--count", "latest|every", "Count each subject key once, or each time.")
]
Swept = Annotated[str | None, _option("--sweep", "PARAM=A,B,C", "Also try these values of a parameter.")]
FlipsOut = Annotated[Path | None, _option("--flips", "OUT", "Write the flips to a .csv or .parquet file.")]


def question_of(
    sums: list[str] | None,
    segments: list[str] | None,
    labels: tuple[object, str | None, str | None],
    count: str | None,
    swept: str | None,
) -> Question:
    """`labels` are the values of `--labels`, `--label-key` and `--bad`."""
    body: dict[str, Any] = {
        "sum": _named(sums, "--sum"),
        "by": _named(segments, "--by"),
        "count": count or "latest",
    }
    if any(labels):
        if not all(labels):
            raise typer.BadParameter("--labels, --label-key and --bad go together")
        body["labels"] = {"ref": str(labels[0])[-200:], "key": labels[1], "bad": labels[2]}
    if swept:
        [(param, values)] = _named([swept], "--sweep").items()
        body["sweep"] = {"param": param, "values": list(map(number, values.split(",")))}
    return validate(Question, body)


def moment(text: str, option: str) -> str:
    """A date, a time, or a number of days ago such as `90d`."""
    if days := re.fullmatch(r"([0-9]{1,5})d", text):
        return clock.later(-86_400 * int(days[1]))
    try:
        return clock.stamp(timestamp(text))
    except (ValueError, OverflowError):
        raise typer.BadParameter(
            "write a date like 2027-01-31, or days like 90d", param_hint=option
        ) from None


def flips_format(out: Path) -> str:
    if out.suffix.lower() not in (".csv", ".parquet"):
        raise typer.BadParameter("name a .csv or a .parquet file", param_hint="--flips")
    return out.suffix.lower().removeprefix(".")


def number(text: str) -> int | Decimal:
    found = read_number(text.strip(), ".")
    if found is None or "," in text:
        raise typer.BadParameter(f"{text!r} is not a number like 1200.5")
    return found


def _named(pairs: list[str] | None, option: str) -> dict[str, str]:
    found: dict[str, str] = {}
    for pair in pairs or ():
        # The name ends at the first '=', unless that belongs to a comparison.
        if not (parts := re.fullmatch(r"([^=<>!]+)=(?!=)(.+)", pair, re.DOTALL)):
            raise typer.BadParameter(f"write a name, '=' and a value, not {pair!r}", param_hint=option)
        if (name := parts[1].strip()) in found:
            raise typer.BadParameter(f"{name!r} is given twice", param_hint=option)
        found[name] = parts[2]
    return found
