"""The losses, by the name that a setting gives them."""

from enum import StrEnum
from fractions import Fraction


class Loss(StrEnum):
    MSE = "mse"
    HALF_MSE = "half-mse"
    SSE = "sse"
    HALF_SSE = "half-sse"
    LOG = "log"

    def get_scale_factor(self, n: int) -> Fraction:
        """Return the factor that multiplies the sum of `n` per-row losses."""
        return Fraction(1, {Loss.HALF_MSE: 2 * n, Loss.SSE: 1, Loss.HALF_SSE: 2}.get(self, n))


SQUARED_LOSSES = tuple(loss for loss in Loss if loss is not Loss.LOG)
