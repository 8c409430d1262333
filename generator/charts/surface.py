"""The loss surface in 3D, with a run's trajectory on it and its contours on the floor plane.

It has no ticks, since the contour chart gives the values. A point on the surface is a complex
number in the unit disc, whose squared modulus is its height as a fraction of the rim's.
"""

import cmath
import math
from collections.abc import Iterable
from dataclasses import dataclass
from fractions import Fraction
from functools import partial
from itertools import starmap

from generator.charts.chart import (
    HEIGHT,
    MAX_LARGE_MARKERS,
    WIDTH,
    Chart,
    Mark,
    Position,
    Shape,
    join_subpaths,
)
from generator.charts.frame import interpolate_points
from generator.charts.loss_axes import format_axis_title
from generator.charts.trajectory import Trajectory
from generator.lesson.lesson import Lesson
from generator.models.line import Line
from generator.symbolic.palette import Colour
from generator.training.exact_descent import ExactHistory
from generator.training.quadratic_loss import QuadraticLoss

# In points: the floor's centre, half-width and half-depth, and the surface's clearance and height.
FLOOR_CENTRE, HALF_WIDTH, HALF_DEPTH, CLEARANCE, SURFACE_HEIGHT = (180, 58), 128, 30, 40, 126
SKEW = 0.24  # The horizontal shear of the floor plane.
RIM_HEIGHT_RATIO = Fraction(5, 4)  # Relative to the trajectory's highest point.
FLOOR_CORNERS = (-1.1, -1.1), (1.1, -1.1), (1.1, 1.1), (-1.1, 1.1)
UNIT_CIRCLE = [cmath.rect(1, math.tau * direction / 60) for direction in range(61)]
CONTOUR_CIRCLES = [[radius * point for point in UNIT_CIRCLE] for radius in (0.2, 0.4, 0.6, 0.8, 1)]
MERIDIANS = [[point * index / 12 for index in range(13)] for point in UNIT_CIRCLE[:60:5]]


@dataclass(frozen=True)
class Camera:
    correlation: float  # From −1 to 1: the Hessian's normalized off-diagonal entry.

    def project_parameters(self, w: float, b: float, height: float = 0) -> Position:
        """The floor runs from −1 to 1 in each parameter."""
        x = FLOOR_CENTRE[0] + HALF_WIDTH * (w + math.copysign(SKEW, self.correlation) * b)
        return x / WIDTH, (FLOOR_CENTRE[1] + HALF_DEPTH * b + height) / HEIGHT

    def project_to_floor(self, point: complex, height: float = 0) -> Position:
        w = point.real * math.sqrt(1 - self.correlation**2) - self.correlation * point.imag
        return self.project_parameters(w, point.imag, height)

    def project_to_surface(self, point: complex) -> Position:
        return self.project_to_floor(point, CLEARANCE + SURFACE_HEIGHT * abs(point) ** 2)

    def project_curve(self, points: Iterable[complex]) -> tuple[Position, ...]:
        return tuple(map(self.project_to_surface, points))

    @property
    def edges(self) -> tuple[tuple[Position, ...], ...]:
        """The surface's lower silhouette, near rim and far rim, each from left to right."""
        origin = self.project_to_floor(0)[0]
        right = complex(self.project_to_floor(1)[0] - origin, self.project_to_floor(1j)[0] - origin)
        right /= abs(right)
        back = right * 1j
        lowest = HALF_DEPTH * back.imag / (2 * SURFACE_HEIGHT)
        chords = [(direction.real * right, abs(direction.imag)) for direction in UNIT_CIRCLE[30:]]
        return (
            self.project_curve(middle - min(lowest, half) * back for middle, half in chords),
            self.project_curve(middle - half * back for middle, half in chords),
            self.project_curve(middle + half * back for middle, half in chords),
        )


