"""The context of a topic lesson's rules: a TopicTruth and the worked step under test."""

from fractions import Fraction

import numpy as np
from claims.page_truth import PageTruth
from claims.predicates import is_within_rounding
from claims.topic_tables import EPSILON, is_run_cell, is_step_table


class TopicPageTruth(PageTruth):
    def __init__(self, truth, pages, page_name, number):
        super().__init__(truth, pages, page_name)
        self.number = number

    def for_iteration(self, number):
        return TopicPageTruth(self.truth, self.pages, self.page_name, int(number))

    @property
    def parameter_keys(self):
        count = self.feature_count
        return [*(f"w{j + 1}" if count > 1 else "w" for j in range(count)), *["b"] * self.has_bias]

    @property
    def batch(self):
        return self.batches[(self.number - 1) % len(self.batches)]

    @property
    def written(self):
        return len(self.lesson.evaluators[self.number - 1].rows.written)

    @property
    def rounding(self):
        """The relative error that a few lines of working may add."""
        return Fraction(20, 10**self.digits)

    def to_signed_error(self, residual):
        return -residual if self.lesson.settings.error == "actual-predicted" else residual

    def get_printed(self, key, ago=0):
        return Fraction(self.lesson.steps[self.number - 1 - ago][key].result)

    @property
    def state(self):
        """By key, what the step starts from: the initial values, or the last step's results."""
        keys = self.parameter_keys
        state = dict(zip(keys, map(Fraction, self.lesson.settings.start), strict=True))
        if self.optimizer == "momentum":
            state |= {f"velocity.{key}": 0 for key in keys}
        if self.optimizer == "rmsprop":
            state |= {f"second.{key}": 0 for key in keys}
        if self.optimizer == "adam":
            state |= {f"{moment}.{key}": 0 for key in keys for moment in ("first", "second")}
            state["t"] = 1
        return (
            {key: self.get_printed(f"new.{key}", 1) for key in state} if self.number > 1 else state
        )

    @property
    def step_inputs(self):
        return tuple(self.state.values())

    @property
    def step_parameters(self):
        return np.array(self.step_inputs[: self.parameter_count], dtype=float)

    @property
    def step_settings(self):
        own = {
            "plain": (),
            "momentum": (self.beta,),
            "rmsprop": (self.beta, EPSILON),
            "adam": (self.beta, Fraction("0.999"), EPSILON),
        }[self.optimizer]
        return self.rate, *own, *[self.ridge] * bool(self.ridge)

    @property
    def step_counts(self):
        return (len(self.batch), self.n) if self.is_batched else (self.n,)

    @property
    def example_number(self):
        """The first worked step that starts from a weight other than zero."""
        numbers = range(1, len(self.lesson.steps) + 1)
        return next(
            (
                n
                for n in numbers
                if self.for_iteration(n).step_parameters[: self.feature_count].any()
            ),
            1,
        )

    def is_step_value(self, key, value):
        """A loss or gradient is also recomputed, allowing for the rounding of uncancelled terms."""
        problem, theta = self.problem, self.step_parameters
        keys = ["loss", *(f"grad.{name}" for name in self.parameter_keys)]
        if key in keys:
            inputs = np.abs(problem.inputs[list(self.batch)])
            sizes = inputs @ np.abs(theta) + np.abs(problem.ys[list(self.batch)]) + self.classifies
            loss, gradient = problem.evaluate(theta, self.batch)
            exact = [loss, *gradient][keys.index(key)]
            size = 2 * [sizes @ sizes, *(sizes @ inputs)][keys.index(key)] + abs(exact)
            assert is_within_rounding(self, value, exact, size)
        return value == self.get_printed(key)

    def is_worked_table(self, feature, *values):
        before = tuple(Fraction(value) for value in values if isinstance(value, str))
        assert before == self.step_inputs and (feature == "z") == self.is_standardized
        return is_step_table(self, *values[len(before) :])

    def is_overflow_iteration(self, number, limit):
        if limit == 10**100:
            return self.run.count_updates(number) == number - 1
        step = self.for_iteration(number)
        scores = self.problem.inputs[list(step.batch)] @ step.step_parameters
        return self.classifies and abs(scores).max() > limit == 690

    def has_outcome(self, outcome):
        if outcome == "converging":
            is_falling = self.compute_excess_loss(2000) < self.compute_excess_loss()
            return self.has_optimum and is_falling and not (self.has_converged() or self.diverges)
        return {"converged": self.has_converged(), "diverged": self.diverges}[outcome]

    def is_final_parameter(self, index, printed):
        return printed.is_rounding_of(self.end[index], max(map(abs, self.end)) / 10**8)

    def is_run_row(self, number, cells, offset):
        return all(is_run_cell(self, cell, number, j) for j, cell in enumerate(cells, offset))
