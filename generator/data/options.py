"""The settings that control how a data file is read."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property

from generator.data.formatting import join_items, to_printable
from generator.errors import AmbiguityError, Choice, InputError

_OPEN_END = 10**12


def parse_row_ranges(text: str) -> list[range]:
    """Parse "2-9,11-41", or "11-" with an open end. Raise ValueError unless they ascend."""
    ranges: list[range] = []
    for part in text.split(","):
        if not (match := re.fullmatch(r"([1-9]\d{0,8})(-(\d{1,9})?)?", part)):
            raise ValueError(part)
        start = int(match[1])
        stop = _OPEN_END if match[2] == "-" else int(match[3] or start) + 1
        if stop <= start or (ranges and start < ranges[-1].stop):
            raise ValueError(part)
        ranges.append(range(start, stop))
    return ranges


@dataclass(frozen=True)
class ReadOptions:
    """The lesson settings of the same names. None means detect it from the file."""

    format_settings: Callable[..., str]  # Writes settings as this user gives them: flags or TOML.
    x: str | int | tuple[str | int, ...] | None = None
    y: str | int | None = None
    sheet: str | int | None = None
    decimal: str | None = None
    header: int | None = None
    rows: str | None = None
    encoding: str | None = None
    positive: str | None = None
    is_classification: bool = False

    @property
    def selectors(self) -> list[tuple[str, str | int | None]]:
        """The setting name and value that select each feature, and then the target."""
        features = self.x if isinstance(self.x, tuple) else [self.x]
        return [*(("x", feature) for feature in features), ("y", self.y)]

    def get_requested_names(self, column_count: int) -> set[str]:
        """Return the casefolded selectors, except those that could be positions."""
        names = {to_printable(str(name)).casefold() for _, name in self.selectors if name}
        return names - {str(index + 1) for index in range(column_count)}

    @cached_property
    def row_ranges(self) -> list[range]:
        return parse_row_ranges(self.rows) if self.rows else []

    def is_row_selected(self, row_number: int) -> bool:
        for span in self.row_ranges:  # Twice as fast as any(), over a million rows.
            if row_number < span.stop:
                return row_number >= span.start
        return not self.row_ranges

    @property
    def first_row_number(self) -> int:
        return self.row_ranges[0].start if self.row_ranges else (self.header or 0) + 1

    @property
    def has_last_row(self) -> bool:
        """True for rows = "2-41", and False for "2-"."""
        return bool(self.row_ranges) and self.row_ranges[-1].stop != _OPEN_END

    def create_ambiguity_error(self, problem: str, *choices: Choice) -> AmbiguityError:
        advice = (f"if {c.condition}, set {self.format_settings(**c.settings)}" for c in choices)
        return AmbiguityError(problem, choices, "; ".join(advice))

    def find_index(self, setting: str, selector: str | int, names: Sequence[str]) -> int:
        """Return the index of the sheet or column with this name, or else this 1-based position."""
        name, indices = to_printable(str(selector)), range(len(names))
        if isinstance(selector, int) and selector - 1 in indices:
            return selector - 1
        matches = (
            [i for i in indices if names[i] == selector]
            or [i for i in indices if to_printable(names[i]).casefold() == name.casefold()]
            or [i for i in indices if str(i + 1) == name]
        )
        noun, flag = "sheet" if setting == "sheet" else "column", self.format_settings(setting)
        if len(matches) > 1:
            positions = join_items(i + 1 for i in matches)
            raise InputError(
                f'{noun}s {positions} are each named "{name}"; set {flag} to a position'
            )
        if not matches:
            valid = join_items((f"{to_printable(names[i])} ({i + 1})".strip() for i in indices), 30)
            raise InputError(f'has no {noun} "{name}"; set {flag} to one of {valid}')
        return matches[0]
