"""The answers that each mistake produces."""

from collections.abc import Iterator
from contextlib import suppress
from decimal import Decimal

from generator.steps.evaluator import StepEvaluator
from generator.steps.step import Step
from generator.symbolic.equations import Equation
from generator.symbolic.expressions import NumericOverflowError
from generator.symbolic.rounding import round_significant

# In the order of Step.answers, with None where the mistake has no effect.
Answers = tuple[Decimal | None, ...]
MistakenAnswers = dict[str, Answers]


def compute_mistaken_answers(evaluator: StepEvaluator, step: Step) -> Iterator[tuple[str, Answers]]:
    simulate_mistake = evaluator.create_mistake_simulator(step)
    # Without a subtotal, the variants of a mistake are equivalent, so keep one per key.
    for key, mistake in {mistake.key: mistake for mistake in evaluator.mistakes}.items():
        with suppress(NumericOverflowError):
            mistaken_step = simulate_mistake(mistake)
            yield (
                key,
                tuple(
                    _get_wrong_answer(mistaken_step, expected, evaluator.digits)
                    for expected in step.answers
                ),
            )


def _get_wrong_answer(mistaken_step: Step, expected: Equation, digits: int) -> Decimal | None:
    """Return the mistaken result, or None if it equals `expected` when rounded to `digits`."""
    actual = round_significant(mistaken_step[expected.formula.name.key].result, digits)
    return None if actual == expected.result else actual
