"""Maps data values to normalized positions, in exact arithmetic so that no scale overflows."""

import math
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from decimal import Decimal
from fractions import Fraction
from functools import cached_property

from generator.charts.chart import PLOT_HEIGHT, Chart, Mark, Position, Scale, Shape
from generator.symbolic.letters import Letter
from generator.symbolic.palette import Colour
from generator.symbolic.precision import to_decimal
from generator.symbolic.rounding import (
    DATA_DIGITS,
    format_labels,
    needs_exponent,
    round_significant,
    to_exact_decimal,
)

Value = Decimal | Fraction | float
Pair = Sequence[Value]

MAX_POSITION = Fraction(50)  # Positions are clamped to this magnitude, far outside the frame.
MIN_DECIMAL_SPAN = Fraction(1, 10**7)  # Scale.format_tick has too few decimals below this.
ARROW_LENGTH = 22


@dataclass(frozen=True)
class Axis:
    title: str
    low: Fraction
    high: Fraction
    integer_ticks: bool = False
    digits: int = DATA_DIGITS  # For a computed quantity, the lesson's, so that ticks match text.

    @classmethod
    def from_values(
        cls, title: str, values: Iterable[Value], margin: int = 8, digits: int = DATA_DIGITS
    ) -> Axis:
        """Return an axis that spans `values`, padded at each end by `margin` % of their range."""
        low, high = compute_bounds(values)
        padding = (high - low) * margin / 100 or abs(high) / 2 or Fraction(1)
        return cls(title, low - padding, high + padding, digits=digits)

    @property
    def span(self) -> Fraction:
        return self.high - self.low

    def contains_value(self, value: Value) -> bool:
        return self.low <= Fraction(value) <= self.high

    def clamp_value(self, value: Fraction) -> Fraction:
        return max(self.low, min(self.high, value))

    def resize_span(self, span: Fraction) -> Axis:
        """Return an axis with the same centre and the given `span`."""
        padding = (span - self.span) / 2
        return replace(self, low=self.low - padding, high=self.high + padding)

    def to_position(self, value: Value) -> float:
        position = (Fraction(value) - self.low) / self.span
        return float(max(-MAX_POSITION, min(MAX_POSITION, position)))

    @cached_property
    def scale(self) -> Scale:
        """Long tick labels would collide, so an offset that they share moves into the title."""
        title, low, high = self.title, self.low, self.high
        if abs(low) > self.span * 10**4:
            offset_unit = Fraction(10) ** (to_decimal(self.span).adjusted() + 2)
            origin = round(low / offset_unit) * offset_unit
            offset = format_labels([to_exact_decimal(abs(origin))], self.digits)[0]
            title += f" {'−' if origin > 0 else '+'} {offset}"
            low, high = low - origin, high - origin
        largest = to_decimal(max(-low, high))
        # The smallest nonzero tick is no less than about a tenth of the largest.
        has_exponent = any(needs_exponent(tick, self.digits) for tick in (largest, largest / 10))
        if has_exponent or self.span < MIN_DECIMAL_SPAN:
            exponent = largest.adjusted()
            unit = Fraction(10) ** exponent
            return Scale(title, float(low / unit), float(high / unit), exponent=exponent)
        return Scale(title, float(low), float(high), self.integer_ticks)


class LogAxis(Axis):
    """An axis whose low and high are base-10 exponents."""

    def to_position(self, value: Value) -> float:
        return super().to_position(compute_log10(value)) if value else 0.0

    @cached_property
    def scale(self) -> Scale:
        title = f"{self.title}, log scale"
        return Scale(title, float(self.low), float(self.high), integer_ticks=True, log=True)


@dataclass(frozen=True)
class Frame:
    x: Axis
    y: Axis

    @cached_property
    def width(self) -> float:
        return self.y.scale.plot_width

    def contains_point(self, point: Pair) -> bool:
        return self.x.contains_value(point[0]) and self.y.contains_value(point[1])

    def to_positions(self, points: Iterable[Pair]) -> tuple[Position, ...]:
        return tuple((self.x.to_position(x), self.y.to_position(y)) for x, y in points)

    def measure_distance(self, start: Position, end: Position) -> float:
        """Return the distance between two positions, in points."""
        return math.hypot((end[0] - start[0]) * self.width, (end[1] - start[1]) * PLOT_HEIGHT)

    def clip_line(self, slope: Value, intercept: Value) -> tuple[Position, ...]:
        """Return the endpoints of a line clipped to the frame, or () if it lies outside."""
        w, b = Fraction(slope), Fraction(intercept)
        left, right = self.x.low, self.x.high
        if w:
            entry_x, exit_x = compute_bounds((y - b) / w for y in (self.y.low, self.y.high))
            left, right = max(left, entry_x), min(right, exit_x)
        is_visible = left < right and self.y.contains_value(w * left + b)
        return self.to_positions((x, w * x + b) for x in (left, right)) if is_visible else ()

    def clip_segment(self, inside: Pair, target: Pair) -> tuple[Position, ...]:
        """Return the segment from `inside` to `target`, clipped to the frame."""
        start, end = ([Fraction(value) for value in point] for point in (inside, target))
        inside_fractions = (
            (axis.clamp_value(destination) - source) / (destination - source)
            for axis, source, destination in zip((self.x, self.y), start, end, strict=True)
            if destination != source
        )
        exit_point = interpolate_points(start, end, min(inside_fractions, default=Fraction(1)))
        return self.to_positions([start, exit_point])

    def create_mark(
        self, shape: Shape, colour: Colour, points: Iterable[Pair], label: str = ""
    ) -> Mark:
        return Mark(shape, colour, self.to_positions(points), label)

    def create_arrow(self, colour: Colour, tail: Position, tip: Position) -> Mark:
        """Return an arrow along the last ARROW_LENGTH points from `tail` to `tip`."""
        fraction = ARROW_LENGTH / max(ARROW_LENGTH, self.measure_distance(tail, tip))
        return Mark(Shape.ARROW, colour, (interpolate_points(tip, tail, fraction), tip))

    def create_step_marks(self, colour: Colour, start: Pair, end: Pair, label: str) -> list[Mark]:
        """Return a segment and its arrowhead, for the step at which a path is truncated."""
        segment = self.clip_segment(start, end)
        arrow = self.create_arrow(colour, *segment)
        arrow = replace(arrow, label=label, exits_frame=not self.contains_point(end))
        return [Mark(Shape.THIN, colour, segment), arrow]

    def create_chart(self, *marks: Mark) -> Chart:
        aspect = self.x.span / self.y.span * PLOT_HEIGHT / Fraction(self.width)
        return Chart(marks, (self.x.scale, self.y.scale), has_equal_scales=aspect == 1)


def compute_bounds(values: Iterable[Value]) -> tuple[Fraction, Fraction]:
    fractions = [Fraction(value) for value in values]
    return min(fractions), max(fractions)


def compute_log10(value: Value) -> Decimal:
    return to_decimal(Fraction(value)).log10()


def interpolate_points[T: (float, Fraction)](
    start: Sequence[T], end: Sequence[T], fraction: T
) -> tuple[T, T]:
    return start[0] + fraction * (end[0] - start[0]), start[1] + fraction * (end[1] - start[1])


def format_equality(letter: Letter, value: Value, digits: int = DATA_DIGITS) -> str:
    """Return text such as "w = 2" or "w ≈ 2.27"."""
    displayed = round_significant(Fraction(value), 3)
    relation = "=" if displayed == Fraction(value) else "≈"
    return f"{letter} {relation} {format_labels([displayed], digits)[0]}"
