"""Claims in the chapters on batches and optimizers."""

import math
from itertools import pairwise

from claims.predicates import create_constant_rule, has_option_terms, is_general, is_within_rounding
from claims.rules.topic_shared import is_loss_change
from claims.topic_tables import (
    EPSILON,
    is_batch_gradient_table,
    is_batch_size_table,
    is_first_move_table,
)
from claims.truth import get_sign


def is_full_gradient_summary(t, step_count, *, text):
    is_mean = "sse" not in t.problem.loss_kind
    is_weighted = is_mean and t.n % t.batch_size > 0
    return (step_count, "mean" in text, "size" in text) == (len(t.batches), is_mean, is_weighted)


def are_compared_sizes(t, *values, text):
    *sizes, epochs = values
    assert ("contours" in text) == (t.has_contour_map)
    return sizes[0] == 1 and t.batch_size in sizes and epochs == max(1, 36 // t.n)


def is_run_ending(t, epochs, loss):
    epoch_count = math.ceil(t.length / len(t.batches))
    return epochs == min(3, epoch_count) and t.is_loss_after(loss, t.length)


def compute_plain_descent_loss(t):
    return t.rival.compute_loss(t.rival.count_updates(t.race_length))


def is_comparison_result(t, count, optimizer_loss, plain_loss):
    return (
        count == t.race_length == t.rival.count_updates(t.race_length)
        and t.is_loss_after(optimizer_loss, t.race_length)
        and t.is_loss(plain_loss, compute_plain_descent_loss(t))
    )


def is_loss_non_increasing(t, update_count):
    """A loss is printed to four figures or more."""
    losses = map(t.run.compute_loss, range(update_count + 1))
    return all(new <= old * 1.001 + 1e-20 for old, new in pairwise(losses))


RULES = {
    "batches.size": lambda t, size: size == t.batch_size,
    "batches.count": lambda t, n, count, *remainder: (
        (n, count) == (t.n, len(t.batches))
        and remainder == (n % t.batch_size,) * bool(n % t.batch_size)
    ),
    "batches.gradients.downhill": lambda t, *, text: ("first few" in text) == (len(t.batches) > 12),
    "table.batch-gradients": is_batch_gradient_table,
    "batches.full-gradient": is_full_gradient_summary,
    "batches.sizes-alt": are_compared_sizes,
    "batches.epochs-shown.smaller.more.less": lambda t, epochs: epochs == max(1, 36 // t.n),
    "batches.initial-loss": lambda t, loss: t.is_loss_after(loss, 0),
    "table.batch-sizes": is_batch_size_table,
    "batches.agree": lambda t: t.has_optimum and not t.batches_disagree,
    "batches.disagree": lambda t: t.batches_disagree,
    "batches.last-epochs-alt": is_run_ending,
    "batches.last-epochs": lambda t, epochs, loss, *least: (
        is_run_ending(t, epochs, loss)
        and [t.is_loss(one, t.problem.min_loss) for one in least] == [True] * t.has_optimum
    ),
    "batches.smaller.large.lower": is_general,
    "batches.question": create_constant_rule(10),
    "batches.answer": lambda t, total, count: total == 10 * count and count == len(t.batches),
    "batches.higher-loss.large": is_general,
    "momentum.valley.steep.small.better": is_general,
    "momentum.add.against": is_general,
    "momentum.faster": is_general,
    "momentum.beta": lambda t, beta: beta == t.beta,
    "momentum.second-step": lambda t: len(t.lesson.steps) > 1,
    "momentum.example": lambda t, *values: (
        values[-1] == t.for_iteration(2).get_printed("new." + t.parameter_keys[0])
    ),
    "momentum.other-forms": create_constant_rule(1),
    "momentum.series": create_constant_rule(1),
    "momentum.gain": lambda t, *values: values[-1].is_rounding_of(1 / (1 - t.beta)),
    "momentum.steps-grow": is_general,
    "momentum.rises.large.dies-down": is_general,
    "momentum.question": lambda t, number, velocity, gradient: (
        velocity == (step := t.for_iteration(number)).state["velocity." + t.parameter_keys[-1]]
        and step.is_step_value("grad." + t.parameter_keys[-1], gradient)
    ),
    "momentum.answer.add": is_general,
    "momentum.answer": lambda t, *values: (
        values[-1]
        == t.for_iteration(min(2, len(t.lesson.steps))).get_printed(
            "new.velocity." + t.parameter_keys[-1]
        )
    ),
    "momentum.zero": create_constant_rule(0),
    "adam.betas": lambda t, *betas: betas == t.step_settings[1:3],
    "adam.averages-too-small": create_constant_rule(1),
    "adam.correction-fades": create_constant_rule(1),
    "adaptive.epsilon": lambda t, epsilon: epsilon == EPSILON,
    "adam.first-averages": create_constant_rule(1, 1),
    "adam.first-step": lambda t, *values: values == (1, -1, t.rate),
    "table.first-moves": is_first_move_table,
    "adaptive.tiny-gradient.less": lambda t: any(
        abs(t.get_printed(f"grad.{key}")) < 100 * EPSILON for key in t.parameter_keys
    ),
    "adam.small-loss.not-quicker": is_general,
    "adaptive.question": lambda t, number, gradient: (
        number == 1 and t.is_step_value("grad." + t.parameter_keys[-1], gradient)
    ),
    "adam.answer": lambda t, *values: (
        t.get_printed("new.first." + t.parameter_keys[-1]) in values
        and is_within_rounding(t, values[-1], t.get_printed("grad." + t.parameter_keys[-1]))
    ),
    "adaptive.scaled-loss": create_constant_rule(100),
    "adaptive.scaled-gradients.large": create_constant_rule(100, 100),
    "rmsprop.beta": lambda t, beta: beta == t.beta,
    "rmsprop.first-average": create_constant_rule(1),
    "rmsprop.first-step": lambda t, *values: values == (1, t.rate),
    "rmsprop.answer": lambda t, *values: values[-1].is_rounding_of(
        (1 - t.beta) * t.get_printed("grad." + t.parameter_keys[-1]) ** 2
    ),
    "comparison.baseline": lambda t, *rate, text: (
        rate == (t.rival_rate,) * (t.rival_rate != t.rate) and has_option_terms(t, text, "batches")
    ),
    "comparison.length": lambda t, count: count == t.race_length and t.feature_count == 1,
    "comparison.alt": lambda t, plain_loss, optimizer_loss: (
        t.is_loss(plain_loss, compute_plain_descent_loss(t))
        and t.is_loss_after(optimizer_loss, t.race_length)
    ),
    "comparison.no-map": lambda t: not t.has_contour_map,
    "comparison.baseline-overflowed": lambda t, count, loss, rival_count: (
        t.rival.count_updates(t.race_length) == rival_count < count == t.race_length
        and t.is_loss_after(loss, t.race_length)
    ),
    "comparison.level": lambda t, count, loss: is_comparison_result(t, count, loss, loss),
    "comparison.result": lambda t, count, optimizer_loss, plain_loss, *, ahead: (
        is_comparison_result(t, count, optimizer_loss, plain_loss)
        and ahead == [get_sign(plain_loss - optimizer_loss)]
    ),
    "comparison.first-rise": lambda t, number, *values, rise: (
        not t.is_batched
        and is_loss_change(t, values, rise, int(number) - 1, int(number))
        and is_loss_non_increasing(t, int(number) - 1)
    ),
    "comparison.first-step-too-long": lambda t: t.run.compute_loss(1) > t.run.compute_loss(0),
    "comparison.never-rises": lambda t, count: (
        count == t.race_length and is_loss_non_increasing(t, t.race_length)
    ),
}
