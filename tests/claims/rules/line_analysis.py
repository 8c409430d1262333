"""Claims in the chapters that score, use and analyse the straight line."""

import re
from fractions import Fraction
from itertools import pairwise

from claims.members import MEMBERS as IS
from claims.members import (
    classify_raw_conditioning,
    compute_held_out_mse,
    get_scored_line,
    has_diverged,
    is_unfinished,
)
from claims.parsing import PrintedNumber, find_directions, find_numbers
from claims.predicates import (
    create_constant_rule,
    is_change,
    is_general,
    is_limit,
    is_line,
    is_loss,
    is_needed_steps,
    is_prediction,
)
from claims.tables import (
    is_books_table,
    is_distance_table,
    is_glossary_table,
    is_prediction_table,
    is_rate_table,
    is_scaling_table,
)
from claims.truth import B, W, compute_mean, compute_sqrt, sum_squared_deviations

from generator.pages.line.fit import HeldOutError, ScoredLine
from generator.pages.line.learning_rate import RateComparison
from generator.pages.line.scaling import SlowParameter


def is_rmse(t, printed, squares):
    """The line that is scored is rounded, by far less than y varies."""
    tolerance = (compute_sqrt(sum_squared_deviations(t.ys) / t.n) or max(map(abs, t.ys))) / 10**4
    return printed.is_rounding_of(compute_sqrt(squares / t.n), tolerance + printed / 5000)


def is_training_rmse(t, printed):
    return is_rmse(t, printed, t.compute_sse(get_scored_line(t)))


def is_mean(printed, values):
    return (
        abs(printed - compute_mean(values)) <= compute_sqrt(sum_squared_deviations(values)) / 10**4
    )


def is_sum(t, printed, terms):
    """A sum of terms that were each rounded to five figures or more."""
    return abs(printed - sum(terms)) <= sum(map(abs, terms)) * max(t.rounding, Fraction(1, 10**4))


def list_cross_products(first, second):
    return [
        (a - compute_mean(first)) * (b - compute_mean(second))
        for a, b in zip(first, second, strict=True)
    ]


def is_multiplier(t, trial_index, printed):
    return printed.is_rounding_of(1 - t.rates[trial_index] * t.curvatures[0])


def is_trial_change(t, trial_index, values, rise):
    end = t.with_rate(t.rates[trial_index]).compute_line_after(19)
    return is_change(
        values,
        rise,
        lambda old, new: (
            is_loss(t, old, t.start) and (is_loss(t, new, end) or t.compute_loss(t.start) > 10**290)
        ),
    )


def are_trial_changes(t, *values, text):
    """The good rate and then the diverging one, each in a sentence of its own."""
    sentences = re.split(r"(?<=\S\.) ", text)
    return all(
        is_trial_change(t, index, find_numbers(sentence), find_directions(sentence, "rise"))
        for index, sentence in zip((1, 3), sentences, strict=True)
    )


def is_oscillating(t, parameter):
    lines = map(t.with_rate(t.rates[2]).compute_line_after, range(4))
    moves = [after[parameter] - line[parameter] for line, after in pairwise(lines)]
    return all(one * other < 0 for one, other in pairwise(moves))


def is_raw_path(t, rate, steps, *intercepts, text):
    is_short = steps < t.raw.steps_to_converge
    expected = (t.raw.compute_line_after(steps)[B], t.raw.best[B]) * is_short
    is_valley = "round" not in text
    return (
        rate == t.raw.rate
        and is_valley == classify_raw_conditioning(t)[0]
        and all(
            printed.is_rounding_of(value)
            for printed, value in zip(intercepts, expected, strict=True)
        )
    )


