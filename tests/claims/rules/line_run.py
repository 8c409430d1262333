"""Claims about the straight line's worked iterations and its training run."""

from dataclasses import replace

from claims.members import MEMBERS as IS
from claims.members import has_diverged, is_unfinished
from claims.predicates import (
    is_change,
    is_limit,
    is_line,
    is_loss,
    is_needed_steps,
    is_within_rounding,
    is_worst_row,
)
from claims.tables import is_epoch_table, is_line_table
from claims.truth import B, W, compute_mean, get_sign, sum_squared_deviations

from generator.pages.line.iteration import GradientChange, LossChange, StepResult
from generator.pages.line.outcome import Divergence, Verdict
from generator.pages.line.residuals import Side

PARAMETERS = {"weight": (W, "grad.w"), "bias": (B, "grad.b")}


def has_gradient_sign(expected):
    """Return the rule that the printed gradient and the true one both have this sign."""

    def check_sign(t, noun):
        parameter, key = PARAMETERS[noun]
        return (
            get_sign(t.get_printed(key))
            == get_sign(t.compute_gradient(t.current_line, parameter))
            == expected
        )

    return check_sign


def is_tilting_toward_data(t, offset):
    """Return True if the line was off this way, and the weight's step moves it back."""
    tilt = (t.next_line[W] - t.current_line[W]) * compute_mean(t.inputs)
    return get_sign(sum(t.compute_residuals(t.current_line))) == offset == -get_sign(tilt)


def has_drifted(t):
    for number in range(1, len(t.lesson.steps) + 1):
        step, line = t.for_iteration(number), t.compute_line_after(number - 1)
        printed = *map(step.get_printed, ("loss", "grad.w", "grad.b")), step.next_line
        if printed != (
            t.compute_loss(line),
            t.compute_gradient(line, W),
            t.compute_gradient(line, B),
            t.compute_line_after(number),
        ):
            return True
    return False


def get_curve_change(t):
    """Return the loss at the start of the last epoch, less that at the start."""
    return t.compute_loss(t.compute_line_after(t.length - 1)) - t.compute_loss(t.start)


