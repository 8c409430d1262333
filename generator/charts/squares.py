"""The chart of squared errors. Overlapping squares are unreadable, so they are omitted."""

from collections.abc import Sequence
from dataclasses import replace
from fractions import Fraction

from generator.charts.chart import PLOT_HEIGHT, Chart, Mark, Shape, join_subpaths
from generator.charts.frame import Axis, Frame
from generator.lesson.lesson import Lesson
from generator.models.line import Line
from generator.steps.rows import Point
from generator.symbolic.palette import Colour
from generator.training.exact_descent import ExactHistory

BoundingBox = tuple[float, float, float, float]  # Left, right, bottom and top, normalized.

MAX_SQUARES = 6
# In points. The frame grows until the squares fit, or the largest has shrunk to LARGE_SIDE.
LARGE_SIDE, MIN_SIDE, MIN_SPACING = 62, 3, 3


def plot_squared_errors(lesson: Lesson[ExactHistory], points: Sequence[Point], line: Line) -> Chart:
    y_values = [*(y for _, y in points), *map(line.predict, lesson.x_ranges[0])]
    sides = [abs(Fraction(line.predict(x)) - Fraction(y)) for x, y in lesson.rows.written]
    for margin in range(8, 150, 4):
        y = Axis.from_values(lesson.y_label, y_values, margin=margin)
        largest = float(max(sides) / y.span) * PLOT_HEIGHT
        frame = Frame(Axis.from_values(lesson.x_label, lesson.x_ranges[0], margin=9), y)
        # Pad the right side for a square on the last point.
        padding_ratio = Fraction(largest / (frame.width - largest))
        frame = replace(frame, x=replace(frame.x, high=frame.x.high + padding_ratio * frame.x.span))
        boxes = _arrange_squares(frame, lesson.rows.written, line)
        visible_count = sum(side / y.span * PLOT_HEIGHT >= MIN_SIDE for side in sides)
        if len(boxes) >= min(visible_count, MAX_SQUARES) or largest <= LARGE_SIDE:
            break
    marks, errors = [frame.create_mark(Shape.DOTS, Colour.INK, points)], []
    for row, (left, right, bottom, top) in sorted(boxes.items()):
        outline = (left, bottom), (left, top), (right, top), (right, bottom), (left, bottom)
        marks.append(Mark(Shape.SQUARE, Colour.ERROR, outline, f"row {row}"))
        errors.append(outline[:2])
    marks.append(Mark(Shape.SOLID, Colour.ERROR, join_subpaths(errors)))
    marks.append(Mark(Shape.SOLID, Colour.LINE, frame.clip_line(line.w, line.b), "first line"))
    return frame.create_chart(*marks)


def _arrange_squares(frame: Frame, rows: Sequence[Point], line: Line) -> dict[int, BoundingBox]:
    """Return non-overlapping squares by row number, largest first, each right of its error."""
    errors = {
        row: (frame.x.to_position(x), *sorted(map(frame.y.to_position, (y, line.predict(x)))))
        for row, (x, y) in enumerate(rows, 1)
    }
    boxes: dict[int, BoundingBox] = {}
    for row, (x, low, high) in sorted(errors.items(), key=lambda item: item[1][1] - item[1][2]):
        side = (high - low) * PLOT_HEIGHT
        if side < MIN_SIDE or len(boxes) == MAX_SQUARES:
            break
        box = x, x + side / frame.width, low, high
        if not any(_is_too_close(box, other, frame) for other in boxes.values()):
            boxes[row] = box
    return boxes


def _is_too_close(box: BoundingBox, other: BoundingBox, frame: Frame) -> bool:
    x_gap = (max(box[0], other[0]) - min(box[1], other[1])) * frame.width
    y_gap = (max(box[2], other[2]) - min(box[3], other[3])) * PLOT_HEIGHT
    return max(x_gap, y_gap) < MIN_SPACING
