"""Small apps and episodes for the tests of the core."""

from decisis.core import codec
from decisis.core.compiler.logic import compile_content
from decisis.core.engine.decide import decide
from decisis.core.engine.episode import Episode, Source
from decisis.core.tabular.table import Table

NOW = "2027-01-31T09:00:00.000Z"


def exact(value):
    """Floats written in a test, as the decimals that a request would bring."""
    return codec.decode(codec.encode(value))


def cards_of(cards):
    written = [{"require": card} if isinstance(card, str) else card for card in cards]
    return [{"id": f"c{number}", **card} for number, card in enumerate(written)]


def single(*cards, logic=None, reads=(), acts=(), **content):
    contract = {"reads": list(reads), "acts": list(acts)}
    return exact({"contract": contract, "logic": {"cards": cards_of(cards), **(logic or {})}, **content})


def batch(*cards, group_by="id", lines=None, logic=None, reads=(), **content):
    """An app over the input read `lines`, to which `lines` adds options."""
    logic = {"subjects": {"from": "lines", "group_by": group_by}, **(logic or {})}
    reads = [{"name": "lines", "kind": "input", **(lines or {})}, *reads]
    return single(*cards, logic=logic, reads=reads, **content)


def reference(name, **options):
    return {"name": name, "kind": "reference_table", "ref": name, **options}


def episode(given, adjudications=(), **tables):
    """`given` is the input, or the rows of `lines`."""
    document = exact({"lines": given} if isinstance(given, list) else given)
    reads = {name: Source(Table.of_rows(exact(rows)), f"ref:{name}") for name, rows in tables.items()}
    return Episode(document, NOW, reads, tuple(adjudications))


def text_file(**columns):
    """An episode whose `lines` came as a CSV file."""
    table = Table.of_columns(columns, len(next(iter(columns.values()))), "text")
    return Episode({}, NOW, {"lines": Source(table, "input:lines")})


def run(content, given, **tables):
    return decide(compile_content(content), given if isinstance(given, Episode) else episode(given, **tables))


def outcomes(result):
    return [subject.outcome for subject in result.subjects]


def cited(rule):
    return {evidence.locator: evidence.value for evidence in rule.evidence}