RULES = {
    "fit.scores-unfinished": IS[ScoredLine.UNFINISHED],
    "fit.scores-reached": IS[ScoredLine.REACHED],
    "fit.scores-instead.diverges": IS[ScoredLine.FALLBACK],
    "fit.scores-best": IS[ScoredLine.BEST],
    "fit.headline": lambda t, rmse, *shares: (
        is_training_rmse(t, rmse)
        and len(shares) == bool(sum_squared_deviations(t.ys))
        and all(
            abs(share - t.compute_r_squared(get_scored_line(t)))
            < Fraction(2, 10**4) * max(1, -share)
            for share in shares
        )
    ),
    "fit.mean": lambda t, y: is_mean(y, t.ys),
    "fit.against-mean": lambda t, flat, ours: (
        is_rmse(t, flat, sum_squared_deviations(t.ys)) and is_training_rmse(t, ours)
    ),
    "fit.r-squared-range": lambda t, perfect, flat: (
        (perfect, flat) == (1, t.compute_r_squared((0, compute_mean(t.ys))))
    ),
    "fit.percent": lambda t, percent: (
        abs(percent - 100 * t.compute_r_squared(get_scored_line(t))) < 0.51
        and t.compute_r_squared(get_scored_line(t)) > 0
    ),
    "fit.no-gain": lambda t: abs(t.compute_r_squared(get_scored_line(t))) < 1e-4,
    "fit.negative.worse": lambda t: (
        t.compute_sse(get_scored_line(t)) > sum_squared_deviations(t.ys)
    ),
    "fit.equal-y": lambda t: not sum_squared_deviations(t.ys),
    "fit.correlation.falling.rising": lambda t, low, high, xx, xy: (
        (low, high) == (-1, 1)
        and is_sum(t, xx, list_cross_products(t.xs, t.xs))
        and is_sum(t, xy, list_cross_products(t.xs, t.ys))
    ),
    "fit.scores-optimum": lambda t: get_scored_line(t) == t.best,
    "fit.residuals-alt": lambda t, count: count == t.plotted_count,
    "fit.test-set": lambda t, n, held_out, squares: (
        (n, held_out) == (t.n, len(t.held_out))
        and is_rmse(
            t,
            PrintedNumber(f"{float(compute_sqrt(squares / held_out)):.12g}"),
            compute_held_out_mse(t) * t.n,
        )
    ),
    "fit.test-more": lambda t, rmse: IS[HeldOutError.LARGER](t) and is_training_rmse(t, rmse),
    "fit.test-less": lambda t, rmse: IS[HeldOutError.SMALLER](t) and is_training_rmse(t, rmse),
    "fit.test-alike": lambda t, rmse: IS[HeldOutError.ALIKE](t) and is_training_rmse(t, rmse),
    "prediction.epochs": lambda t, epochs: epochs == t.length,
    "prediction.up": lambda t, run, change: (
        change > 0 and is_prediction(t, (t.final_line[W], 0), run, change)
    ),
    "prediction.up.down": lambda t, run, change: (
        change > 0 and is_prediction(t, (t.final_line[W], 0), -run, change)
    ),
    "prediction.flat": lambda t: not t.final_line[W],
    "prediction.input": lambda t, index, x: (x,) == t.lesson.prediction_inputs[int(index)],
    "prediction.alt": lambda t, y, x: is_prediction(t, t.final_line, x, y),
    "prediction.caption": lambda t, x, y: is_prediction(t, t.final_line, x, y),
    "prediction.below-zero": lambda t, x: t.final_line[W] * x + t.final_line[B] < 0 <= min(t.ys),
    "prediction.not-best": lambda t, w, b: (
        (is_unfinished(t) or has_diverged(t)) and is_line(t.convert_to_raw(t.best), w, b)
    ),
    "table.predictions": is_prediction_table,
    "prediction.leftover-slope": lambda t: (
        not t.best[W] and t.final_line[W] and sum_squared_deviations(t.xs)
    ),
    "prediction.extrapolates": lambda t, low, high, x: (
        (low, high) == (min(t.xs), max(t.xs)) and not low <= x <= high
    ),
    "prediction.scatter": lambda t: t.least_squares,
    "standardized-parameters": lambda t, *values: t.is_trained_on_z(values),
    "least-squares.totals": lambda t, x_total, y_total: (
        is_sum(t, x_total, t.xs) and is_sum(t, y_total, t.ys)
    ),
    "table.distances": is_distance_table,
    "least-squares.other-rows": lambda t, *counts: counts == (t.n - t.written,) * (t.written < t.n),
    "least-squares.solvable": lambda t: sum_squared_deviations(t.xs),
    "least-squares.unsolvable": lambda t, *, text: (
        not sum_squared_deviations(t.xs) and ("one row" in text) == (t.n == 1)
    ),
    "least-squares.sample-sd": create_constant_rule(-1),
    "least-squares.descent-line": lambda t, w, b: (
        not sum_squared_deviations(t.xs) and is_line(t.convert_to_raw(t.end), w, b)
    ),
    "rate.limit": is_limit,
    "rate.large.stable-below": is_limit,
    "rate.below": lambda t, rate: rate == t.rate and t.rate_limit_sign < 0,
    "rate.on-limit": lambda t, rate: rate == t.rate and t.rate_limit_sign == 0,
    "rate.above": lambda t, rate: rate == t.rate and t.rate_limit_sign > 0,
    "rate.instability-hidden": lambda t: (
        t.compute_loss(t.with_rate(t.rates[3]).compute_line_after(19))
        <= t.compute_loss(t.start) * Fraction("1.001") + 1e-99
    ),
    "rate.trials-alt": lambda t, *rates: rates == t.rates,
    "rate.trial-changes": are_trial_changes,
    "table.rates": is_rate_table,
    "rate.small": lambda t, factor: is_multiplier(t, 0, factor) and 0.9 < factor < 1,
    "rate.good": lambda t, factor: is_multiplier(t, 1, factor) and 0 < factor < 0.9,
    "rate.oscillating": lambda t, factor: is_multiplier(t, 2, factor) and -1 < factor < 0,
    "rate.overtakes": IS[RateComparison.OVERTAKES],
    "rate.sooner": IS[RateComparison.SOONER],
    "rate.larger-diverges": lambda t: t.rates[2] * Fraction(6, 5) > t.limit,
    "rate.up.steeper.longer": lambda t, factor: is_multiplier(t, 3, factor) and factor < -1,
    "rate.oscillation-alt": lambda t, start, *, weight: start == t.start[W if weight == [1] else B],
    "rate.oscillation": lambda t, *, weight, large: (
        t.rates[2] < t.limit and (not large or is_oscillating(t, W if weight == [1] else B))
    ),
    "rate.multiplier.above": create_constant_rule(1, -1),
    "rate.curvature": lambda t, curvature: abs(curvature / t.curvatures[0] - 1) < 1e-4,
    "rate.rounded-down.below": is_limit,
    "rate.hessian-sums": lambda t, total, squares: (
        is_sum(t, squares, [x * x for x in t.inputs]) and is_sum(t, total, t.inputs)
    ),
    "rate.larger-eigenvalue": is_general,
    "rate.large-inputs.small-limit": is_general,
    "scaling.unfinished": lambda t, steps, ours, best: (
        is_unfinished(t)
        and steps == t.length
        and ours.is_rounding_of(t.final_line[B])
        and best.is_rounding_of(t.convert_to_raw(t.best)[B])
    ),
    "scaling.large.more": is_general,
    "scaling.small.steep": is_general,
    "scaling.valley": lambda t, ratio: (
        classify_raw_conditioning(t)[0] and ratio.is_rounding_of(Fraction(*t.raw.curvatures))
    ),
    "scaling.bias.weight.bias-lags": IS[SlowParameter.BIAS],
    "scaling.small.weight-lags": IS[SlowParameter.WEIGHT],
    "scaling.round": lambda t, ratio: (
        IS[SlowParameter.NEITHER](t) and ratio.is_rounding_of(Fraction(*t.raw.curvatures))
    ),
    "scaling.raw-path-alt": lambda t, steps, *lines: (
        is_line(t.raw.compute_line_after(steps), *lines[:2]) and is_line(t.raw.best, *lines[2:])
    ),
    "scaling.raw-path": is_raw_path,
    "scaling.subtract": create_constant_rule(0, 1),
    "scaling.sums": lambda t, total, squares: (
        is_sum(t, total, t.xs) and is_sum(t, squares, list_cross_products(t.xs, t.xs))
    ),
    "scaling.standardized-path-alt": lambda t, steps: t.standardized.has_converged(
        t.standardized.compute_line_after(steps)
    ),
    "scaling.circles.downhill": lambda t, rate: (
        rate == t.standardized.rate and Fraction(*t.standardized.curvatures) < 1.001
    ),
    "scaling.fair-rates": lambda t: t.raw.limit / 10 < t.raw.rate <= t.raw.limit / 4,
    "table.scaling": is_scaling_table,
    "scaling.saves-steps": lambda t, raw, z: (
        raw > z and is_needed_steps(t.raw, raw) and is_needed_steps(t.standardized, z)
    ),
    "scaling.saves-none": lambda t: t.raw.steps_to_converge <= t.standardized.steps_to_converge,
    "scaling.converted": lambda t, w, b, *best: (
        is_line(t.raw.best, *best)
        and t.raw.compute_loss((w, b))
        <= t.raw.compute_loss(t.raw.best)
        + max(sum_squared_deviations(t.ys), t.raw.compute_sse((0, 0)) * t.rounding) * t.factor / 100
    ),
    "table.formulas": lambda t, heading, *rows: all(
        set(find_numbers(formula)) <= {1, 2, -1, -2} for _, formula in rows
    ),
    "table.glossary": is_glossary_table,
    "table.books": is_books_table,
}
