"""A numerical gradient: the central difference of the loss with respect to the weight."""

from dataclasses import dataclass
from decimal import Decimal

from generator.steps.evaluator import StepEvaluator
from generator.steps.step import Step
from generator.symbolic.equations import Calculator, Equation, Formula
from generator.symbolic.expressions import Symbol
from generator.symbolic.precision import EXACT, TRAINING_CONTEXT, to_decimal
from generator.symbolic.rounding import floor_to_nice_number, normalize_decimal
from generator.training.quadratic_loss import QuadraticLoss


@dataclass(frozen=True)
class FiniteDifference:
    size: Decimal
    up: Step
    down: Step
    slope: Equation

    @classmethod
    def from_step(
        cls, evaluator: StepEvaluator, step: Step, quadratic_loss: QuadraticLoss
    ) -> FiniteDifference:
        w, loss = evaluator.notation.w, evaluator.notation.loss
        # Large enough to change the leading digits of the loss, which rounding does not affect.
        curvature = to_decimal(quadratic_loss.hessian[0])
        scale = (
            TRAINING_CONTEXT.divide(step["loss"].result, curvature).sqrt()
            if curvature
            else curvature
        )
        size = normalize_decimal(floor_to_nice_number(scale / 5)) if scale else Decimal(1)
        up, down = (
            evaluator.evaluate_step(
                1, {**step.before, w: normalize_decimal(EXACT.add(step.before[w], offset))}
            )
            for offset in (size, -size)
        )
        bindings: dict[Symbol, Decimal] = {}
        for label, perturbed in ("up", up), ("down", down):
            bindings |= {
                loss.add_label(label): perturbed["loss"].result,
                w.add_label(label): perturbed.before[w],
            }
        rise, run = (symbol.add_label("up") - symbol.add_label("down") for symbol in (loss, w))
        slope = Formula(Symbol("slope", r"\text{slope}"), rise / run)
        return cls(size, up, down, Calculator(evaluator.digits, bindings).evaluate_formula(slope))
