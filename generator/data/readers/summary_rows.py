"""Excludes summary rows, and raises one AmbiguityError for all the rows that may not be data."""

from collections.abc import Collection, Iterator, Mapping
from decimal import Decimal
from itertools import groupby, permutations

from generator.data.keywords import find_categories
from generator.data.readers.cells import is_text
from generator.data.readers.numbers import is_rounding_of
from generator.data.readers.records import Records
from generator.data.readers.summary_labels import match_statistics
from generator.errors import AmbiguityError, Choice
from generator.symbolic.rounding import format_as_literal

type _Reasons = dict[int, str]  # By record index.
type _Values = list[list[Decimal]]  # By column, for the included rows.

_MIN_OTHER_ROWS, _MAX_TRAILING_ROWS = 3, 8
_UNCONFIRMED = "has the label of a summary, which its numbers do not confirm"
_MAX_DESCRIBED_ROWS, _MAX_ROW_RANGES = 3, 20
_TOLERANCE = Decimal("1e-9")  # Spreadsheets export a formula's value to about ten digits.
_ALL_NINES = {Decimal("9" * n + end) for n in range(2, 10) for end in ("", ".9", ".99")}
_MISSING_VALUE_CODES = {-code for code in _ALL_NINES} | {code for code in _ALL_NINES if code > 100}


def exclude_summary_rows(records: Records, labelled: Mapping[int, list[str]]) -> list[str]:
    """If the `rows` setting gives the last row, exclude nothing and return warnings instead."""
    statistics = match_statistics(records, labelled)
    summaries = {index: f"is {name}" for index, name in statistics.items() if name}
    ambiguous = {index: _UNCONFIRMED for index, name in statistics.items() if not name}
    scopes = records.list_formula_scopes(statistics)
    values = records.select_values(scopes[0])
    ambiguous |= _find_missing_codes(records, scopes[0], values)
    if records.table.options.has_last_row:
        warnings = _describe_rows(records, summaries | ambiguous)
        return [f"{warning}, and is read as data" for warning in warnings]

    if len(scopes[0]) > _MIN_OTHER_ROWS:
        for index in _find_sums(records, scopes, values):
            # In proportional columns, one coincidence makes a row the sum in all of them.
            ratios = {y / x for x, y in zip(values[0], values[-1], strict=True) if x}
            is_certain = _has_label(records, index) and len(ratios) > 1
            (summaries if is_certain else ambiguous)[index] = "is the sum of the other rows"
        end_rows = _check_end_rows(records, scopes[0], values)
        ambiguous = {index: end_rows[index] for index in end_rows.keys() - summaries} | ambiguous
    if ambiguous:
        raise _create_error(records, summaries, ambiguous)
    for index, description in summaries.items():
        records.excluded[records.row_numbers[index]] = f"{records.get_row(index)} {description}"
    return []


def _find_sums(records: Records, scopes: list[list[int]], values: _Values) -> Iterator[int]:
    """Yield the index of a record that is the sum of the others in every column."""
    for scope in scopes:
        scope_values = values if scope is scopes[0] else records.select_values(scope)
        halves = [sum(column, Decimal()) / 2 for column in scope_values]
        low, high = sorted((halves[0] * (1 - _TOLERANCE), halves[0] * (1 + _TOLERANCE)))
        # If two rows hold half of the total, one is a copy of the other and not a sum.
        matches = [i for i, value in enumerate(values[0]) if low <= value <= high]
        if len(matches) == 1 and all(
            _is_close(column[matches[0]], half) and column.count(column[matches[0]]) == 1
            for column, half in zip(values, halves, strict=True)
        ):
            yield scopes[0][matches[0]]


