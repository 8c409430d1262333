"""Claims on the straight line's home page, and in the chapters that explain the method."""

from fractions import Fraction

from claims.members import MEMBERS as IS
from claims.members import compute_max_shares, has_diverged
from claims.parsing import PrintedNumber
from claims.predicates import (
    create_constant_rule,
    is_general,
    is_limit,
    is_line,
    is_loss,
    is_prediction,
    is_within_rounding,
    is_worst_row,
)
from claims.tables import is_sign_table
from claims.truth import B, W, compute_mean, get_sign, sum_squared_deviations

from generator.pages.line.descent import StepBehaviour
from generator.pages.line.pattern import Shape
from generator.pages.line.slope import Slope

RULES = {
    "home.overview-alt": lambda t, n, *lines: (
        n == t.n
        and is_line(t.convert_to_raw(t.start), *lines[:2])
        and is_line(t.convert_to_raw(t.end), *lines[2:])
    ),
    "home.overview": lambda t, steps, *lines: (
        steps == t.length
        and is_line(t.convert_to_raw(t.start), *lines[:2])
        and is_line(t.convert_to_raw(t.end), *lines[2:])
    ),
    "home.map.lower.better": is_general,
    "home.steps-too-large": has_diverged,
    "home.loss.smaller.better": is_general,
    "home.losses": lambda t, *losses: (
        len(losses) == len(t.lesson.steps)
        and all(
            loss.is_rounding_of(t.for_iteration(k).get_printed("loss"))
            for k, loss in enumerate(losses, 1)
        )
    ),
    "home.worth-studying": has_diverged,
    "home.best-line-alt": lambda t, n, w, b: n == t.n and is_line(t.convert_to_raw(t.best), w, b),
    "best-line": lambda t, w, b: is_line(t.convert_to_raw(t.best), w, b),
    "model.row-count": lambda t, *counts: (
        counts == (t.n, *[t.n + len(t.held_out)] * bool(t.held_out))
    ),
    "model.n": lambda t, n, row: (n, row) == (t.n, 1),
    "model.data-alt": lambda t, *ends: ends == (min(t.xs), max(t.xs)),
    "model.plotted-rows": lambda t, plotted, n: plotted == t.plotted_count < n == t.n,
    "model.add": is_general,
    "model.weight-up.bias": create_constant_rule(1, 0),
    "model.tilt-alt": lambda t, b, *ws: t.get_labelled_values("weight") == [*ws] and b == 2,
    "model.slide-alt": lambda t, w, *bs: t.get_labelled_values("bias") == [*bs] and w == 1,
    "model.weight-tilts": is_general,
    "model.bias-slides": is_general,
    "model.standardized": lambda t, centre, size, minus_mean, sd: (
        (-minus_mean, sd) == (t.centre, t.unit)
        and abs(compute_mean(t.inputs) - centre)
        + abs(sum_squared_deviations(t.inputs) / t.n - size)
        < 10.0 ** -min(4, t.digits - 2)
    ),
    "model.start": lambda t, *line: line == t.start,
    "model.start-alt": lambda t, w, b: is_line(t.convert_to_raw(t.start), w, b),
    "model.written-rows": lambda t, *counts: counts == (t.written,) * (t.written < t.n),
    "model.flat-start": lambda t, y: not t.start[W] and is_within_rounding(t, y, t.start[B]),
    "model.question-line": lambda t, w, b, row: (
        row == t.written
        and is_prediction(
            t, (w, b), t.xs[t.written - 1], PrintedNumber(str(t.pages["model"].answer.result))
        )
    ),
    "model.answer.weight.add.bias": is_general,
    "model.actual": lambda t, y: y == t.ys[t.written - 1],
    "model.question-low": create_constant_rule(2),
    "model.answer.bias.raise.weight": create_constant_rule(2),
    "data.one-point": IS[Shape.ONE_POINT],
    "data.one-x": IS[Shape.CONSTANT_X],
    "data.one-y": IS[Shape.CONSTANT_Y],
    "data.exact": lambda t, *, rise: IS[Shape.EXACT](t) and rise[0] == get_sign(t.best[W]),
    "data.two-outcomes": IS[Shape.TWO_OUTCOMES],
    "data.x-outlier": lambda t, x, y: (x, y) in t.points and t.compute_x_share(x) > 0.5,
    "data.y-outlier": lambda t, x, y: (x, y) in t.points and t.compute_error_share(x, y) > 0.5,
    "data.curved": IS[Shape.CURVED],
    "data.weak": IS[Shape.WEAK],
    "data.scattered": lambda t, *, rise: IS[Shape.SCATTERED](t) and rise[0] == get_sign(t.best[W]),
    "residuals.zero": lambda t: not t.least_squares,
    "residuals.no-pattern": lambda t: (
        t.quadratic_share <= 0.5 and max(compute_max_shares(t)) <= 0.7
    ),
    "residuals.few-points": lambda t: t.n < 20,
    "loss.first": lambda t, loss: loss == t.get_printed("loss"),
    "loss.first-row": lambda t, *values: values == (1, t.ys[0], t.get_printed("prediction.1")),
    "residual.positive-small.negative-large": is_general,
    "error.is-residual": lambda t: t.to_signed_error(1) == -1,
    "error.is-opposite": lambda t: t.to_signed_error(1) == 1,
    "error.negative": lambda t, *, high: t.to_signed_error(*high) == -1,
    "loss.squares-alt": lambda t, loss: loss.is_rounding_of(t.get_printed("loss")),
    "loss.squares.small": lambda t: any(t.compute_residuals(t.start)),
    "loss.squares-drawn": lambda t, drawn, n: drawn == t.charts["squares"].square_count < n == t.n,
    "loss.squares-too-small": lambda t: (
        max(map(abs, t.compute_residuals(t.start)[: t.written]))
        <= max(*map(abs, t.ys), *map(abs, t.compute_residuals(t.start))) / 10
    ),
    "loss.high-and-low-cancel": lambda t, a, b, *squares: a == b and squares == (a * a, b * b),
    "loss.large.small.large": lambda t, a, a_squared, b, b_squared: (
        (a_squared, b_squared) == (a * a, b * b)
    ),
    "loss.worst-row": is_worst_row,
    "finite-difference.at": lambda t, direction, w: (
        w == t.get_nudged_line(direction)[W]
        and get_sign(w - t.start[W]) == {"up": 1, "down": -1}[direction]
    ),
    "gradient.says": lambda t, key, slope, *, rise: (
        slope == t.get_printed(f"grad.{key}") and sum(rise) == -get_sign(slope)
    ),
    "gradient.held": lambda t, b: b == t.start[B],
    "gradient.held-alt": lambda t, w: w == t.start[W],
    "gradient.slope-alt": lambda t, w, slope: (
        w == t.start[W] and slope.is_rounding_of(t.get_printed("grad.w"))
    ),
    "slope.hidden": IS[Slope.HIDDEN],
    "slope.downhill-right": lambda t, slope: (
        IS[Slope.NEGATIVE](t) and slope.is_rounding_of(t.get_printed("grad.w"))
    ),
    "slope.downhill-left": lambda t, slope: (
        IS[Slope.POSITIVE](t) and slope.is_rounding_of(t.get_printed("grad.w"))
    ),
    "slope.zero": IS[Slope.ZERO],
    "gradient.misleads": lambda t: t.compute_gradient((Fraction(0), t.start[B]), W) * t.best[W] > 0,
    "finite-difference.up.down": lambda t, size: (
        size == t.get_nudged_line("up")[W] - t.start[W] == t.start[W] - t.get_nudged_line("down")[W]
    ),
    "chain.raise-weight": create_constant_rule(1),
    "chain.error": lambda t, *, along: along == [t.to_signed_error(1)],
    "chain.factor-outside": lambda t, *twos, text: (
        twos == (2,) * (1 + ("half" in t.loss_kind))
        and ("minus" in text) == (t.to_signed_error(1) < 0)
    ),
    "chain.lever": create_constant_rule(0),
    "finite-difference.agrees": lambda t: t.nudged_slope == t.get_printed("grad.w"),
    "finite-difference.differs": lambda t, slope: (
        slope == t.nudged_slope != t.get_printed("grad.w")
    ),
    "chain.raise-bias": create_constant_rule(1, 1),
    "factor.mse": lambda t, top, two: top / t.n == 2 * t.factor and two == 2,
    "factor.other-books": create_constant_rule(2),
    "factor.half-mse": lambda t, two, top, bottom, twos, left: (
        two == twos == 2 and top / (bottom * t.n) == t.factor == left / t.n / 2
    ),
    "factor.mse-and-sse": create_constant_rule(2, 2),
    "factor.half-sse": lambda t, two, top, bottom: two == 2 and top / bottom == t.factor,
    "factor.mse-and-half-mse": create_constant_rule(2, 1),
    "factor.sse": lambda t, factor: factor == 2 * t.factor,
    "gradient.uphill.down.subtract": is_general,
    "table.gradient-signs": is_sign_table,
    "gradient.error-sum": lambda t, total: total == t.get_printed("sum.error"),
    "slice.stationary": IS[StepBehaviour.STATIONARY],
    "slice.monotonic.shorter": IS[StepBehaviour.MONOTONIC],
    "slice.one-step": IS[StepBehaviour.ONE_STEP],
    "slice.oscillating-steps": IS[StepBehaviour.OSCILLATING],
    "slice.periodic": IS[StepBehaviour.PERIODIC],
    "slice.diverging.large.higher": IS[StepBehaviour.DIVERGING],
    "descent.downhill": is_general,
    "descent.rate": lambda t, rate: rate == t.rate,
    "descent.first-step-alt": lambda t, old, new: (old, new) == (t.current_line[W], t.next_line[W]),
    "descent.small.large": is_general,
    "descent.subtract": is_general,
    "descent.suppose-high": is_general,
    "descent.error-negative.gradient-positive": lambda t: t.to_signed_error(1) == -1,
    "descent.error-positive": lambda t: t.to_signed_error(1) == 1,
    "descent.lowers.low.up": is_general,
    "descent.surface-alt": lambda t, top, bottom: (
        is_loss(t, top, t.start) and is_loss(t, bottom, t.best)
    ),
    "least-loss": lambda t, least: is_loss(t, least, t.best),
    "descent.convergence-test": lambda t, *, text: (
        ("deviation" in text) == bool(sum_squared_deviations(t.ys))
    ),
    "descent.question-rate": lambda t, slope, rate: (
        (slope, rate) == (t.get_printed("grad.b"), t.rate / 2)
    ),
    "descent.answer.subtract": lambda t, b: b == t.start[B],
    "descent.load": lambda t, *, text: ("z" in text.split()[-1]) == t.is_standardized,
    "descent.stage-formulas": lambda t, *numbers: set(numbers) <= {1, 2, -1, -2},
    "live.drawn-errors": lambda t, drawn, n: drawn == t.written < n == t.n,
    "live.target-below": lambda t, target: (
        t.compute_loss(t.best) < target < t.compute_loss(t.start)
    ),
    "live.target-beaten": lambda t, target, least: (
        least < target < t.compute_loss(t.start) and is_loss(t, least, t.best)
    ),
    "live.starts-at-optimum": lambda t: t.compute_loss(t.start) == t.compute_loss(t.best),
    "live.negative.downhill.right": is_general,
    "live.positive.downhill.left": is_general,
    "live.held-step": lambda t, position, number, *terms: (
        number == int(position) and (number > 1 or terms[-1] == t.next_line[W])
    ),
    "live.rate-caption": is_limit,
    "live.rate-epoch": create_constant_rule(20),
}
