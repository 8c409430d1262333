"""Contours of the loss, with a run's trajectory."""

import math
from collections.abc import Iterator, Sequence
from fractions import Fraction
from itertools import pairwise, starmap

from generator.charts.chart import MAX_LARGE_MARKERS, PLOT_HEIGHT, Chart, Mark, Position, Shape
from generator.charts.frame import Frame, Pair, compute_bounds, interpolate_points
from generator.charts.loss_axes import create_axis
from generator.charts.trajectory import Trajectory
from generator.lesson.lesson import Lesson
from generator.symbolic.palette import Colour
from generator.symbolic.precision import to_decimal
from generator.symbolic.rounding import floor_to_nice_number, format_labels, to_exact_decimal
from generator.training.exact_descent import ExactHistory
from generator.training.quadratic_loss import QuadraticLoss

# Each contour's radius, as a fraction of that of the frame's highest-loss corner.
RADII = 0.05, 0.11, 0.19, 0.29, 0.41, 0.55, 0.72, 0.9
MARGIN = 20
MAX_CONDITION_NUMBER = 4
OVERLAP_DISTANCE, MIN_PLOT_WIDTH = 5, 280  # In points.


def create_contour_chart(lesson: Lesson, run: ExactHistory) -> Chart:
    quadratic_loss, trajectory = run.descent.quadratic_loss, Trajectory.from_run(run)
    path, next_line = trajectory.lines, trajectory.next_line
    frame = _create_frame(lesson, quadratic_loss, path)
    positions = frame.to_positions(path)
    (centre,) = frame.to_positions([quadratic_loss.sums.best_parameters])
    # An oscillating path overlaps itself, so it is drawn thin.
    is_oscillating = sum(starmap(frame.measure_distance, pairwise(positions))) > 2 * frame.width
    marks = [
        *_iter_contours(quadratic_loss, frame, centre),
        Mark(Shape.THIN if is_oscillating or next_line else Shape.SOLID, Colour.LINE, positions),
        Mark(Shape.SMALL_DOTS, Colour.LINE, positions[1 : MAX_LARGE_MARKERS + 1]),
    ]
    if has_unique_optimum := quadratic_loss.sums.least_squares:
        marks.append(Mark(Shape.STAR, Colour.INK, (centre,), "best line"))

    def is_end_near(position: Position) -> bool:
        return frame.measure_distance(positions[-1], position) <= OVERLAP_DISTANCE

    start_label = "start"
    if next_line:
        label = f"step {trajectory.step_count + 1}"
        marks += frame.create_step_marks(Colour.LINE, path[-1], next_line, label)
    elif is_end_near(positions[0]):
        start_label = "start and end"
    elif not (has_unique_optimum and is_end_near(centre)):
        label = f"step {trajectory.step_count:,}"
        marks.append(Mark(Shape.DOTS, Colour.LINE, positions[-1:], label))
    return frame.create_chart(*marks, Mark(Shape.RING, Colour.LINE, positions[:1], start_label))


def choose_contour_levels(
    min_loss: Fraction, max_excess: Fraction, digits: int
) -> Iterator[tuple[Fraction, str]]:
    """Return the excess loss and the label of each contour, at a round loss near each of RADII."""
    levels = set()
    for radius in RADII if max_excess else ():
        excess_loss = max_excess * Fraction(radius) ** 2
        unit = Fraction(floor_to_nice_number(to_decimal(excess_loss / 4)))
        levels.add(round((min_loss + excess_loss) / unit) * unit)
    labels = format_labels([to_exact_decimal(level) for level in sorted(levels)], digits)
    return zip((level - min_loss for level in sorted(levels)), labels, strict=True)


def _create_frame(lesson: Lesson, quadratic_loss: QuadraticLoss, path: Sequence[Pair]) -> Frame:
    """Use one scale for both axes, which preserves the shape of the contours.

    If the loss is ill-conditioned and the path's bounding box is elongated, scale each separately.
    """
    # Extend past the optimum, so that the inner contours close.
    start = [Fraction(value) for value in path[0]]
    past_optimum = interpolate_points(start, quadratic_loss.sums.best_parameters, Fraction(3, 2))
    ws, bs = map(compute_bounds, zip(*path, past_optimum, strict=True))
    x, y = create_axis(lesson, "w", ws, MARGIN), create_axis(lesson, "b", bs, MARGIN)
    width, height = (ws[1] - ws[0]) * PLOT_HEIGHT / MIN_PLOT_WIDTH, bs[1] - bs[0]
    is_elongated = max(width, height) > MAX_CONDITION_NUMBER * min(width, height) > 0
    max_eigenvalue, min_eigenvalue = quadratic_loss.curvatures
    if is_elongated and max_eigenvalue > MAX_CONDITION_NUMBER * min_eigenvalue:
        return Frame(x, y)
    y = y.resize_span((max(width, height) or Fraction(1)) * (100 + 2 * MARGIN) / 100)
    return Frame(x.resize_span(y.span * Fraction(y.scale.plot_width) / PLOT_HEIGHT), y)


def _iter_contours(quadratic_loss: QuadraticLoss, frame: Frame, centre: Position) -> Iterator[Mark]:
    """Yield contours at round levels. The loss is quadratic in the offset from `centre`."""
    ww, wb, bb = quadratic_loss.hessian
    x_span, y_span = frame.x.span, frame.y.span
    xx, xy, yy = ww * x_span**2 / 2, wb * x_span * y_span / 2, bb * y_span**2 / 2
    corners = [(x - Fraction(centre[0]), y - Fraction(centre[1])) for x in (0, 1) for y in (0, 1)]
    max_excess = max(xx * x * x + 2 * xy * x * y + yy * y * y for x, y in corners)

    total = xx + yy
    tilt = math.atan2(2 * xy / total, (xx - yy) / total) / 2
    major_eigenvalue = (1 + math.hypot(2 * xy / total, (xx - yy) / total)) / 2
    axis_ratio = math.sqrt((xx * yy - xy**2) / total**2) / major_eigenvalue

    min_loss = quadratic_loss.factor * quadratic_loss.sums.least_squared_error
    for excess_loss, label in choose_contour_levels(min_loss, max_excess, frame.x.digits):
        half_width = math.sqrt(excess_loss / total / major_eigenvalue)
        contour = _trace_ellipse(centre, half_width, axis_ratio, tilt)
        yield Mark(Shape.CONTOUR, Colour.LOSS, contour, label)


def _trace_ellipse(
    centre: Position, half_width: float, axis_ratio: float, tilt: float
) -> tuple[Position, ...]:
    # The major axis can be billions of frames long, so only the part near the frame is traced.
    half_length = min(2, half_width / axis_ratio) if axis_ratio else 2
    positions = []
    for index in range(73):
        angle = math.tau * (index % 72 + 0.5) / 72
        along = half_length * math.cos(angle)
        across = math.sqrt(max(0, half_width**2 - (along * axis_ratio) ** 2))
        across = math.copysign(across, math.sin(angle))
        x = across * math.cos(tilt) - along * math.sin(tilt)
        y = across * math.sin(tilt) + along * math.cos(tilt)
        positions.append((centre[0] + x, centre[1] + y))
    return tuple(positions)
