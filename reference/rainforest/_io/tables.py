"""Reading lists of components, from JSON or from CSV as spreadsheets save it."""

import csv
import io
import re
import warnings
from collections.abc import Callable, Iterator, Sequence
from itertools import islice
from pathlib import Path
from typing import Any, Generic, TypeVar

from attrs import frozen

from rainforest._io import strict_json
from rainforest._io.decoding import read_text
from rainforest._io.errors import BadInput, IllegalSetup, placed
from rainforest._io.values import Json, folded, integer, shown, suggestion
from rainforest_spec.clause import Refusal
from rainforest_spec.wording import listed

T = TypeVar("T")

_MAX_ROWS = 10_000
_MAX_COUNT = 1000
_HEADER_WITHIN = 1000
_YES = {"yes", "y", "x", "true", "t", "1", "1.0", "✓", "✔"}
_NO = {"no", "n", "", "-", "false", "f", "0", "0.0"}
_SPELLINGS = {"colour": "color"}
_TOTAL = re.compile(r"\W*(sub[- ]?|grand )?(totals?|sum)\b.*|.* totals?\W*")
_FIGURE = re.compile(r"[0-9.,% ]+|=.*")
_HEX_COLOR = re.compile(r"#([0-9a-f]{3,4}|[0-9a-f]{6}|[0-9a-f]{8})\b")
_MAY_HOLD_COLORS = ("color", "of", "as", "answers")
_LOOKS_LIKE_JSON = re.compile(r"\s*(\{|\[\s*[{\]])")


@frozen
class Row:
    """A row of a table. Its cells are folded, and a column that the file lacks is blank."""

    line: int
    cells: dict[str, str]

    def get(self, column: str, read: Callable[..., T], *args: Any) -> T:
        """Read a cell, naming its line and column if that fails."""
        with placed(f'line {self.line}, column "{column}"'):
            return read(self.cells.get(column, ""), *args)


@frozen
class Review(Generic[T]):
    """A list of components, with what the rules forbid in it and what is only unlikely."""

    components: T
    summary: str
    errors: list[Refusal]
    warnings: list[Refusal]

    def accepted(self, source: str) -> T:
        """The components, if the rules allow them."""
        for fault in self.errors:
            raise IllegalSetup(fault.clause, f"{source}: {fault.reason}")
        return self.components


def yes_or_no(cell: str) -> bool:
    """A yes-no cell. Blank is no."""
    if cell not in _YES | _NO:
        raise BadInput(f"expected yes or no, found {shown(cell)}")
    return cell in _YES


def number(cell: str) -> int:
    """A whole number, which a spreadsheet may have given a zero fraction or an exponent."""
    is_number = re.fullmatch(r"\+?[0-9]{1,9}([.,]00?|(\.[0-9]+)?e\+?0?[0-9])?", cell)
    if not is_number or not (value := float(cell.replace(",", "."))).is_integer():
        raise BadInput(f"expected a whole number, found {shown(cell) if cell else 'nothing'}")
    return int(value)


def copies(value: Json) -> int:
    """How many components an entry stands for."""
    if integer(value) not in range(_MAX_COUNT + 1):
        raise BadInput(f"a count is from 0 to {_MAX_COUNT}, not {shown(value)}")
    return integer(value)


def count_cell(cell: str) -> int:
    """A `count` cell. Blank is one."""
    return copies(number(cell)) if cell else 1


def repeated(entries: Sequence[tuple[T, int]]) -> tuple[T, ...]:
    """Entries with their counts, written out."""
    if sum(count for _, count in entries) > _MAX_ROWS:
        raise BadInput(f"the list has more than {_MAX_ROWS} components")
    return tuple(entry for entry, count in entries for _ in range(count))


def _rows(document: str, delimiter: str) -> Iterator[tuple[int, list[str]]]:
    reader = csv.reader(io.StringIO(document), delimiter=delimiter, skipinitialspace=True)
    line = 1
    try:
        for cells in reader:
            yield line, [folded(cell.replace("\ufeff", "")) for cell in cells]
            line = reader.line_num + 1
    except csv.Error as error:
        raise BadInput(f"not valid CSV: {error}", place=f"line {line}") from None


def _find_header(document: str, columns: Sequence[str]) -> tuple[int, str]:
    """The line and delimiter at which most of the columns are named."""
    head = "".join(document.splitlines(keepends=True)[:_HEADER_WITHIN])
    matches, line, delimiter = max(
        (len(set(columns) & set(cells)), -line, delimiter)
        for delimiter in ",;\t|"
        for line, cells in _rows(head, delimiter)
    )
    if matches < 2:
        is_cut = len(head) < len(document)
        within = f" in the first {_HEADER_WITHIN:,} lines, which is the limit" if is_cut else ""
        raise BadInput(f"found no header row{within}; it names the columns {listed(columns)}")
    return -line, delimiter


