"""Gradient descent: each update subtracts the rate times the gradient."""

from generator.optimizers.optimizer import Optimizer, UpdateRule
from generator.symbolic.equations import Formula
from generator.symbolic.expressions import Symbol


class GradientDescent(Optimizer):
    key, title = "plain", "Plain"

    def define_rule(self, w: Symbol, gradient: Symbol) -> UpdateRule:
        new_w, delta = w.add_label("new"), self.notation.rate * gradient
        return UpdateRule(
            stages={"update": [Formula(new_w, w - delta)]},
            mistakes={"gradient-added": [Formula(new_w, w + delta)]},
        )