def _check_end_rows(records: Records, indices: list[int], values: _Values) -> _Reasons:
    ambiguous = {}
    sums = [sum(column, Decimal()) for column in values]
    for end in [-1] if records.table.options.rows else [0, -1]:
        is_mean = (_is_close(c[end], total / len(c)) for c, total in zip(values, sums, strict=True))
        if all(is_mean) and min(values[-1]) < max(values[-1]):
            ambiguous[indices[end]] = "is the mean of the other rows"
        elif _is_only_unlabelled_row(records, indices[end], indices):
            ambiguous[indices[end]] = "is the only row without a label"
    # A sum beside a mean: each hides the other from the tests against all other rows.
    for start in range(max(len(indices) - _MAX_TRAILING_ROWS, _MIN_OTHER_ROWS), len(indices) - 1):
        above = [(c, total - sum(c[start:])) for c, total in zip(values, sums, strict=True)]
        for i, j in permutations((start, start + 1)):
            if all(_is_close(c[i], t) and is_rounding_of(c[j], t / start) for c, t in above):
                ambiguous |= dict.fromkeys(indices[start:], "is in a block with the sum and mean")
    return ambiguous


def _find_missing_codes(records: Records, indices: list[int], values: _Values) -> _Reasons:
    """Find each 999 or -99 that is over twice the size of the rest, or the only negative value."""
    descriptions: _Reasons = {}
    for text_column, column in zip(records.columns, values, strict=True):
        low, high = min(column, default=Decimal()), max(column, default=Decimal())
        for code in _MISSING_VALUE_CODES & {low, high}:
            others = [value for value in column if value not in _MISSING_VALUE_CODES]
            if others and (abs(code) > 2 * max(map(abs, others)) or code < 0 <= min(others)):
                value, title = format_as_literal(code), records.table.get_title(text_column.index)
                reason = f"has {value} in column {title}, which may stand for a missing value"
                rows = zip(indices, column, strict=True)
                descriptions |= {index: reason for index, cell in rows if cell == code}
    return descriptions


def _is_close(value: Decimal, exact: Decimal) -> bool:
    """Return False for zero, which is the sum and the mean of any symmetric column."""
    return abs(value - exact) < abs(exact) * _TOLERANCE


def _has_label(records: Records, index: int) -> bool:
    return any(is_text(column.cells[index]) for column in records.label_columns)


def _is_only_unlabelled_row(records: Records, index: int, indices: list[int]) -> bool:
    table = records.table
    return not _has_label(records, index) and any(
        sum(not column.cells[i] for i in indices) == 1
        for column in records.label_columns
        if not column.cells[index]
        if any(map(is_text, table.samples[column.index]))
        or find_categories(table.headings[column.index], "headings")
    )


def _describe_rows(records: Records, descriptions: _Reasons) -> list[str]:
    return [
        f"{records.table.format_rows([records.row_numbers[i]])}, {records.get_row(i)}, {reason}"
        for i, reason in sorted(descriptions.items())[:_MAX_DESCRIBED_ROWS]
    ]


def _create_error(records: Records, summaries: _Reasons, ambiguous: _Reasons) -> AmbiguityError:
    table, problems = records.table, _describe_rows(records, ambiguous)
    rows = table.format_rows([records.row_numbers[index] for index in sorted(ambiguous)])
    subject = f"{rows} are" if len(ambiguous) > 1 else "it is"
    header = {} if table.transposed_rows else {"header": table.header_row}
    without = _list_row_ranges(records, {*summaries, *ambiguous})
    with_all = _list_row_ranges(records, summaries)
    choices = [Choice(f"{subject} data", header | {"rows": ",".join(with_all)})]
    if 0 < len(without) <= _MAX_ROW_RANGES:
        choices.insert(0, Choice(f"{subject} not data", header | {"rows": ",".join(without)}))
    else:
        problems.append("to leave such a row out, write NA in it")
    return table.options.create_ambiguity_error("; ".join(problems), *choices)


def _list_row_ranges(records: Records, skipped: Collection[int]) -> list[str]:
    """Return the parts of a `rows` setting that selects every record not in `skipped`."""
    runs = groupby(range(len(records.row_numbers)), skipped.__contains__)
    included = (filter(records.is_included, run) for is_skipped, run in runs if not is_skipped)
    spans = [[records.row_numbers[index] for index in run] for run in included]
    return ["-".join(map(str, sorted({span[0], span[-1]}))) for span in spans if span]
