"""This module reads lists of components, from JSON or from CSV as spreadsheets save it."""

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
from rainforest._io.values import Json, folded, integer, is_ignored, shown, suggestion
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
    """A `Row` has the line number of a CSV row, and its folded cells by column name."""

    line: int
    cells: dict[str, str]

    def get(self, column: str, read: Callable[..., T], *args: Any) -> T:
        """Parse this row's cell in `column` with `read(cell, *args)`, and return the result.

        A missing cell is read as "". A `BadInput` from `read` gains the line and column.
        """
        with placed(f'line {self.line}, column "{column}"'):
            return read(self.cells.get(column, ""), *args)


@frozen
class Review(Generic[T]):
    """A `Review` has a list of components, the rules that it breaks, and what is only unlikely."""

    components: T
    summary: str
    errors: list[Refusal]
    warnings: list[Refusal]

    def accepted(self, source: str) -> T:
        """Return the components. Raise `IllegalSetup`, naming `source`, if they break a rule."""
        for fault in self.errors:
            raise IllegalSetup(fault.clause, f"{source}: {fault.reason}")
        return self.components


def yes_or_no(cell: str) -> bool:
    """Parse a CSV cell such as "yes", "x", "0" or "" as a bool, or else raise `BadInput`."""
    if cell not in _YES | _NO:
        raise BadInput(f"expected yes or no, found {shown(cell)}")
    return cell in _YES


def number(cell: str) -> int:
    """Parse a CSV cell such as "3", "3.0" or "1e2" as an int, or else raise `BadInput`."""
    is_number = re.fullmatch(r"\+?[0-9]{1,9}([.,]00?|(\.[0-9]+)?e\+?0?[0-9])?", cell)
    if not is_number or not (value := float(cell.replace(",", "."))).is_integer():
        raise BadInput(f"expected a whole number, found {shown(cell) if cell else 'nothing'}")
    return int(value)


def copies(value: Json) -> int:
    """Parse the number of copies of a tile or card. Raise `BadInput` unless it is 0 to 1,000."""
    if integer(value) not in range(_MAX_COUNT + 1):
        raise BadInput(f"a count is from 0 to {_MAX_COUNT}, not {shown(value)}")
    return integer(value)


def count_cell(cell: str) -> int:
    """Return the number in a `count` cell, or 1 if the cell is blank."""
    return copies(number(cell)) if cell else 1


def repeated(entries: Sequence[tuple[T, int]]) -> tuple[T, ...]:
    """Expand (item, count) pairs into a flat tuple. Raise `BadInput` above 10,000 items."""
    if sum(count for _, count in entries) > _MAX_ROWS:
        raise BadInput(f"the list has more than {_MAX_ROWS} components")
    return tuple(entry for entry, count in entries for _ in range(count))


def _rows(document: str, delimiter: str) -> Iterator[tuple[int, list[str]]]:
    """Yield each CSV row's line number and its cells, in lower case and without extra spaces."""
    reader = csv.reader(io.StringIO(document), delimiter=delimiter, skipinitialspace=True)
    line = 1
    try:
        for cells in reader:
            yield line, [folded(cell) for cell in cells]
            line = reader.line_num + 1
    except csv.Error as error:
        raise BadInput(f"not valid CSV: {error}", place=f"line {line}") from None


def _find_header(document: str, columns: Sequence[str]) -> tuple[int, str]:
    """Find a CSV text's header row, and return its line number and its delimiter.

    The header is the row that names the most of `columns`. Raise `BadInput` if none names two.
    """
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
    """Validate a CSV header row against the allowed `columns`, and return its column names.

    Raise `BadInput` if a column is repeated, a `required` one is missing, or a name is unrecognised
    and could be a typo for an absent column.
    """
    names = [_SPELLINGS.get(name, name) for name in cells]
    absent = [column for column in columns if column not in names]
    for name in names:
        # If all of our columns are there, an unknown name cannot be a typo for one of them.
        is_own = name.startswith("x_") or is_ignored(name)
        if absent and name and name not in columns and not is_own:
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


def _looks_like_a_component(row: Row, required: Sequence[str]) -> bool:
    """Return True if a CSV row seems to be a tile or card: two `required` cells hold words."""
    cells = (row.cells.get(column, "") for column in required)
    return sum(bool(cell) and not _FIGURE.fullmatch(cell) for cell in cells) >= 2


def _is_total(row: Row, above: Sequence[Row], required: Sequence[str]) -> bool:
    """Return True if a row says "total" or "sum", or holds the sum of the counts above it."""
    if _looks_like_a_component(row, required):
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
    """Return True if a CSV row's leading # starts a value, such as #f00, and not a comment.

    That is so if `always` is true, or if the first cell is a hex colour in a column for colours.
    """
    return always or (header[0] in _MAY_HOLD_COLORS and bool(_HEX_COLOR.match(cells[0])))


def _warn_of(rows: Sequence[Row], why: str) -> None:
    """Warn that these CSV rows, if any, were skipped but may be tiles or cards, and say `why`."""
    if rows:
        lines = [str(row.line) for row in rows]
        which = f"line {lines[0]}" if len(lines) == 1 else f"lines {listed(lines)}"
        warnings.warn(f"The list's {which} may hold components, but {why}.", stacklevel=1)


def read_table(document: str, columns: Sequence[str], required: Sequence[str]) -> list[Row]:
    """Parse CSV text and return its data rows, skipping comments, totals and empty rows.

    `columns` are the recognised column names, and the header must have the `required` ones. Raise
    `BadInput` for a malformed table.
    """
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
    whole = {row.line: row for row in every if _looks_like_a_component(row, required)}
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
        "what starts with # is skipped as a comment",
    )
    above = [row for row in whole.values() if row.line < header_line]
    _warn_of(
        [row for row in above if len(lines[row.line]) == len(header)],
        "what is above the header is skipped",
    )
    return rows


@frozen
class ListFile:
    """A `ListFile` holds the text of a file of components. A pipe can be read only once."""

    path: Path
    text: str

    def parse(self, from_json: Callable[[Json], T], from_csv: Callable[[str], T]) -> T:
        """Return `from_json(value)` if the file is JSON, and otherwise `from_csv(text)`."""
        with placed(str(self.path)):
            if self.path.suffix.lower() == ".json" or _LOOKS_LIKE_JSON.match(self.text):
                return from_json(strict_json.parse(self.text))
            return from_csv(self.text)


def read_list(path: Path) -> ListFile:
    """Load the text of a file that lists tiles or cards, without parsing it.

    Raise `BadInput` if the file is unreadable, too large or empty.
    """
    with placed(str(path)):
        return ListFile(path, read_text(path))
