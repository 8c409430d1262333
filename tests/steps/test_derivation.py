"""Every printed derivative, against a finite difference."""

from decimal import Decimal
from fractions import Fraction

import pytest
from examples import create_lesson

from generator.models.differentiation import derive_gradient

POINTS = [[1, 22], ["2.5", 19], [-4, 15], [6, "11.5"]]
NUDGE = Decimal("0.001")
every_notation = pytest.mark.parametrize(
    ("loss", "error"),
    [(a, b) for a in ("mse", "half-mse", "sse") for b in ("predicted-actual", "actual-predicted")],
)


def create_lesson_at(loss, error, w=Decimal("1.3"), b=Decimal("-0.7")):
    settings = {"loss": loss, "error": error, "w0": w, "b0": b, "digits": 12, "iterations": 1}
    return create_lesson(points=POINTS, **settings)


@every_notation
def test_each_gradient_is_the_slope_of_the_loss(loss, error):
    lesson = create_lesson_at(loss, error)
    step = lesson.steps[0]
    for parameter, value in step.before.items():
        nudged = ({**step.before, parameter: value + move} for move in (NUDGE, -NUDGE))
        above, below = (lesson.evaluator.evaluate_step(1, one)["loss"].result for one in nudged)
        # A central difference is exact for a quadratic.
        assert step[f"grad.{parameter.key}"].result == (above - below) / (2 * NUDGE)


@every_notation
def test_each_link_of_the_chain_is_the_slope_of_its_formula(loss, error):
    model = create_lesson_at(loss, error).model
    chain = model.prediction, model.error, model.square
    symbols = dict.fromkeys(symbol for formula in chain for symbol in formula.expression.symbols)
    values = {symbol: Decimal(3 + 2 * index) / 10 for index, symbol in enumerate(symbols)}
    for gradient, parameter in zip((model.grad_w, model.grad_b), model.parameters, strict=True):
        links = derive_gradient(gradient, parameter, chain, model.loss).links
        inputs = parameter, model.prediction.name, model.error.name
        for link, formula, by in zip(links, chain, inputs, strict=True):
            nudged = (values | {by: values[by] + move} for move in (NUDGE, -NUDGE))
            above, below = (formula.expression.substitute_values(one).value for one in nudged)
            assert link.expression.substitute_values(values).value == (above - below) / Fraction(
                2 * NUDGE
            )
