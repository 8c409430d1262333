"""Reads delimited text as a Grid. The separator is the one that aligns the header and the data."""

import csv
import re
from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import chain, dropwhile, islice

from generator.data.dataset import MAX_ROWS
from generator.data.decoding import open_text
from generator.data.options import ReadOptions
from generator.data.readers.cells import CellType, classify_cell, has_comment_marker
from generator.data.readers.grid import SAMPLE_SIZE, Grid, check_row_count, is_blank
from generator.errors import InputError

_SPACE, _MULTIPLE_SPACES = " ", "  "
_NEVER_IN_NUMBERS = "\t", ";", "|"
_SINGLE_QUOTED_LINE = re.compile(r"'[^']*'(?:[\s,;|]+'[^']*')+\s*")
_OTHER_FORMATS = {
    "JSON": r'\s*(?:\{\s*"|\[\s*[\[{])',
    "a web page or XML": r"(?i)\s*<(?:\?xml|!doctype|html|table)",
    "a PDF": "%PDF-",
}


def read_text_grid(data: bytes, options: ReadOptions) -> Grid:
    line_count = max(data.count(b"\n"), data.count(b"\r")) + 1
    if line_count > MAX_ROWS + SAMPLE_SIZE:
        lines_with_digits = islice(re.finditer(rb"\d[^\r\n]*", data), MAX_ROWS + SAMPLE_SIZE + 1)
        check_row_count(sum(1 for _ in lines_with_digits) - SAMPLE_SIZE)
    file = open_text(data, options.encoding)
    head = list(islice(file, SAMPLE_SIZE + options.first_row_number))
    for name, pattern in _OTHER_FORMATS.items():
        if re.match(pattern, "".join(head[:5])):
            raise InputError(f"is {name}, not rows and columns; save the table as CSV or xlsx")

    start = max((options.header or options.first_row_number - 1) - 1, 0)
    lines = (line[:20_000] for line in head[start:] if line.strip() and not _is_comment(line))
    sample = list(dropwhile(has_comment_marker, lines))
    del sample[60:-20]
    quote = "'" if any(map(_SINGLE_QUOTED_LINE.fullmatch, sample[:1])) else '"'
    separator = _detect_separator(sample, quote)
    is_uncertain = not options.encoding and not file.encoding.lower().startswith(("utf", "ascii"))
    flag = options.format_settings("encoding")
    prose_rows = [number for number, line in enumerate(head, 1) if ", " in line]
    return Grid(
        _iter_rows(chain(head, file), separator, quote),
        line_count,
        (f"read as {file.encoding}; if a name looks wrong, set {flag}",) if is_uncertain else (),
        separator,
        has_quoted_row_names=all(line.startswith(quote) for line in sample),
        prose_rows=[] if ", " in "".join(sample[-1:]) or separator != "," else prose_rows,
    )


def _is_comment(line: str) -> bool:
    return line.startswith("# ") and has_comment_marker(line)


def _iter_rows(lines: Iterable[str], separator: str, quote: str) -> Iterator[tuple[int, list[str]]]:
    # Parsing is strict, or a stray quote would swallow rows. So a comment's quotes are removed.
    lines = (
        "#" + line.lstrip("# ").replace(quote, "") if line[0] == "#" and _is_comment(line) else line
        for line in lines
    )
    number = 0
    try:
        for number, cells in enumerate(_split_lines(lines, separator, quote, strict=True), 1):
            if cells and (cells[0][-1:].isalnum() or not is_blank(cells)):  # The fast test first.
                yield number, cells
    except csv.Error as error:
        raise InputError(
            f"row {number + 1} cannot be split into cells ({error}); check its quotation marks"
        ) from None


def _split_lines(
    lines: Iterable[str], separator: str, quote: str, strict: bool
) -> Iterator[list[str]]:
    if separator == _SPACE:
        lines = (line.replace("\t", " ").strip() + "\n" for line in lines)
    elif separator == _MULTIPLE_SPACES:
        lines, separator = (re.sub(r"\s\s+|\t", "\t", line.strip()) + "\n" for line in lines), "\t"
    return csv.reader(
        lines, delimiter=separator, quotechar=quote, skipinitialspace=True, strict=strict
    )


def _detect_separator(lines: list[str], quote: str) -> str:
    def matches_most_lines(pattern: str) -> bool:
        return sum(bool(re.search(pattern, line)) for line in lines) > len(lines) / 2

    is_ruled_out = dict.fromkeys(_NEVER_IN_NUMBERS, False) | {
        ",": matches_most_lines(r'^"[^"]+" '),  # The separator is what follows a quoted cell.
        _SPACE: matches_most_lines("\t"),
        _MULTIPLE_SPACES: not any(re.search(r"^\s|\s\s", line.rstrip()) for line in lines),
    }
    candidates = [separator for separator in is_ruled_out if not is_ruled_out[separator]]
    scores = {separator: _score_separator(lines, separator, quote) for separator in candidates}
    return max(filter(scores.get, scores), key=scores.__getitem__, default=",")


def _score_separator(lines: list[str], separator: str, quote: str) -> tuple[float, ...]:
    """Return the number of equally wide rows, with credit for a header, and then tie-breakers."""
    try:
        rows = [
            Counter(classify_cell(cell.strip()) for cell in cells)
            for cells in _split_lines(lines, separator, quote, strict=False)
        ]
    except csv.Error:
        return ()
    has_numbers = [row[CellType.NUMBER] >= max(row[CellType.TYPO], 1) for row in rows]
    if not (data_rows := [i for i, row in enumerate(rows) if row.total() > 1 and has_numbers[i]]):
        return ()
    ((width, row_count),) = Counter(rows[i].total() for i in data_rows).most_common(1)
    upper_half = range(data_rows[len(data_rows) // 2])
    header_widths = {rows[i].total() for i in upper_half if not has_numbers[i]}
    # R's header is one cell short.
    header_score = 2 if width in header_widths else width > 2 and width - 1 in header_widths
    cells = sum((rows[i] for i in data_rows), Counter[CellType]())
    parsed_share = (cells[CellType.NUMBER] + cells[CellType.DATE]) / cells.total()
    return row_count + header_score, separator in _NEVER_IN_NUMBERS, parsed_share, -width
