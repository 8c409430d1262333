"""Frames and draws lines over the data of a lesson with one feature."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from decimal import Decimal
from fractions import Fraction
from functools import cached_property
from itertools import compress, starmap
from typing import NamedTuple

from generator.charts.chart import (
    PLOT_HEIGHT,
    PRIMARY_STYLE,
    Chart,
    Mark,
    Shape,
    Style,
    join_subpaths,
)
from generator.charts.frame import ARROW_LENGTH, Axis, Frame, compute_bounds
from generator.lesson.lesson import Lesson
from generator.models.line import Line
from generator.steps.rows import Point
from generator.symbolic.palette import Colour

MAX_RANGE_FACTOR = 8  # A line is framed if within this multiple of the data's y range.
MIN_LINE_LENGTH, MIN_ERROR_LENGTH = 60, 16  # In points. Shorter ones are illegible.


class NamedLine(NamedTuple):
    """A line to draw, in the data's units."""

    line: Line
    label: str
    style: Style = PRIMARY_STYLE


@dataclass(frozen=True)
class DataPlot:
    lesson: Lesson

    @cached_property
    def points(self) -> list[Point]:
        xs, ys = self.lesson.dataset.xs, self.lesson.dataset.ys
        return [(xs[row], ys[row]) for row in self.lesson.plotted_indices]

    def plot_highlighted_points(
        self, lines: Sequence[NamedLine], points: Sequence[Point], label: str
    ) -> Chart:
        """Plot `lines`, with a ring around each of `points`."""
        frame = self._create_frame(lines)
        rings = [frame.create_mark(Shape.RING, Colour.ERROR, points, label)] if points else []
        return self._create_chart(frame, lines, *rings)

    @cached_property
    def _y_range(self) -> tuple[Fraction, Fraction]:
        return compute_bounds(y for _, y in self.points)

    @cached_property
    def _y_limits(self) -> Axis:
        """The widest y range allowed. A wider one would compress the data illegibly."""
        settings = self.lesson.settings
        start = self.lesson.to_raw_line(Line(settings.start[0], settings.b0 or Decimal(0)))
        low, high = compute_bounds([*self._y_range, *self._predict_endpoints(start)])
        padding = MAX_RANGE_FACTOR * (high - low or abs(high) or 1)
        return Axis(self.lesson.y_label, low - padding, high + padding)

    def _is_within_limits(self, line: Line) -> bool:
        return all(map(self._y_limits.contains_value, self._predict_endpoints(line)))

    def _create_frame(self, named_lines: Sequence[NamedLine], *other_lines: Line) -> Frame:
        """Return a frame that contains the data and those lines that are within _y_limits."""
        lines = [*(named_line.line for named_line in named_lines), *other_lines]
        nearby_lines = list(filter(self._is_within_limits, lines))
        predictions = (y for line in nearby_lines for y in self._predict_endpoints(line))
        margin = 8 if len(nearby_lines) == len(lines) else 35  # Space for an arrow and its label.
        y = Axis.from_values(self.lesson.y_label, [*self._y_range, *predictions], margin=margin)
        y = replace(y, low=max(y.low, self._y_limits.low), high=min(y.high, self._y_limits.high))
        return Frame(Axis.from_values(self.lesson.x_label, self.lesson.x_ranges[0]), y)

    def _create_chart(self, frame: Frame, lines: Sequence[NamedLine], *extra_marks: Mark) -> Chart:
        marks = [frame.create_mark(Shape.DOTS, Colour.INK, self.points), *extra_marks]
        for number, named_line in enumerate(lines, 1):
            marks += self._iter_line_marks(frame, named_line, arrow_x=number / (len(lines) + 1))
        return frame.create_chart(*marks)

    def _iter_line_marks(
        self, frame: Frame, named_line: NamedLine, arrow_x: float
    ) -> Iterator[Mark]:
        """Yield the line with an arrow at each exit, or only an arrow if it misses the frame."""
        line, label, (shape, colour) = named_line
        y_values, ends = self._predict_endpoints(line), frame.clip_line(line.w, line.b)
        is_outside = [not frame.y.contains_value(y_value) for y_value in y_values]
        if ends and (not any(is_outside) or frame.measure_distance(*ends) >= MIN_LINE_LENGTH):
            yield Mark(shape, colour, ends, label, exits_frame=any(is_outside))
            for tail, tip in compress((ends[::-1], ends), is_outside):
                yield frame.create_arrow(colour, tail, tip)
        else:
            edge = int(max(y_values) > frame.y.high)
            arrow = (arrow_x, abs(edge - ARROW_LENGTH / PLOT_HEIGHT)), (arrow_x, edge)
            yield Mark(Shape.ARROW, colour, arrow, label, exits_frame=True)

    def _predict_endpoints(self, line: Line) -> list[Decimal]:
        return [line.predict(x) for x in self.lesson.x_ranges[0]]

    def _create_error_mark(self, frame: Frame, line: Line, label: str = "") -> Mark:
        """Return a mark with a segment from each written point to its prediction."""
        points = self.lesson.rows.written
        segments = [frame.clip_segment((x, y), (x, line.predict(x))) for x, y in points]
        is_visible = max(starmap(frame.measure_distance, segments)) >= MIN_ERROR_LENGTH
        return Mark(Shape.THIN, Colour.ERROR, join_subpaths(segments), label if is_visible else "")
