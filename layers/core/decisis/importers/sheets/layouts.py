"""Finds the table in a sheet: its header, and which of its columns are inputs."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field

from decisis.core import codec
from decisis.core.refusals import Invalid
from decisis.core.shapes import suggestion
from decisis.core.tabular.texts import tidy
from decisis.files.totals import is_totals_label
from decisis.importers.faults import Untranslatable
from decisis.importers.sheets.columns import verbatim
from decisis.importers.sheets.grids import Cell, Sheet
from decisis.importers.sheets.typed_tests import ANYTHING, read_test
from decisis.importers.sheets.values import Reader, Unclear

_ROLES = {"input": "inputs?|in|when|if|conditions?", "output": "outputs?|out|then|results?|actions?"}
_MARKED = {
    "input": re.compile(r"(?i)(?:input|in|when|if)\s*:\s*(.+)|(.+?)\s*\((?:input|in)\)"),
    "output": re.compile(r"(?i)(?:(?:output|out|then|result)\s*:|->|=>|→)\s*(.+)|(.+?)\s*\((?:output|out)\)"),
}
_REMARKS = re.compile(
    r"(?i)#|no\.|nr\.?|rule|(?:rule|row) ?(?:#|no\.?|id|number)|notes?|comments?|annotations?|remarks?"
)
_LEAST = re.compile(
    r"(?i)(?:min\.?|minimum|from|lower)[ _](.+)|(.+?)[ _]\(?(?:min|minimum|from)\)?|()(?:min|from)"
)
_GREATEST = re.compile(
    r"(?i)(?:max\.?|maximum|to|up to|upper)[ _](.+)|(.+?)[ _]\(?(?:max|maximum|to)\)?|()(?:max|to)"
)
_CORNER = re.compile(r"(.+?)\s*(?:\\|\s/\s|\s(?:vs\.?|by|×)\s)\s*(.+)")
_GUESS = Reader(".")


@dataclass(eq=False)
class Column:
    name: str
    cells: list[Cell]
    role: str = ""
    upper: list[Cell] | None = None
    """Where `cells` are the least values of ranges, the greatest."""


@dataclass
class Layout:
    inputs: list[Column]
    outputs: list[Column]
    notes: list[str] = field(default_factory=list)


def label(cell: Cell) -> str:
    if (exact := verbatim(cell)) is not None:
        return exact
    value = "" if cell.value is None else cell.value
    return " ".join(tidy(value).split()) if isinstance(value, str) else codec.encode(value).decode()


def layout_of(sheet: Sheet, outputs: Sequence[str] | None, matrix: bool) -> Layout:
    """`outputs` are the names of the output columns, and `matrix` says that it is one, where the user has."""
    used = [
        at
        for at, cells in enumerate(zip(*sheet.rows, strict=True))
        if any(cell.value is not None for cell in cells)
    ]
    rows = [[row[at] for at in used] for row in sheet.rows]
    start = next((at for at, row in enumerate(rows) if _is_header(row, rows[at + 1 : at + 2])), len(rows))
    band = rows[start] if start < len(rows) and _is_band(rows[start]) else None
    header, *body = rows[start + bool(band) :] or [[]]
    body = [row for row in body if list(map(label, row)) != list(map(label, header))]
    if not body:
        place = f"Sheet '{sheet.name}'" if sheet.name else "The file"
        raise Invalid(
            "invalid_model", f"{place} holds no table: a header of two cells or more, and rows under it."
        )
    if len(body) > 1 and _is_totals(body[-1]):
        raise body[-1][0].unclear("so its row looks like totals. Remove the row, or put the text in quotes.")
    names_columns = band or not set(outputs or ()).isdisjoint(map(label, header))
    if matrix or (not names_columns and _is_matrix(header, body)):
        return _matrix(header, body, outputs[0] if outputs else "value")
    return _grid(_columns(header, body, band), outputs)


def exported_layout(sheet: Sheet) -> Layout:
    """Its first row says When and Then, and its second is the header."""
    band, *rows = sheet.rows
    if len(rows) < 2 or not all(map(_role, _own_labels(band))):
        raise band[0].unclear("but an exported table starts with a row of When and Then, and a header.")
    columns = _columns(rows[0], rows[1:], band)
    return _by_role(columns, [])


def _is_totals(row: list[Cell]) -> bool:
    """A word such as `Total`, outside quotes, with only figures beside it."""
    first, *others = map(label, row)
    is_bare = verbatim(row[0]) is None and first[:1].isalpha()
    return is_bare and bool(is_totals_label(first)) and not any(map(str.isalpha, "".join(others)))


def _own_labels(row: list[Cell]) -> list[str]:
    return [label(cell) for cell in row if cell.value is not None and not cell.spread]


def _is_header(row: list[Cell], below: list[list[Cell]]) -> bool:
    """A title fills fewer cells than the row under it. The corner of a matrix may be blank."""
    filled = len(_own_labels(row))
    if filled < 2 or _is_band(row):
        return filled > 1
    return not below or filled + (row[0].value is None) >= len(_own_labels(below[0])) or filled > len(row) / 2


def _role(text: str) -> str:
    return next((role for role, words in _ROLES.items() if re.fullmatch(f"(?:{words}):?", text, re.I)), "")


def _is_band(row: list[Cell]) -> bool:
    """A row above the header that says `When` over the inputs and `Then` over the outputs."""
    labels = _own_labels(row)
    has_both = set(map(_role, labels)) == set(_ROLES)
    return has_both and (
        len(labels) < len(row) or labels[0].lower() in ("when", "if") or len(set(labels)) < len(labels)
    )


def _is_test(cell: Cell) -> bool:
    """Whether it is more than one plain value."""
    if not isinstance(cell.value, str):
        return cell.value is None
    try:
        test = read_test(tidy(cell.value), _GUESS, None)
    except (Unclear, Untranslatable):
        return False
    return test.orders or not test.alternatives


def _is_range(cell: Cell) -> bool:
    return any(map(str.isdigit, label(cell))) and _is_test(cell)


def _is_matrix(header: list[Cell], body: list[list[Cell]]) -> bool:
    corner, *heads = header
    if corner.value is None or "\\" in label(corner):
        return all(cell.value is not None for cell in heads)
    if all(not isinstance(cell.value, str) or _is_test(cell) or cell.value.isdigit() for cell in heads):
        return len(heads) > 1
    inner = [cell for row in body for cell in row[1:] if cell.value is not None]
    alike = len({any(map(str.isdigit, label(cell))) for cell in inner}) == 1 and not any(map(_is_test, inner))
    return len(heads) > 1 and alike and _CORNER.fullmatch(label(corner)) is not None


def _matrix(header: list[Cell], body: list[list[Cell]], output: str) -> Layout:
    corner = _CORNER.fullmatch(label(header[0]))
    down, across = corner.groups() if corner else (label(header[0]) or "row", "column")
    filled = [
        (row[0], head, cell)
        for row in body
        for head, cell in zip(header[1:], row[1:], strict=True)
        if cell.value is not None
    ]
    if lone := next((row[0] for row in body if all(cell.value is None for cell in row[1:])), None):
        raise lone.unclear("but its row of the matrix is empty. Remove notes from under the table.")
    if blank := next((cell for cells in filled for cell in cells if cell.value is None), None):
        raise blank.unclear("but each row and column of a matrix needs its test. Write `any` for none.")
    rows, heads, cells = map(list, zip(*filled, strict=True))
    note = f"Read as a matrix, with '{down}' down the side and '{across}' across the top."
    return Layout([Column(down, rows), Column(across, heads)], [Column(output, cells)], [note])


def _columns(header: list[Cell], body: list[list[Cell]], band: list[Cell] | None) -> list[Column]:
    columns: list[Column] = []
    role = ""
    for at, head in enumerate(header):
        cells = [row[at] for row in body]
        role = _role(label(band[at])) or role if band else ""
        if head.value is None or head.spread:
            if stray := next((cell for cell in cells if cell.value is not None), None):
                raise stray.unclear(
                    "but its column has no name. In CSV, put quotes around a cell with a comma."
                )
            continue
        if spread := next(
            (cell for cell in cells if cell.spread and label(cell).lower() not in ANYTHING), None
        ):
            raise spread.unclear("and is merged across columns. Give each column its own cell.")
        marked = [
            (own, found) for own, pattern in _MARKED.items() if (found := pattern.fullmatch(str(head.value)))
        ]
        name = marked[0][1][1] or marked[0][1][2] if marked else label(head)
        column = Column(name, cells, marked[0][0] if marked else role)
        if any((each.name, each.role) == (name, column.role) for each in columns):
            raise head.unclear("and so does another cell of the header. Give each column its own name.")
        columns.append(column)
    return columns


def _grid(columns: list[Column], outputs: Sequence[str] | None) -> Layout:
    notes, names = [], [each.name for each in columns]
    if strays := [name for name in outputs or () if name not in names]:
        raise Invalid(
            "invalid_model", f"outputs: no column is called '{strays[0]}'.{suggestion(strays[0], names)}"
        )
    for column in columns if outputs else ():
        column.role = "output" if column.name in (outputs or ()) else ""
    if remarks := [each for each in columns if not each.role and _REMARKS.fullmatch(each.name)]:
        columns = [each for each in columns if each not in remarks]
        notes += [f"The column '{each.name}' is taken for remarks, and left out." for each in remarks]
    columns = _paired(columns)
    if not any(each.role == "output" for each in columns):
        marked = any(each.role for each in columns)
        guessed = [each for each in columns if not each.role] if marked else columns[_first_output(columns) :]
        for each in guessed:
            each.role = "output"
            if not marked and (test := next(filter(_is_range, each.cells), None)):
                raise test.unclear(
                    "a test, in what would be an output. Name the outputs with --outputs or `outputs`."
                )
        listed = ", ".join(f"'{each.name}'" for each in guessed)
        notes += (
            []
            if marked
            else [f"The outputs are taken to be {listed}. To name others, use --outputs or `outputs`."]
        )
    return _by_role(columns, notes)


def _by_role(columns: list[Column], notes: list[str]) -> Layout:
    if not (outputs := [each for each in columns if each.role == "output"]):
        raise Invalid(
            "invalid_model", "The table has no output column. Name them with --outputs or `outputs`."
        )
    return Layout([each for each in columns if each.role != "output"], outputs, notes)


def _first_output(columns: list[Column]) -> int:
    """The last column, and those before it that hold plain values and are not needed to tell rows apart."""
    tested = [
        at
        for at, each in enumerate(columns[:-1])
        if each.upper or any(map(_is_test, {cell.value: cell for cell in each.cells}.values()))
    ]
    for first in range(tested[-1] + 1, len(columns)) if tested else ():
        rows = list(zip(*([cell.value for cell in each.cells] for each in columns[:first]), strict=True))
        if len(set(rows)) == len(rows):
            return first
    return max(len(columns) - 1, 0)


def _paired(columns: list[Column]) -> list[Column]:
    """`Min amount` and `Max amount` are one input with a range in each row."""
    paired: list[Column] = []
    for at, column in enumerate(columns):
        low = _LEAST.fullmatch(paired[-1].name) if paired and not paired[-1].upper else None
        high = _GREATEST.fullmatch(column.name)
        names = ["".join(filter(None, each.groups())) for each in (low, high) if each]
        is_input = column.role != "output" and (
            at < len(columns) - 1 or any(each.role == "output" for each in columns)
        )
        has_figures = any(character.isdigit() for cell in column.cells for character in label(cell))
        if len(names) == 2 and names[0].lower() == names[1].lower() and is_input and has_figures:
            paired[-1].name, paired[-1].upper = names[0] or "value", column.cells
        else:
            paired.append(column)
    return paired
