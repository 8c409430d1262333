"""The gradient of the loss: plotted, estimated by a finite difference, and derived."""

from functools import cached_property

from generator.charts.chart import Chart
from generator.models.differentiation import Derivation, derive_gradient
from generator.models.linear_regression import LinearRegression
from generator.pages.line.page import LinePage
from generator.pages.line.slope import Slope
from generator.rendering.claims import Sign
from generator.steps.finite_difference import FiniteDifference
from generator.steps.step import Step


class GradientsPage(LinePage):
    @cached_property
    def charts(self) -> dict[str, Chart]:
        return {"held": self.lines.plot_fixed_bias(), "slope": self.losses.plot_loss_slice()}

    @property
    def step(self) -> Step:
        return self.lesson.steps[0]

    @property
    def signs(self) -> dict[str, Sign]:
        return {key: Sign.from_value(self.step[f"grad.{key}"].result) for key in "wb"}

    @property
    def slope(self) -> Slope:
        return Slope.from_gradients(
            self.step["grad.w"].result, self.lesson.history.epochs[0].gradient.w
        )

    @property
    def slice_optimum_has_wrong_sign(self) -> bool:
        """Whether the best weight at the initial bias and the optimal weight differ in sign."""
        return self.losses.parabola.best_weight * self.lesson.rows.sums.best_slope < 0

    @cached_property
    def finite_difference(self) -> FiniteDifference:
        return FiniteDifference.from_step(self.lesson.evaluator, self.step, self.quadratic_loss)

    @property
    def finite_difference_agrees(self) -> bool:
        """Whether the finite difference equals the printed gradient. Only rounding can differ."""
        return self.finite_difference.slope.result == self.step["grad.w"].result

    @property
    def derivations(self) -> list[Derivation]:
        model = LinearRegression(self.lesson.notation)
        chain = model.prediction, model.error, model.square
        pairs = zip(model.gradients, model.parameters, strict=True)
        return [
            derive_gradient(gradient, parameter, chain, model.loss) for gradient, parameter in pairs
        ]
