"""Selects the feature and target columns, passing over IDs and row numbers."""

from collections.abc import Sequence
from itertools import combinations

from generator.data import privacy
from generator.data.classes import find_class_labels
from generator.data.formatting import join_items, quote_text
from generator.data.keywords import find_categories
from generator.data.readers import cells
from generator.data.readers.table import Table
from generator.errors import AmbiguityError, Choice, InputError
from generator.symbolic.rounding import format_count


def select_columns(table: Table) -> tuple[list[int], list[str]]:
    """Return the index of each feature and then the target, and remarks on excluded columns."""
    options, offset, indices = table.options, table.column_offset, range(len(table.headings))
    selected = [
        None if value is None else offset + options.find_index(name, value, table.headings[offset:])
        for name, value in options.selectors
    ]
    for (_, first), (position, second) in combinations(enumerate(selected, 1), 2):
        if first is not None and first == second:
            both = "x and y" if position == len(selected) else "two features"
            raise InputError(f"{both} are both column {table.get_title(first)}; choose two")
    numeric = [index for index in indices if _is_numeric_column(table, index)]
    if options.is_classification and selected[-1] is None and len(numeric) < len(selected):
        binary = [i for i in indices if i not in selected and _has_two_classes(table, i)]
        selected[-1] = binary[0] if len(binary) == 1 else None

    settings = [name for (name, _), i in zip(options.selectors, selected, strict=True) if i is None]
    candidates = [index for index in numeric if settings and index not in selected]
    excluded = {
        index: f"column {table.get_title(index)} {reason}"
        for index in candidates
        if (reason := _get_exclusion_reason(table, index, "y" in settings and index == numeric[-1]))
    }
    usable = [index for index in candidates if index not in excluded]
    if len(usable) > len(settings):
        problem = f"columns {join_items(map(table.get_title, usable), 30)} all hold numbers"
        raise _create_column_error(table, problem, usable, settings)
    if len(usable) < len(settings) <= len(candidates):
        problem = f"{next(iter(excluded.values()))}, which a lesson would publish"
        raise _create_column_error(table, problem, candidates, settings)
    if len(usable) < len(settings):
        raise _create_missing_column_error(table, numeric)
    remarks = [f"{reason}: left out" for reason in excluded.values()]
    if hidden_count := len(table.grid.hidden_columns):
        remarks.append(f"{format_count(hidden_count, 'column')} left out: hidden")
    return [usable.pop(0) if index is None else index for index in selected], remarks


def has_personal_column(table: Table, selected: Sequence[int]) -> bool:
    """Return True if an unselected or hidden column holds names or IDs."""
    columns = [(h, table.samples[i]) for i, h in enumerate(table.headings) if i not in selected]
    columns += [(sample[0], sample[1:]) for sample in table.grid.hidden_columns.values()]
    return any(
        privacy.is_id_column(heading, [*filter(cells.is_number, sample)])
        or privacy.is_name_column([*filter(cells.is_label, sample)], len(sample))
        for heading, sample in columns
    )


def _is_numeric_column(table: Table, index: int) -> bool:
    """Under a heading one number is enough, so that typos cannot rule a column out."""
    sample = table.samples[index]
    count = sum(map(cells.is_quantity, sample))
    is_outside_header = any(table.headings) and not table.headings[index]
    return count > (len(sample) / 2 if is_outside_header else 0)


def _has_two_classes(table: Table, index: int) -> bool:
    return table.is_class_column(index) and len(find_class_labels(table.samples[index])) == 2


def _get_exclusion_reason(table: Table, index: int, is_target: bool) -> str | None:
    heading, numbers = table.headings[index], [*filter(cells.is_number, table.samples[index])]
    min_digits = privacy.MIN_TARGET_ID_DIGITS if is_target else privacy.MIN_FEATURE_ID_DIGITS
    if privacy.is_id_column(heading, numbers, min_digits):
        return "may hold people's IDs"
    is_unnamed = index == table.column_offset and any(table.headings) and heading in ("", "#")
    is_counter = len(set(numbers)) == len(numbers) and all(map(str.isdecimal, numbers))
    if is_counter and (is_unnamed or "row_number" in find_categories(heading, "headings")):
        return "is row numbers"
    return None


def _create_column_error(
    table: Table, problem: str, indices: list[int], settings: list[str]
) -> AmbiguityError:
    """Its choices settle the first of `settings`. Reading again settles or asks for the next."""
    choices = []
    for index in indices:
        title = table.get_title(index)
        selector = title if table.headings.count(title) == 1 else index - table.column_offset + 1
        choices.append(Choice(f"{settings[0]} is column {title}", {settings[0]: selector}))
    flags = table.options.format_settings(*settings)
    return AmbiguityError(problem, choices, f"choose with {flags}")


def _create_missing_column_error(table: Table, numeric: list[int]) -> InputError:
    if len(table.options.selectors) > 2:
        flag = table.options.format_settings("y")
        return InputError(f"no column of numbers is left to be y; choose it with {flag}")
    found = f"only column {table.get_title(numeric[0])}" if numeric else "none"
    problem = f"a lesson needs two columns of numbers, and found {found}"
    if table.grid.hidden_columns:
        return InputError(f"{problem}; hidden columns are not read, so unhide any that you want")
    row, others = table.head[0], [i for i in range(len(table.headings)) if i not in numeric][::-1]
    filled = [(i, cell) for i, cell in zip(others, row.get_cells(others), strict=True) if cell]
    # A date is more likely than a word to have been meant as a number.
    for index, cell in sorted(filled, key=lambda pair: cells.is_text(pair[1]))[:1]:
        cause = f"is {quote_text(cell)}" if cells.is_text(cell) else cells.describe_error(cell)
        return InputError(f"{problem}; {table.format_location(row.number, index)}, {cause}")
    return InputError(f"{problem}; add another")
