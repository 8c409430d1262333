"""Momentum: each update subtracts the rate times a velocity, which accumulates the gradients."""

from decimal import Decimal

from generator.models.program import Values
from generator.optimizers.optimizer import Optimizer, UpdateRule
from generator.symbolic.equations import Formula
from generator.symbolic.expressions import ONE, Symbol


class Momentum(Optimizer):
    key, title = "momentum", "Momentum"

    def define_settings(self, beta: Decimal) -> Values:
        self.beta = self.notation.create_symbol("beta")
        return {self.beta: beta}

    def define_rule(self, w: Symbol, gradient: Symbol) -> UpdateRule:
        alpha, beta = self.notation.rate, self.beta
        v = w.derive_symbol("velocity", self.notation.choose_letter("v").latex)
        new_v, new_w = v.add_label("new"), w.add_label("new")
        return UpdateRule(
            state={v: Decimal(0)},
            stages={
                "velocity": [Formula(new_v, beta * v + gradient)],
                "update": [Formula(new_w, w - alpha * new_v)],
            },
            mistakes={
                "velocity-forgotten": [Formula(new_v, gradient)],
                "velocity-averaged": [Formula(new_v, beta * v + (ONE - beta) * gradient)],
                "old-velocity": [Formula(new_w, w - alpha * v)],
                "velocity-added": [Formula(new_w, w + alpha * new_v)],
            },
        )

    @classmethod
    def compute_stability_factor(cls, beta: Decimal) -> Decimal:
        return 1 + beta
