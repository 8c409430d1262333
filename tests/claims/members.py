"""The condition for each member of each Claim enum, on a Truth `t`."""

from claims.truth import B, W, compute_mean, get_sign, sum_squared_deviations

from generator.pages.line.descent import StepBehaviour
from generator.pages.line.fit import HeldOutError, ScoredLine
from generator.pages.line.iteration import GradientChange, LossChange, StepResult
from generator.pages.line.learning_rate import RateComparison
from generator.pages.line.outcome import Divergence, Verdict
from generator.pages.line.pattern import Shape
from generator.pages.line.residuals import Side
from generator.pages.line.scaling import SlowParameter
from generator.pages.line.slope import Slope

HALF = 0.5


def compute_max_shares(t):
    return max(map(t.compute_x_share, t.xs)), max(
        map(t.compute_error_share, t.xs, t.ys, strict=True)
    )


def is_scattered(t):
    return t.least_squares and len(set(t.xs)) > 1 and (t.n < 4 or len(set(t.ys)) > 2)


def compute_improvement_sign(t):
    return get_sign(t.compute_loss(t.current_line) - t.compute_loss(t.next_line))


def has_gradient_flipped(t):
    return t.compute_gradient(t.previous_line, W) * t.compute_gradient(t.current_line, W) < 0


def has_overshot(t):
    """Return True if the last weight update alone would have flipped its gradient's sign."""
    return (
        t.compute_gradient(t.previous_line, W)
        * t.compute_gradient((t.current_line[W], t.previous_line[B]), W)
        < 0
    )


def compute_steepness_change(t):
    """Return the sign of the change in |gradient|, or 0 if the printed gradients disagree."""
    exact_sign = get_sign(
        abs(t.compute_gradient(t.current_line, W)) - abs(t.compute_gradient(t.previous_line, W))
    )
    return (
        exact_sign
        if exact_sign == get_sign(abs(t.get_printed("grad.w")) - abs(t.get_printed("grad.w", 1)))
        else 0
    )


def get_scored_line(t):
    return t.end if t.lesson.settings.teaches_descent and is_unfinished(t) else t.best


def compute_held_out_mse(t):
    """Return the mean squared error on the held-out rows."""
    w, b = t.convert_to_raw(get_scored_line(t))
    return compute_mean([(w * x + b - y) ** 2 for x, y in t.held_out])


def compute_held_out_ratio(t):
    training_mse = t.compute_sse(get_scored_line(t)) / t.n
    return (
        compute_held_out_mse(t) / training_mse
        if training_mse
        else 1 + bool(compute_held_out_mse(t))
    )


def is_unfinished(t):
    return t.rate_limit_sign < 0 and not t.has_converged(t.end)


def has_diverged(t):
    return t.rate_limit_sign >= 0 and not t.has_converged(t.end)


def compare_rates(t):
    """Compare the oscillating and good rates by steps to converge and by loss at epoch 20."""
    good, oscillating = (t.with_rate(rate) for rate in t.rates[1:3])
    early_losses = [t.compute_loss(run.compute_line_after(19)) for run in (oscillating, good)]
    return get_sign(
        min(oscillating.steps_to_converge, 10**24) - min(good.steps_to_converge, 10**24)
    ), get_sign(early_losses[0] - early_losses[1])


def classify_raw_conditioning(t):
    """Return whether the raw loss is ill-conditioned, and which parameter converges slower."""
    max_curvature, min_curvature = t.raw.curvatures
    return max_curvature > 4 * min_curvature, get_sign(
        t.raw.min_curvature_direction[B] - t.raw.min_curvature_direction[W]
    )


