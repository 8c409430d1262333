"""Adam: each update is the gradient's first moment over the root of its second moment."""

from decimal import Decimal

from generator.models.program import Values
from generator.optimizers.optimizer import EPSILON, Optimizer, UpdateRule
from generator.symbolic.equations import Formula
from generator.symbolic.expressions import ONE, Power, Root, Square, Symbol

BETA_2 = Decimal("0.999")


class Adam(Optimizer):
    key, title, is_adaptive = "adam", "Adam", True

    def define_settings(self, beta: Decimal) -> Values:
        letter = self.notation.choose_letter("beta").latex
        self.betas = Symbol("beta", f"{letter}_1"), Symbol("beta2", f"{letter}_2")
        self.epsilon, self.t = map(self.notation.create_symbol, ("epsilon", "t"))
        return {self.betas[0]: beta, self.betas[1]: BETA_2, self.epsilon: EPSILON}

    def define_rule(self, w: Symbol, gradient: Symbol) -> UpdateRule:
        alpha, (beta_1, beta_2), epsilon, t = self.notation.rate, self.betas, self.epsilon, self.t
        first, second = (self.notation.choose_letter(letter).latex for letter in "mv")
        m, v = w.derive_symbol("first", first), w.derive_symbol("second", second)
        new_m, new_v, new_w = m.add_label("new"), v.add_label("new"), w.add_label("new")
        m_hat = w.derive_symbol("corrected.first", rf"\hat{{{first}}}")
        v_hat = w.derive_symbol("corrected.second", rf"\hat{{{second}}}")
        delta = alpha * m_hat / (Root(v_hat) + epsilon)
        return UpdateRule(
            state={m: Decimal(0), v: Decimal(0)},
            stages={
                "averages": [
                    Formula(new_m, beta_1 * m + (ONE - beta_1) * gradient),
                    Formula(new_v, beta_2 * v + (ONE - beta_2) * Square(gradient)),
                ],
                "corrections": [
                    Formula(m_hat, new_m / (ONE - Power(beta_1, t))),
                    Formula(v_hat, new_v / (ONE - Power(beta_2, t))),
                ],
                "update": [Formula(new_w, w - delta)],
            },
            mistakes={
                "share-left-out": [Formula(new_m, beta_1 * m + gradient)],
                "one-beta": [Formula(new_v, beta_1 * v + (ONE - beta_1) * Square(gradient))],
                "not-corrected": [Formula(m_hat, new_m), Formula(v_hat, new_v)],
                "root-left-out": [Formula(new_w, w - alpha * m_hat / (v_hat + epsilon))],
                "step-added": [Formula(new_w, w + delta)],
            },
        )

    def define_shared_rule(self) -> UpdateRule:
        increment = Formula(self.t.add_label("new"), self.t + ONE)
        return UpdateRule(state={self.t: Decimal(1)}, stages={"update": [increment]})
