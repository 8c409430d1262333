"""Classifies the pattern of the plotted points, to tell whether a line suits them."""

from collections.abc import Sequence
from dataclasses import dataclass
from decimal import Decimal
from enum import auto
from fractions import Fraction
from math import sqrt
from statistics import linear_regression

from generator.lesson.lesson import Lesson
from generator.rendering.claims import Claim, Sign
from generator.steps.rows import Point
from generator.symbolic.precision import to_decimal
from generator.training.exact_descent import ExactHistory

MIN_PATTERN_POINTS = 6  # Fewer points show any pattern by chance.
OUTLIER_SHARE = (
    0.7  # A point is an outlier above this share of the squared x deviations or residuals.
)
# A quadratic term's share of the squared residuals, and its F ratio.
CURVE_SHARE, CURVE_F_RATIO = 0.25, 15
VISIBLE_CURVE_SHARE = 0.5  # A share that is visible even with too few points to be significant.
WEAK_R_SQUARED = Fraction(1, 10)  # An R² below which no slope is visible.


class Shape(Claim):
    ONE_POINT = auto()
    CONSTANT_X = auto()
    CONSTANT_Y = auto()
    EXACT = auto()
    TWO_OUTCOMES = auto()
    X_OUTLIER = auto()
    Y_OUTLIER = auto()
    CURVED = auto()
    WEAK = auto()
    SCATTERED = auto()


@dataclass(frozen=True)
class Pattern:
    shape: Shape
    slope: Sign
    outlier: Point | None = None
    is_judged: bool = True  # False if there are too few points to rule a pattern out.

    @classmethod
    def from_points(cls, lesson: Lesson[ExactHistory], points: Sequence[Point]) -> Pattern:
        sums = lesson.rows.sums
        slope = Sign.from_value(sums.best_slope)
        if not (sums.spread_x and sums.spread_y):
            constant_shape = Shape.CONSTANT_Y if sums.spread_x else Shape.CONSTANT_X
            return cls(Shape.ONE_POINT if sums.n == 1 else constant_shape, slope)
        if not sums.least_squared_error:
            return cls(Shape.EXACT, slope)
        if sums.n > 3 and _has_two_values(lesson.dataset.ys):
            return cls(Shape.TWO_OUTCOMES, slope)

        x_deviations = [Fraction(x) - sums.x / sums.n for x, _ in points]
        y_deviations = (Fraction(y) - sums.y / sums.n for _, y in points)
        raw_residuals = [
            dy - sums.best_slope * dx for dx, dy in zip(x_deviations, y_deviations, strict=True)
        ]
        xs = _normalize_deviations(x_deviations, sums.spread_x)
        residuals = _normalize_deviations(raw_residuals, sums.least_squared_error)
        for shape, column in (Shape.X_OUTLIER, xs), (Shape.Y_OUTLIER, residuals):
            furthest = max(column, key=abs)
            if sums.n >= MIN_PATTERN_POINTS and furthest**2 > OUTLIER_SHARE:
                return cls(shape, slope, points[column.index(furthest)])
        quadratic_share = _compute_quadratic_share(xs, residuals)
        if quadratic_share > CURVE_SHARE and quadratic_share * (len(xs) - 3) > CURVE_F_RATIO * (
            1 - quadratic_share
        ):
            return cls(Shape.CURVED, slope)
        is_weak = sums.least_squared_error > (1 - WEAK_R_SQUARED) * sums.spread_y
        is_judged = sums.n >= MIN_PATTERN_POINTS and quadratic_share <= VISIBLE_CURVE_SHARE
        return cls(Shape.WEAK if is_weak else Shape.SCATTERED, slope, None, is_judged)


def _has_two_values(ys: Sequence[Decimal]) -> bool:
    other = next(y for y in ys if y != ys[0])
    return all(y in (ys[0], other) for y in ys)


def _normalize_deviations(deviations: Sequence[Fraction], sum_of_squares: Fraction) -> list[float]:
    """Divide `deviations` by the root of `sum_of_squares`, so that any data fits a float."""
    norm = to_decimal(sum_of_squares).sqrt()
    return [float(to_decimal(deviation) / norm) for deviation in deviations]


def _compute_quadratic_share(xs: Sequence[float], residuals: Sequence[float]) -> float:
    """Return the share of the squared `residuals` that a quadratic term would explain."""
    if len(set(xs)) < 3 or len(xs) < MIN_PATTERN_POINTS - 1:
        return 0
    slope, intercept = linear_regression(xs, [x * x for x in xs])
    quadratic = [x * x - slope * x - intercept for x in xs]
    norms = sqrt(sum(b * b for b in quadratic) * sum(r * r for r in residuals))
    return (
        (sum(b * r for b, r in zip(quadratic, residuals, strict=True)) / norms) ** 2 if norms else 0
    )
