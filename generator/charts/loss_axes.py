"""The axes and curves that the loss charts of both solvers share."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from fractions import Fraction

from generator.charts.chart import MAX_LARGE_MARKERS, Mark, Position, Shape, Style
from generator.charts.frame import Axis, LogAxis, Value, compute_log10
from generator.lesson.lesson import Lesson

QUANTITY_NAMES = {"w": "weight", "b": "bias", "loss": "loss"}


def format_axis_title(lesson: Lesson, quantity: str) -> str:
    return f"{QUANTITY_NAMES[quantity]} {getattr(lesson.notation.letters, quantity)}"


def create_axis(lesson: Lesson, quantity: str, values: Iterable[Value], margin: int = 8) -> Axis:
    title = format_axis_title(lesson, quantity)
    return Axis.from_values(title, values, margin=margin, digits=lesson.evaluator.digits)


def create_loss_axis(
    lesson: Lesson, losses: Sequence[Value], max_linear_ratio: float, linear_low: float = 0
) -> Axis:
    """Return a log axis if the nonzero `losses` differ by more than `max_linear_ratio` times."""
    low, high = min(filter(None, losses), default=1), max(losses)
    if Fraction(high) / Fraction(low) > max_linear_ratio:
        exponents = map(compute_log10, (low, high))
        return LogAxis.from_values(format_axis_title(lesson, "loss"), exponents)
    return create_axis(lesson, "loss", (linear_low, high))


def create_count_axis(title: str, counts: Iterable[int]) -> Axis:
    return replace(Axis.from_values(title, counts, margin=4), integer_ticks=True)


def create_curve_marks(style: Style, curve: tuple[Position, ...], label: str = "") -> list[Mark]:
    """Return `curve`, with a dot at each vertex unless there are too many."""
    dots = curve if len(curve) <= MAX_LARGE_MARKERS else ()
    return [Mark(*style, curve, label), Mark(Shape.SMALL_DOTS, style[1], dots)]
