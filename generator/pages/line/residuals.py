"""The signs and the largest magnitude of the written rows' residuals."""

from dataclasses import dataclass
from decimal import Decimal
from enum import auto

from generator.rendering.claims import Claim
from generator.steps.step import Step


class Side(Claim):
    NONE = auto()
    ALL_LOW = auto()
    ALL_HIGH = auto()
    MIXED = auto()


@dataclass(frozen=True)
class Residuals:
    side: Side
    high: int
    low: int
    worst_row: int
    worst_size: Decimal

    @classmethod
    def from_step(cls, step: Step, flipped: bool) -> Residuals:
        errors = [error.result for error in step.get_column("error")]
        positive, negative = sum(e > 0 for e in errors), sum(e < 0 for e in errors)
        high, low = (negative, positive) if flipped else (positive, negative)
        sides = {(0, 0): Side.NONE, (0, len(errors)): Side.ALL_LOW, (len(errors), 0): Side.ALL_HIGH}
        magnitudes = [error.copy_abs() for error in errors]
        side = sides.get((high, low), Side.MIXED)
        return cls(side, high, low, magnitudes.index(max(magnitudes)) + 1, max(magnitudes))
