"""Each optimizer's formulas, from the gradients to the new parameters."""

from generator.optimizers import adam, gradient_descent, momentum, rmsprop
from generator.optimizers.optimizer import Optimizer

OPTIMIZERS: dict[str, type[Optimizer]] = {
    optimizer.key: optimizer
    for optimizer in (
        gradient_descent.GradientDescent,
        momentum.Momentum,
        rmsprop.RMSProp,
        adam.Adam,
    )
}