MEMBERS = {
    Shape.ONE_POINT: lambda t: t.n == 1,
    Shape.CONSTANT_X: lambda t: t.n > 1 and len(set(t.xs)) == 1,
    Shape.CONSTANT_Y: lambda t: len(set(t.ys)) == 1,
    Shape.EXACT: lambda t: t.best[W] and (not t.least_squares),
    Shape.TWO_OUTCOMES: lambda t: len(set(t.ys)) == 2 and t.least_squares,
    Shape.X_OUTLIER: lambda t: compute_max_shares(t)[0] > HALF,
    Shape.Y_OUTLIER: lambda t: compute_max_shares(t)[1] > HALF,
    Shape.CURVED: lambda t: t.quadratic_share > 0.25,
    Shape.WEAK: lambda t: is_scattered(t) and t.compute_r_squared(t.best) < 0.1,
    Shape.SCATTERED: lambda t: (
        is_scattered(t)
        and t.compute_r_squared(t.best) >= 0.1
        and (t.n < 5 or t.quadratic_share < 0.9)
    ),
    StepBehaviour.STATIONARY: lambda t: t.first_step_ratio is None,
    StepBehaviour.MONOTONIC: lambda t: 0 < t.first_step_ratio < 1,
    StepBehaviour.ONE_STEP: lambda t: t.first_step_ratio == 0,
    StepBehaviour.OSCILLATING: lambda t: -1 < t.first_step_ratio < 0,
    StepBehaviour.PERIODIC: lambda t: t.first_step_ratio == -1,
    StepBehaviour.DIVERGING: lambda t: t.first_step_ratio < -1,
    Side.NONE: lambda t: not any(t.printed_residuals),
    Side.ALL_LOW: lambda t: max(t.printed_residuals) < 0,
    Side.ALL_HIGH: lambda t: min(t.printed_residuals) > 0,
    Side.MIXED: lambda t: (
        any(t.printed_residuals) and min(t.printed_residuals) <= 0 <= max(t.printed_residuals)
    ),
    LossChange.FIRST: lambda t: t.number == 1 and t.get_printed("loss"),
    LossChange.PERFECT: lambda t: not t.get_printed("loss"),
    LossChange.IMPROVED: lambda t: t.compute_loss(t.current_line) < t.compute_loss(t.previous_line),
    LossChange.OVERSHOT: lambda t: (
        t.compute_loss(t.current_line) > t.compute_loss(t.previous_line) and t.rate_limit_sign >= 0
    ),
    LossChange.ROUNDING: lambda t: (
        t.rate_limit_sign < 0 and t.get_printed("loss") > t.get_printed("loss", 1)
    ),
    LossChange.NONE: lambda t: (
        t.get_printed("loss") == t.get_printed("loss", 1)
        or get_sign(t.get_printed("loss") - t.get_printed("loss", 1))
        != get_sign(t.compute_loss(t.current_line) - t.compute_loss(t.previous_line))
    ),
    Slope.NEGATIVE: lambda t: t.compute_gradient(t.current_line, W) < 0,
    Slope.POSITIVE: lambda t: t.compute_gradient(t.current_line, W) > 0,
    Slope.ZERO: lambda t: t.compute_gradient(t.current_line, W) == 0,
    Slope.HIDDEN: lambda t: (
        get_sign(t.compute_gradient(t.current_line, W)) != get_sign(t.get_printed("grad.w"))
    ),
    GradientChange.PASSED_MINIMUM: lambda t: has_gradient_flipped(t) and has_overshot(t),
    GradientChange.MINIMUM_MOVED: lambda t: (
        has_gradient_flipped(t)
        and (not has_overshot(t))
        and (t.current_line[B] != t.previous_line[B])
    ),
    GradientChange.SMALLER: lambda t: compute_steepness_change(t) < 0,
    GradientChange.LARGER: lambda t: compute_steepness_change(t) > 0,
    GradientChange.NONE: lambda t: (
        t.number == 1
        or not (compute_steepness_change(t) and t.compute_gradient(t.current_line, W))
        or get_sign(t.compute_gradient(t.current_line, W)) != get_sign(t.get_printed("grad.w"))
        or (
            get_sign(t.compute_gradient(t.previous_line, W)) != get_sign(t.get_printed("grad.w", 1))
        )
    ),
    StepResult.STATIONARY: lambda t: t.next_line == t.current_line,
    StepResult.CONVERGED: lambda t: t.has_converged(t.next_line),
    StepResult.BETTER: lambda t: (
        compute_improvement_sign(t) > 0
        and (not t.best[W] or abs(t.next_line[W] / t.best[W] - 1) < 0.1)
    ),
    StepResult.TOO_FLAT: lambda t: (
        compute_improvement_sign(t) > 0 and 0 <= t.next_line[W] / t.best[W] < 1
    ),
    StepResult.TOO_STEEP: lambda t: (
        compute_improvement_sign(t) > 0 and t.next_line[W] / t.best[W] > 1
    ),
    StepResult.WRONG_SIGN: lambda t: (
        compute_improvement_sign(t) > 0 and t.next_line[W] * t.best[W] < 0
    ),
    StepResult.NO_BETTER: lambda t: (
        t.next_line != t.current_line and (not compute_improvement_sign(t))
    ),
    StepResult.WORSE: lambda t: compute_improvement_sign(t) < 0,
    Verdict.INITIALLY_OPTIMAL: lambda t: t.has_converged(t.start) and t.has_converged(t.end),
    Verdict.UNIQUE_OPTIMUM: lambda t: (
        t.has_converged(t.end) and sum_squared_deviations(t.xs) and (not t.has_converged(t.start))
    ),
    Verdict.NON_UNIQUE_OPTIMUM: lambda t: (
        t.has_converged(t.end) and (not sum_squared_deviations(t.xs))
    ),
    Verdict.CONVERGING: is_unfinished,
    Verdict.DIVERGED: has_diverged,
    Divergence.PERIODIC: lambda t: t.rate_limit_sign == 0,
    Divergence.INCREASING: lambda t: (
        t.rate_limit_sign > 0 and t.compute_loss(t.end) > t.compute_loss(t.start)
    ),
    Divergence.HIDDEN: lambda t: (
        t.rate_limit_sign > 0 and t.compute_loss(t.end) / t.compute_loss(t.start) < 1.001
    ),
    ScoredLine.BEST: lambda t: not t.lesson.settings.teaches_descent,
    ScoredLine.REACHED: lambda t: t.has_converged(t.end),
    ScoredLine.UNFINISHED: is_unfinished,
    ScoredLine.FALLBACK: has_diverged,
    HeldOutError.SMALLER: lambda t: compute_held_out_ratio(t) < 0.8,
    HeldOutError.ALIKE: lambda t: 0.7 < compute_held_out_ratio(t) < 1.4,
    HeldOutError.LARGER: lambda t: compute_held_out_ratio(t) > 1.25,
    RateComparison.NO_SOONER: lambda t: compare_rates(t)[0] >= 0,
    RateComparison.SOONER: lambda t: compare_rates(t)[0] < 0 and compare_rates(t)[1] <= 0,
    RateComparison.OVERTAKES: lambda t: compare_rates(t) == (-1, 1),
    SlowParameter.NEITHER: lambda t: not classify_raw_conditioning(t)[0],
    SlowParameter.BIAS: lambda t: classify_raw_conditioning(t) == (True, 1),
    SlowParameter.WEIGHT: lambda t: classify_raw_conditioning(t) in ((True, -1), (True, 0)),
}
