"""A lesson's reference values, in exact fractions. It shares no code with the generator.

It takes only what the lesson has chosen: rows, notation, rate, start, length, mean and sd, and the
lines and predictions that the working prints. A line is a pair (w, b).
"""

from dataclasses import dataclass, replace
from decimal import ROUND_DOWN, ROUND_HALF_UP, ROUND_UP, Context, Decimal, localcontext
from fractions import Fraction
from functools import cache, cached_property
from math import lcm

import numpy as np

W, B = 0, 1
HIGH_PRECISION = Context(prec=90, Emin=-400)


def get_sign(value):
    return (value > 0) - (value < 0)


def compute_mean(values):
    return sum(values) / len(values)


def sum_squared_deviations(values):
    middle = compute_mean(values)
    return sum((value - middle) ** 2 for value in values)


def to_decimal(value):
    return HIGH_PRECISION.divide(*value.as_integer_ratio())


def compute_sqrt(value):
    return Fraction(to_decimal(value).sqrt(HIGH_PRECISION))


def to_fractions(*values):
    return tuple(map(Fraction, values))


def shift_parameter(line, parameter, offset):
    return tuple(value + offset * (index == parameter) for index, value in enumerate(line))


@dataclass(frozen=True, eq=False)
class Truth:
    lesson: object
    centre: Fraction  # Training sees (x − centre) / unit.
    unit: Fraction
    rate: Fraction
    start: tuple
    number: int = 1  # Of the iteration that is being read.

    @classmethod
    def from_lesson(cls, lesson):
        scaling, descent = next(iter(lesson.scalings), None), lesson.history.descent
        scale = to_fractions(scaling.mean, scaling.sd) if scaling else to_fractions(0, 1)
        return cls(
            lesson, *scale, Fraction(descent.rate), to_fractions(descent.start.w, descent.start.b)
        )

    def with_rate(self, rate):
        return self._get_variant(rate=Fraction(rate))

    def for_iteration(self, number):
        return self._get_variant(number=number)

    @cache  # noqa: B019
    def _get_variant(self, **changes):
        same = all(getattr(self, name) == value for name, value in changes.items())
        return self if same else replace(self, **changes)

    @cached_property
    def raw(self):
        """The run from zero on raw x, which scaling.html compares with the standardized run."""
        return self._create_run_from_zero(0, 1)

    @cached_property
    def standardized(self):
        """The run on z, with the sd to six digits and the mean to the same decimal place."""
        sd = Context(6, ROUND_HALF_UP).plus(
            to_decimal(compute_sqrt(sum_squared_deviations(self.xs) / self.n))
        )
        quantum = Decimal(1).scaleb(sd.adjusted() - 5)
        return self._create_run_from_zero(
            to_decimal(compute_mean(self.xs)).quantize(quantum, ROUND_HALF_UP, HIGH_PRECISION), sd
        )

    def _create_run_from_zero(self, centre, unit):
        run = Truth(self.lesson, *to_fractions(centre, unit, 0), to_fractions(0, 0))
        return run.with_rate(run.rates[1])

    # The data

    @cached_property
    def xs(self):
        return to_fractions(*self.lesson.dataset.xs)

    @cached_property
    def ys(self):
        return to_fractions(*self.lesson.dataset.ys)

    @cached_property
    def inputs(self):
        return [(x - self.centre) / self.unit for x in self.xs]

    @property
    def n(self):
        return len(self.xs)

    @property
    def written(self):
        return len(self.lesson.rows.written)

    @cached_property
    def held_out(self):
        dataset = self.lesson.full_dataset
        rows = list(zip(to_fractions(*dataset.xs), to_fractions(*dataset.ys), strict=True))
        for row in zip(self.xs, self.ys, strict=True):
            rows.remove(row)
        return rows

    # Any line

    @property
    def loss_kind(self):
        return self.lesson.settings.loss or "mse"

    @property
    def factor(self):
        return Fraction(
            1, {"mse": self.n, "half-mse": 2 * self.n, "sse": 1, "half-sse": 2}[self.loss_kind]
        )

    def to_signed_error(self, residual):
        """Convert `residual`, predicted minus actual, to the lesson's sign convention."""
        return -residual if self.lesson.settings.error == "actual-predicted" else residual

    def compute_residuals(self, line):
        return [line[W] * x + line[B] - y for x, y in zip(self.inputs, self.ys, strict=True)]

    def compute_sse(self, line):
        """Use a common denominator, since integers are much faster than fractions."""
        scale, rows = self._integer_rows
        denominator = lcm(*(value.denominator for value in line))
        w, b = (int(value * denominator) for value in line)
        return Fraction(
            sum((w * x + b * scale - y * denominator) ** 2 for x, y in rows),
            (scale * denominator) ** 2,
        )

    @cached_property
    def _integer_rows(self):
        scale = lcm(*(value.denominator for value in (*self.inputs, *self.ys)))
        rows = zip(self.inputs, self.ys, strict=True)
        return scale, [(int(x * scale), int(y * scale)) for x, y in rows]

    def compute_loss(self, line):
        return self.factor * self.compute_sse(line)

    def compute_gradient(self, line, parameter):
        """A central difference, which on a parabola is exact."""
        return (
            self.compute_loss(shift_parameter(line, parameter, 1))
            - self.compute_loss(shift_parameter(line, parameter, -1))
        ) / 2

    def compute_loss_change_sign(self, line, parameter, direction):
        """Return the sign of the loss change for a small step in `direction` (1 or −1)."""
        step_size = abs(self.compute_gradient(line, parameter)) / (1 + self.curvatures[0]) / 1000
        return get_sign(
            self.compute_loss(shift_parameter(line, parameter, direction * step_size))
            - self.compute_loss(line)
        )

    def compute_excess_sse(self, line):
        """Return Σ(ŷ − best ŷ)², which is the SSE minus its minimum."""
        return self.compute_sse(line) - self.least_squares

    def has_converged(self, line):
        return self.compute_excess_sse(line) <= self._convergence_threshold

    @cached_property
    def _convergence_threshold(self):
        return (sum_squared_deviations(self.ys) or self.compute_excess_sse(self.start)) / 1000**2

    def convert_to_raw(self, line):
        return line[W] / self.unit, line[B] - line[W] * self.centre / self.unit

    # The best line

    @cached_property
    def best(self):
        x, y, x_deviation_sum = (
            compute_mean(self.inputs),
            compute_mean(self.ys),
            sum_squared_deviations(self.inputs),
        )
        cross_sum = sum((a - x) * (b - y) for a, b in zip(self.inputs, self.ys, strict=True))
        w = cross_sum / x_deviation_sum if x_deviation_sum else Fraction(0)
        return w, y - w * x

    @cached_property
    def least_squares(self):
        return self.compute_sse(self.best)

    def compute_r_squared(self, line):
        return 1 - self.compute_sse(line) / sum_squared_deviations(self.ys)

    @cached_property
    def quadratic_share(self):
        """The fraction of the least-squares SSE that a quadratic term removes."""
        squares = replace(self)
        vars(squares)["ys"] = [x * x for x in self.inputs]
        curve, residuals = (
            squares.compute_residuals(squares.best),
            self.compute_residuals(self.best),
        )
        cross_sum = sum(c * residual for c, residual in zip(curve, residuals, strict=True))
        return cross_sum and cross_sum**2 / squares.least_squares / self.least_squares

    def compute_x_share(self, x):
        return (x - compute_mean(self.xs)) ** 2 / sum_squared_deviations(self.xs)

    def compute_error_share(self, x, y):
        w, b = self.convert_to_raw(self.best)
        return (w * x + b - y) ** 2 / self.least_squares

    # The quadratic loss

    @cached_property
    def hessian(self):
        origin = to_fractions(0, 0)
        return [
            [
                self.compute_gradient(shift_parameter(origin, q, 1), p)
                - self.compute_gradient(origin, p)
                for q in (W, B)
            ]
            for p in (W, B)
        ]

    @cached_property
    def curvatures(self):
        (ww, wb), (_, bb) = self.hessian
        max_curvature = (ww + bb + compute_sqrt((ww - bb) ** 2 + 4 * wb**2)) / 2
        return max_curvature, (ww * bb - wb**2) / max_curvature

    @property
    def limit(self):
        """The stability limit, rounded below the square root's error so that 1 is exactly 1."""
        return Fraction(Context(60).plus(to_decimal(2 / self.curvatures[0])))

    @property
    def rate_limit_sign(self):
        return get_sign(self.rate - self.limit)

    @cached_property
    def rates(self):
        """Too small, good, oscillating and diverging."""
        quarter = to_decimal(self.limit / 4)
        round_rates = (Decimal(lead).scaleb(quarter.adjusted()) for lead in (1, 2, 5))
        good = max(rate for rate in round_rates if rate <= quarter)
        near = (
            Context(2, direction).divide(*(self.limit * percent / 100).as_integer_ratio())
            for percent, direction in ((95, ROUND_DOWN), (105, ROUND_UP))
        )
        return to_fractions(good / 10, good, *near)

    @property
    def min_curvature_direction(self):
        """The absolute (w, b) components of the Hessian's smaller eigenvalue's eigenvector."""
        (ww, wb), (_, bb) = self.hessian
        min_curvature = self.curvatures[1]
        return max((abs(wb), ww - min_curvature), (bb - min_curvature, abs(wb)), key=sum)

    # The run

    @cached_property
    def update_matrix(self):
        """One update as a matrix on (w, b, 1), so that n updates are its nth power."""
        rows = [
            [(p == q) - self.rate * self.hessian[p][q] for q in (W, B)]
            + [-self.rate * self.compute_gradient(to_fractions(0, 0), p)]
            for p in (W, B)
        ]
        return np.array([list(map(to_decimal, row)) for row in (*rows, (0, 0, 1))])

    def compute_line_after(self, steps):
        with localcontext(HIGH_PRECISION):
            transition = np.linalg.matrix_power(self.update_matrix, int(steps))
            return to_fractions(*(transition @ [*map(to_decimal, self.start), 1])[:2])

    @property
    def length(self):
        return self.lesson.history.length

    @cached_property
    def end(self):
        return self.compute_line_after(self.length)

    @cached_property
    def steps_to_converge(self):
        """Found by bisection. The pages report no count above 10²⁴."""
        low, high = -1, 1
        while high < 10**24 and not self.has_converged(self.compute_line_after(high)):
            high *= 64
        while high - low > 1 + high // 10**4:
            middle = (low + high) // 2
            low, high = (
                (low, middle)
                if self.has_converged(self.compute_line_after(middle))
                else (middle, high)
            )
        return high

    @cached_property
    def first_step_ratio(self):
        """The weight's gradient after one step with a fixed bias, over its initial value."""
        slope = self.compute_gradient(self.start, W)
        return (
            self.compute_gradient(shift_parameter(self.start, W, -self.rate * slope), W) / slope
            if slope
            else None
        )

    # The iteration that is being read

    def get_printed_line(self, number):
        """Return the printed (w, b) at the start of iteration `number`."""
        steps = self.lesson.steps
        return to_fractions(*(steps[number - 2].after if number > 1 else steps[0].before).values())

    @property
    def previous_line(self):
        return self.get_printed_line(self.number - 1)

    @property
    def current_line(self):
        return self.get_printed_line(self.number)

    @property
    def next_line(self):
        return self.get_printed_line(self.number + 1)

    def get_printed(self, key, ago=0):
        return Fraction(self.lesson.steps[self.number - 1 - ago][key].result)

    @property
    def printed_residuals(self):
        return [self.get_printed(f"prediction.{i + 1}") - self.ys[i] for i in range(self.written)]

    @property
    def rounding(self):
        """The relative error that a few rounded lines may accumulate."""
        return Fraction(20, 10**self.lesson.evaluator.digits)
