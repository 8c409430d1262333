"""RMSProp: each update divides the gradient by the root of its running mean square."""

from decimal import Decimal

from generator.models.program import Values
from generator.optimizers.optimizer import EPSILON, Optimizer, UpdateRule
from generator.symbolic.equations import Formula
from generator.symbolic.expressions import ONE, Root, Square, Symbol


class RMSProp(Optimizer):
    key, title = "rmsprop", "RMSProp"
    is_adaptive, can_converge = True, False

    def define_settings(self, beta: Decimal) -> Values:
        self.beta, self.epsilon = map(self.notation.create_symbol, ("beta", "epsilon"))
        return {self.beta: beta, self.epsilon: EPSILON}

    def define_rule(self, w: Symbol, gradient: Symbol) -> UpdateRule:
        alpha, beta, epsilon = self.notation.rate, self.beta, self.epsilon
        v = w.derive_symbol("second", self.notation.choose_letter("v").latex)
        new_v, new_w = v.add_label("new"), w.add_label("new")
        delta = alpha * gradient / (Root(new_v) + epsilon)
        return UpdateRule(
            state={v: Decimal(0)},
            stages={
                "averages": [Formula(new_v, beta * v + (ONE - beta) * Square(gradient))],
                "update": [Formula(new_w, w - delta)],
            },
            mistakes={
                "average-forgotten": [Formula(new_v, (ONE - beta) * Square(gradient))],
                "share-left-out": [Formula(new_v, beta * v + Square(gradient))],
                "root-left-out": [Formula(new_w, w - alpha * gradient / (new_v + epsilon))],
                "step-added": [Formula(new_w, w + delta)],
            },
        )