def _read_header(cells: list[str], columns: Sequence[str], required: Sequence[str]) -> list[str]:
    names = [_SPELLINGS.get(name, name) for name in cells]
    absent = [column for column in columns if column not in names]
    for name in names:
        # With every column of ours in its place, another one cannot be a slip for any of them.
        if absent and name and name not in columns and not name.startswith("x_"):
            raise BadInput(
                f"unknown column {shown(name)}; {suggestion(name, absent)} "
                "(start the name of a column of your own with x_)"
            )
        if name in columns and names.count(name) > 1:
            raise BadInput(f"the column {shown(name)} is there twice")
    for name in required:
        if name not in names:
            raise BadInput(f"the column {shown(name)} is missing")
    return names


def _fills(row: Row, required: Sequence[str]) -> bool:
    """Whether a row has enough words in the right columns to be a component."""
    cells = (row.cells.get(column, "") for column in required)
    return sum(bool(cell) and not _FIGURE.fullmatch(cell) for cell in cells) >= 2


def _is_total(row: Row, above: Sequence[Row], required: Sequence[str]) -> bool:
    """A total says so in English, or else has the sum of all the counts above it."""
    if _fills(row, required):
        return False
    if any(_TOTAL.fullmatch(cell) for cell in row.cells.values()):
        return True
    figures = [cell for cell in row.cells.values() if cell and _FIGURE.fullmatch(cell)]
    if len(above) < 2 or not figures or all(map(row.cells.get, required)):
        return False
    total = sum(each.get("count", count_cell) for each in above)
    if any(
        figure.startswith("=") or re.fullmatch(f"{total}([.,]0+)?", figure) for figure in figures
    ):
        return True
    if not any(row.cells.get(column) for column in required):
        cause = f"this row is neither a component nor the total of those above, which is {total}"
        raise BadInput(cause, place=f"line {row.line}")
    return False


def _hash_is_data(cells: list[str], header: list[str], always: bool) -> bool:
    """Whether a row that starts with # has a value there, such as the colour #f00."""
    return always or (header[0] in _MAY_HOLD_COLORS and bool(_HEX_COLOR.match(cells[0])))


def _warn_of(rows: Sequence[Row], why: str) -> None:
    if rows:
        lines = [str(row.line) for row in rows]
        which = f"line {lines[0]}" if len(lines) == 1 else f"lines {listed(lines)}"
        warnings.warn(f"The list's {which} may hold components, but {why}.", stacklevel=1)


def read_table(document: str, columns: Sequence[str], required: Sequence[str]) -> list[Row]:
    """The rows under the header, without titles, comments, totals and empty rows."""
    header_line, delimiter = _find_header(document, columns)
    filled = ((line, cells) for line, cells in _rows(document, delimiter) if any(cells))
    lines = dict(islice(filled, _MAX_ROWS + 1))
    if len(lines) > _MAX_ROWS:
        raise BadInput(f"the table has more than {_MAX_ROWS} rows")
    with placed(f"line {header_line}"):
        header = _read_header(lines[header_line], columns, required)
    every = [
        Row(line, dict(zip(header, cells, strict=False)))
        for line, cells in lines.items()
        if [_SPELLINGS.get(cell, cell) for cell in cells] != header
    ]
    whole = {row.line: row for row in every if _fills(row, required)}
    # Nobody makes a comment of every row, so then the # belongs to the first column, as in #12.
    firsts = (lines[line][0] for line in whole if line > header_line)
    all_hashed = all(first.startswith("#") for first in firsts if first)
    rows: list[Row] = []
    comments: list[Row] = []
    for row in (each for each in every if each.line > header_line):
        cells = lines[row.line]
        if cells[0].startswith("#") and not (
            row.line in whole and _hash_is_data(cells, header, all_hashed)
        ):
            comments.append(row)
        elif _is_total(row, rows, required):
            continue
        elif stray := [c for at, c in enumerate(cells) if c and not any(header[at : at + 1])]:
            cause = f"{shown(stray[0])} is in a column that has no name"
            raise BadInput(cause, place=f"line {row.line}")
        else:
            rows.append(row)
    _warn_of(
        [row for row in comments if row.line in whole],
        "what starts with # is passed over as a comment",
    )
    above = [row for row in whole.values() if row.line < header_line]
    _warn_of(
        [row for row in above if len(lines[row.line]) == len(header)],
        "what is above the header is passed over",
    )
    return rows


def read_list(path: Path, from_json: Callable[[Json], T], from_csv: Callable[[str], T]) -> T:
    """Read a file of components in whichever of the two forms it has."""
    with placed(str(path)):
        document = read_text(path)
        if path.suffix.lower() == ".json" or _LOOKS_LIKE_JSON.match(document):
            return from_json(strict_json.parse(document))
        return from_csv(document)