RULES = {
    "standardized": lambda t: t.is_standardized,
    "iteration.alt": lambda t, *lines: (
        is_line(t.convert_to_raw(t.current_line), *lines[:2])
        and is_line(t.convert_to_raw(t.next_line), *lines[2:])
    ),
    "iteration.subtracting-negative-adds": lambda t: t.get_printed("grad.w") < 0,
    "iteration.weight.bias": lambda t, *values, rise: t.is_printed_move(values, rise),
    "iteration.first-prediction": lambda t, row, *values, rise: (
        (row, values[-1]) == (1, t.ys[0])
        and is_change(
            values[:-1],
            rise,
            lambda old, new: (
                (old, new) == (t.get_printed("prediction.1", 1), t.get_printed("prediction.1"))
            ),
        )
    ),
    "iteration.flat": lambda t: not t.current_line[W],
    "other-rows": lambda t: t.written < t.n,
    "errors.none": IS[Side.NONE],
    "errors.all-low": lambda t, *, positive: (
        IS[Side.ALL_LOW](t) and positive == [t.to_signed_error(-1)]
    ),
    "errors.all-high": lambda t, *, positive: (
        IS[Side.ALL_HIGH](t) and positive == [t.to_signed_error(1)]
    ),
    "errors.high-and-low": lambda t, *counts: (
        IS[Side.MIXED](t)
        and counts
        == tuple(
            sum(get_sign(residual) == direction for residual in t.printed_residuals)
            for direction in (1, -1)
        )
    ),
    "errors.largest": lambda t, size, row: (
        is_worst_row(t, row) and is_within_rounding(t, size, max(map(abs, t.printed_residuals)))
    ),
    "iteration.first-loss": lambda t, loss: (
        IS[LossChange.FIRST](t) and loss == t.get_printed("loss")
    ),
    "iteration.zero-loss": IS[LossChange.PERFECT],
    "iteration.loss-change": lambda t, *values, rise: is_change(
        values, rise, lambda *both: both == (t.get_printed("loss", 1), t.get_printed("loss"))
    ),
    "iteration.improved": IS[LossChange.IMPROVED],
    "iteration.worse.large.below": lambda t, limit: (
        IS[LossChange.OVERSHOT](t) and is_limit(t, limit)
    ),
    "iteration.rounding": lambda t, digits: IS[LossChange.ROUNDING](t) and digits == t.digits,
    "iteration.hidden-slope": lambda t, noun: (
        get_sign(t.get_printed(PARAMETERS[noun][1]))
        != get_sign(t.compute_gradient(t.current_line, PARAMETERS[noun][0]))
    ),
    "iteration.negative.larger.lower": has_gradient_sign(-1),
    "iteration.positive.smaller.lower": has_gradient_sign(1),
    "iteration.zero-slope": has_gradient_sign(0),
    "iteration.passed-minimum": IS[GradientChange.PASSED_MINIMUM],
    "iteration.minimum-moved": IS[GradientChange.MINIMUM_MOVED],
    "iteration.less-steep.shorter": lambda t, slope: (
        IS[GradientChange.SMALLER](t) and slope == t.get_printed("grad.w", 1)
    ),
    "iteration.steeper.longer": lambda t, slope: (
        IS[GradientChange.LARGER](t) and slope == t.get_printed("grad.w", 1)
    ),
    "result.stationary": IS[StepResult.STATIONARY],
    "result.converged": IS[StepResult.CONVERGED],
    "result.better": IS[StepResult.BETTER],
    "result.better.flat": IS[StepResult.TOO_FLAT],
    "result.better.steep": IS[StepResult.TOO_STEEP],
    "result.better.wrong-sign": IS[StepResult.WRONG_SIGN],
    "result.worse": IS[StepResult.WORSE],
    "result.equal": IS[StepResult.NO_BETTER],
    "slope-reversal": lambda t: (t.next_line[W] - t.current_line[W]) * t.best[W] < 0,
    "slope-reversal.low.lift": lambda t: is_tilting_toward_data(t, -1),
    "slope-reversal.high.lower": lambda t: is_tilting_toward_data(t, 1),
    "slope-reversal.ends": lambda t, epoch: (
        t.rate_limit_sign < 0
        and t.length >= epoch > t.number
        and all(
            t.compute_line_after(min(epoch + k, t.length))[W] * t.best[W] > 0 for k in (0, 1, 10**6)
        )
    ),
    "slope-reversal.unfinished": lambda t: t.end[W] * t.best[W] <= 0,
    "verdict.converged-at-start": IS[Verdict.INITIALLY_OPTIMAL],
    "verdict.converged": lambda t, steps: steps == t.length and IS[Verdict.UNIQUE_OPTIMUM](t),
    "verdict.converged-non-unique": lambda t, steps: (
        steps == t.length and IS[Verdict.NON_UNIQUE_OPTIMUM](t)
    ),
    "verdict.converging": lambda t, steps, needed: (
        steps == t.length and is_unfinished(t) and is_needed_steps(t, needed)
    ),
    "verdict.diverges.large": lambda t, rate: rate == t.rate and has_diverged(t),
    "stable-below": is_limit,
    "unbounded.periodic": IS[Divergence.PERIODIC],
    "unbounded.above.higher.steeper": IS[Divergence.INCREASING],
    "unbounded.hidden": IS[Divergence.HIDDEN],
    "advice.rate": lambda t, rate, steps: (
        rate < t.limit and is_needed_steps(t.with_rate(rate), steps)
    ),
    "advice.standardize": lambda t: (
        t.with_rate(t.rates[1]).steps_to_converge
        > 10**6
        > replace(t.standardized, start=t.start).steps_to_converge
    ),
    "advice.epochs": lambda t: is_unfinished(t) and t.steps_to_converge <= 10**6,
    "path.alt": lambda t, *lines: lines[:2] == t.start and is_line(t.end, *lines[2:]),
    "path.unstable": has_diverged,
    "path.unfinished": is_unfinished,
    "path.level-floor": IS[Verdict.NON_UNIQUE_OPTIMUM],
    "path.at-optimum": IS[Verdict.UNIQUE_OPTIMUM],
    "run.lines-alt": lambda t, *values: (
        values
        and all(
            is_loss(t, loss, t.compute_line_after(epoch - 1))
            for epoch, loss in zip(values[::2], values[1::2], strict=True)
        )
    ),
    "run.closes-in": lambda t: get_curve_change(t) < 0,
    "run.further": lambda t: get_curve_change(t) > 0,
    "run.unchanged": lambda t: abs(get_curve_change(t)) <= t.compute_loss(t.start) / 1000,
    "run.loss-alt": lambda t, old, first, new, last: (
        (first, last) == (1, t.length)
        and is_loss(t, old, t.start)
        and is_loss(t, new, t.compute_line_after(last - 1))
    ),
    "run.loss-curve": lambda t, *values, rise: is_change(
        values,
        rise,
        lambda old, new: (
            is_loss(t, old, t.start) and is_loss(t, new, t.compute_line_after(t.length - 1))
        ),
    ),
    "run.log-scale": lambda t: t.charts["loss"].scales[1].log,
    "run.loss-change": lambda t, epochs, *values, rise: (
        epochs == t.length
        and is_change(
            values, rise, lambda old, new: is_loss(t, old, t.start) and is_loss(t, new, t.end)
        )
    ),
    "run.overshoot": lambda t, epoch, w, best: (
        w.is_rounding_of(t.compute_line_after(epoch)[W])
        and best.is_rounding_of(t.best[W])
        and (t.compute_line_after(epoch)[W] - t.best[W]) * (t.best[W] - t.start[W])
        > 0
        > t.rate_limit_sign
    ),
    "run.least-loss": lambda t, least: least > 0 and is_loss(t, least, t.best),
    "table.epochs": is_epoch_table,
    "run.table-is-sampled": lambda t: t.length > 20,
    "run.final-loss": lambda t, loss: is_loss(t, loss, t.end),
    "run.download": lambda t, count=None: (
        (count or t.length) == t.pages["training"].downloads["epochs.csv"].count("\n") - 1
    ),
    "run.drifted": has_drifted,
    "run.overflowed": lambda t, last, planned, limit: (
        last == t.length < planned == t.lesson.history.planned_epochs
        and t.is_overflow_iteration(last + 1, limit)
    ),
    "table.lines": is_line_table,
    "equal-x": lambda t: not sum_squared_deviations(t.xs),
    "code.length": lambda t, count: (
        count / 2 < len(t.pages["code"].cells["descent"].splitlines()) < 2 * count
    ),
    "code.below.above": is_limit,
}