def create_surface_chart(lesson: Lesson, run: ExactHistory) -> Chart | None:
    """Return None if every x is equal, since the loss then has no unique minimum."""
    quadratic_loss, trajectory = run.descent.quadratic_loss, Trajectory.from_run(run)
    if not quadratic_loss.sums.least_squares:
        return None
    ww, wb, bb = quadratic_loss.hessian
    camera = Camera(_compute_signed_root(wb * abs(wb) / (ww * bb)))
    points = _map_to_unit_disc(quadratic_loss, trajectory.lines)
    floor_path, path = tuple(map(camera.project_to_floor, points)), camera.project_curve(points)
    corners = tuple(starmap(camera.project_parameters, FLOOR_CORNERS))
    is_skewed_right = camera.correlation >= 0
    b_axis = corners[1:3] if is_skewed_right else (corners[0], corners[3])
    project_loss = partial(camera.project_parameters, *FLOOR_CORNERS[0 if is_skewed_right else 1])
    loss_title = format_axis_title(lesson, "loss")
    marks = [
        Mark(Shape.AREA, Colour.GHOST, corners),
        Mark(Shape.THIN, Colour.WEIGHT, corners[:2], format_axis_title(lesson, "w")),
        Mark(Shape.THIN, Colour.BIAS, b_axis, format_axis_title(lesson, "b")),
        Mark(Shape.THIN, Colour.LOSS, (project_loss(0), project_loss(222))),
        Mark(Shape.ARROW, Colour.LOSS, (project_loss(210), project_loss(228)), loss_title),
    ]
    for circle in CONTOUR_CIRCLES:
        contour = tuple(map(camera.project_to_floor, circle))
        marks += Mark(Shape.AREA, Colour.LOSS, contour), Mark(Shape.FAINT, Colour.LOSS, contour)
    silhouette, near_rim, far_rim = camera.edges
    floor_centre, optimum = camera.project_to_floor(0), camera.project_to_surface(0)
    drop_lines = (floor_path[0], path[0]), (floor_centre, optimum)
    marks += [
        Mark(Shape.AREA, Colour.LOSS, silhouette + far_rim[::-1]),
        Mark(Shape.AREA, Colour.LOSS, silhouette + near_rim[::-1]),
        Mark(Shape.FAINT, Colour.LOSS, join_subpaths(map(camera.project_curve, MERIDIANS))),
        Mark(Shape.FAINT, Colour.LOSS, join_subpaths(map(camera.project_curve, CONTOUR_CIRCLES))),
        Mark(Shape.THIN, Colour.LOSS, join_subpaths(camera.edges)),
        Mark(Shape.FAINT, Colour.INK, join_subpaths(drop_lines)),
        Mark(Shape.THIN, Colour.LINE, floor_path),
        Mark(Shape.SOLID, Colour.LINE, path),
        Mark(Shape.SMALL_DOTS, Colour.LINE, path[1 : MAX_LARGE_MARKERS + 1]),
        Mark(Shape.SMALL_DOTS, Colour.INK, (floor_centre,)),
        Mark(Shape.STAR, Colour.INK, (optimum,), "best line"),
        Mark(Shape.RING, Colour.LINE, path[:1], "start"),
    ]
    if trajectory.next_line:
        (next_point,) = _map_to_unit_disc(quadratic_loss, [trajectory.next_line])
        tip = camera.project_to_surface(cmath.rect(1, cmath.phase(next_point)))
        head = interpolate_points(path[-1], tip, 0.75), tip
        marks.append(Mark(Shape.THIN, Colour.LINE, (path[-1], tip)))
        label = f"step {trajectory.step_count + 1}"
        marks.append(Mark(Shape.ARROW, Colour.LINE, head, label, exits_frame=True))
    return Chart(tuple(marks))


def _map_to_unit_disc(quadratic_loss: QuadraticLoss, lines: Iterable[Line]) -> list[complex]:
    """Completing the square writes each line's excess loss as a sum of two squares."""
    ww, wb, bb = quadratic_loss.hessian
    best_w, best_b = quadratic_loss.sums.best_parameters
    squares = []
    for line in lines:
        w, b = Fraction(line.w) - best_w, Fraction(line.b) - best_b
        w_gradient = ww * w + wb * b
        squares.append((w_gradient * abs(w_gradient) / ww, b * abs(b) * (bb - wb**2 / ww)))
    rim = RIM_HEIGHT_RATIO * max(abs(real) + abs(imaginary) for real, imaginary in squares) or 1
    return [
        complex(_compute_signed_root(real / rim), _compute_signed_root(imaginary / rim))
        for real, imaginary in squares
    ]


def _compute_signed_root(value: Fraction) -> float:
    return math.copysign(math.sqrt(abs(value)), value)
