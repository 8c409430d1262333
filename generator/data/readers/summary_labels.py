"""Finds rows labelled Total, Average and the like, and checks their numbers against the label."""

from bisect import bisect
from collections.abc import Callable, Collection, Mapping
from decimal import Decimal
from functools import cache
from itertools import batched
lazy from statistics import median, pvariance

from generator.data.keywords import find_categories, load_keywords, split_words
from generator.data.readers.numbers import is_rounding_of
from generator.data.readers.records import Records

# The values that each category of keywords.toml may stand for.
_STATISTICS: dict[str, Callable[[list[Decimal]], list[Decimal]]] = {
    "sum": lambda values: [sum(values, Decimal())],
    "mean": lambda values: [sum(values, Decimal()) / len(values)],
    "median": lambda values: [median(values)],
    "variance": lambda values: [(v := pvariance(values)), v + v / max(len(values) - 1, 1)],
    "standard_deviation": lambda values: [v.sqrt() for v in _STATISTICS["variance"](values)],
    "standard_error": lambda values: [(pvariance(values) / max(len(values) - 1, 1)).sqrt()],
    # In a column of two classes, every row holds an extreme.
    "minimum": lambda values: [min(values)] * (len(set(values)) > 2),
    "maximum": lambda values: [max(values)] * (len(set(values)) > 2),
    "range": lambda values: [max(values) - min(values)],
    "count": lambda values: [Decimal(len(values))],
}


def find_labelled_rows(records: Records) -> dict[int, list[str]]:
    """Return the categories of each record that has a summary label, by index."""
    vocabulary = set(" ".join(load_keywords("summary_labels")).split())
    columns = [[(i, c.cells[i]) for i in c.non_number_indices] for c in records.columns]
    labelled: dict[int, list[str]] = {}
    for cells in *columns, *(enumerate(column.cells) for column in records.label_columns):
        for batch in batched(cells, 1000, strict=False):  # Most batches of names are skipped whole.
            if not vocabulary.isdisjoint(split_words(" ".join(text for _, text in batch))):
                labelled |= {i: c for i, t in batch if (c := find_categories(t, "summary_labels"))}
    return labelled


def match_statistics(records: Records, labelled: Mapping[int, list[str]]) -> dict[int, str | None]:
    """Return the statistic that each labelled record holds, or None. Names are omitted."""

    def match_rows(indices: list[int], skipped: Collection[int]) -> dict[int, str | None]:
        scopes = records.list_formula_scopes(skipped) if indices else []
        # A subtotal covers the rows between the last run of summaries and its own.
        run_ends = [-1, *sorted(index for index in skipped if index + 1 not in skipped)]

        @cache
        def compute_statistic(name: str, scope: int, start: int, stop: int) -> list[list[Decimal]]:
            rows = scopes[scope][bisect(scopes[scope], start) : bisect(scopes[scope], stop)]
            return [_STATISTICS[name](v) if v else [] for v in records.select_values(rows)]

        def match_row(index: int) -> str | None:
            printed = [column.values[index] for column in records.columns]
            group = run_ends[bisect(run_ends, index - 1) - 1], index
            spans = [(-1, len(records.row_numbers)), *[group] * ("name" not in labelled[index])]
            for name in filter(_STATISTICS.__contains__, labelled[index]):
                for key in ((scope, *span) for span in spans for scope in range(len(scopes))):
                    pairs = zip(printed, compute_statistic(name, *key), strict=True)
                    if all(any(is_rounding_of(p, v) for v in exact) for p, exact in pairs):
                        return f"the {name.replace('_', ' ')} of the other rows"
            return "full marks" if "full_marks" in labelled[index] else None

        return {index: match_row(index) for index in indices if records.is_included(index)}

    # Names first, since a student called Max counts towards the total.
    names = match_rows([index for index in labelled if "name" in labelled[index]], labelled)
    matches = {index: statistic for index, statistic in names.items() if statistic}
    others = [index for index in labelled if "name" not in labelled[index]]
    if len(matches) == 1 and not others:  # He may also tie for the top mark.
        return dict.fromkeys(matches)
    return matches | match_rows(others, {*others, *matches})
