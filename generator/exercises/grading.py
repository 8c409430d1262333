"""A quiz's answer fields, the intervals that they accept and the mistakes that they detect."""

import math
from dataclasses import dataclass
from decimal import ROUND_DOWN, ROUND_UP, Decimal
from functools import cached_property
from itertools import count

from generator.exercises.mistakes import Answers, MistakenAnswers
from generator.exercises.tolerances import compute_tolerances
from generator.steps.evaluator import StepEvaluator
from generator.steps.step import Step
from generator.symbolic.expressions import Symbol
from generator.symbolic.rounding import round_significant, round_to_exponent

MIN_SIGNIFICANT_DIGITS = 3  # That a student must keep.
MISTAKE_RELATIVE_TOLERANCE = Decimal("0.005")  # A student who makes a mistake also rounds.
CANVAS_DECIMALS = 4  # Canvas rounds every number to this many.


@dataclass(frozen=True)
class Interval:
    value: Decimal
    tolerance: Decimal

    @property
    def bounds(self) -> tuple[Decimal, Decimal]:
        return self.value - self.tolerance, self.value + self.tolerance

    def overlaps_interval(self, other: Interval) -> bool:
        return abs(other.value - self.value) <= self.tolerance + other.tolerance

    def contains_value(self, value: Decimal) -> bool:
        return abs(value - self.value) <= self.tolerance


@dataclass(frozen=True)
class QuizField:
    name: Symbol
    right: Interval
    mistakes: dict[str, Decimal]  # Only those that rounding could not explain.

    @property
    def mistake_intervals(self) -> list[tuple[Interval, list[str]]]:
        """Each interval with every mistake that overlaps it, since only the first match is used."""
        intervals = {
            mistake: Interval(value, self._compute_mistake_tolerance(value))
            for mistake, value in self.mistakes.items()
        }
        return [
            (
                interval,
                [
                    mistake
                    for mistake, other in intervals.items()
                    if interval.overlaps_interval(other)
                ],
            )
            for interval in dict.fromkeys(intervals.values())
        ]

    def _compute_mistake_tolerance(self, value: Decimal) -> Decimal:
        """An answer nearer the right value than `value` is not evidence of that mistake."""
        rounding = self.right.tolerance + MISTAKE_RELATIVE_TOLERANCE * abs(value)
        half_distance = abs(value - self.right.value) / 2
        return min(
            round_significant(rounding, 2, ROUND_UP),
            round_significant(half_distance, 2, ROUND_DOWN),
        )

    @cached_property
    def canvas_power(self) -> int:
        """The power of ten that scales the answer, so that CANVAS_DECIMALS are enough for it."""
        exponent = self.right.value.adjusted()
        return next(
            power
            for power in count(-exponent if self.right.value and exponent < -2 else 0)
            if not any(
                self._scale_interval(power).contains_value(_round_for_canvas(value, power))
                for value in self.mistakes.values()
            )
        )

    @property
    def canvas_interval(self) -> Interval:
        return self._scale_interval(self.canvas_power)

    def _scale_interval(self, power: int) -> Interval:
        rounded_value = _round_for_canvas(self.right.value, power)
        margin = self.right.tolerance.scaleb(power) + abs(
            rounded_value - self.right.value.scaleb(power)
        )
        return Interval(
            rounded_value, Decimal(math.ceil(margin.scaleb(CANVAS_DECIMALS))) / 10**CANVAS_DECIMALS
        )


def _round_for_canvas(value: Decimal, power: int) -> Decimal:
    return round_to_exponent(value.scaleb(power), -CANVAS_DECIMALS)


@dataclass(frozen=True)
class Grader:
    """Grades the loss, gradients and new parameters, allowing rounding to `significant_digits`."""

    evaluator: StepEvaluator
    step: Step
    significant_digits: int = MIN_SIGNIFICANT_DIGITS

    @classmethod
    def from_mistaken_answers(
        cls, mistaken_answers: MistakenAnswers, evaluator: StepEvaluator, step: Step
    ) -> Grader:
        """Use the fewest significant digits that minimize the number of accepted mistakes.

        That number may not reach zero: omitting a small penalty has little effect on any rows.
        """
        false_accepts = {}
        for significant_digits in range(
            MIN_SIGNIFICANT_DIGITS, max(MIN_SIGNIFICANT_DIGITS, evaluator.digits + 1) + 1
        ):
            grader = cls(evaluator, step, significant_digits)
            false_accepts[significant_digits] = sum(
                map(grader.count_false_accepts, mistaken_answers.values())
            )
            if not false_accepts[significant_digits]:
                return grader
        return cls(evaluator, step, min(false_accepts, key=false_accepts.__getitem__))

    @cached_property
    def right(self) -> dict[Symbol, Interval]:
        model = self.evaluator.program.model
        tolerances = compute_tolerances(self.step, self.significant_digits)
        graded = (
            model.notation.loss,
            *(formula.name for formula in model.gradients),
            *(parameter.add_label("new") for parameter in model.parameters),
        )
        return {name: Interval(self.step[name.key].result, tolerances[name.key]) for name in graded}

    def count_false_accepts(self, answers: Answers) -> int:
        """Count the wrong values in `answers` that would be accepted, unrounded or rounded."""
        return sum(
            any(
                map(
                    self.right[name].contains_value,
                    (value, round_significant(value, self.significant_digits)),
                )
            )
            for name, value in self._select_wrong_answers(answers).items()
        )

    def list_answer_fields(self, mistaken_answers: MistakenAnswers) -> list[QuizField]:
        wrong = {
            mistake: self._select_wrong_answers(answers)
            for mistake, answers in mistaken_answers.items()
        }

        def select_mistakes(name: Symbol) -> dict[str, Decimal]:
            values = {
                mistake: by_name[name] for mistake, by_name in wrong.items() if name in by_name
            }
            return {
                mistake: value
                for mistake, value in values.items()
                if not self.right[name].contains_value(value)
            }

        return [
            QuizField(name, interval, select_mistakes(name))
            for name, interval in self.right.items()
        ]

    def _select_wrong_answers(self, answers: Answers) -> dict[Symbol, Decimal]:
        names = (equation.formula.name for equation in self.step.answers)
        pairs = zip(names, answers, strict=True)
        return {name: value for name, value in pairs if name in self.right and value is not None}
