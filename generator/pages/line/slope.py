"""The sign of a gradient, if its printed and exact values agree."""

from decimal import Decimal

from generator.rendering.claims import Claim, Sign


class Slope(Claim):
    NEGATIVE, ZERO, POSITIVE = -1, 0, 1
    HIDDEN = None  # Rounding has changed its sign.

    @classmethod
    def from_gradients(cls, printed: Decimal, exact: Decimal) -> Slope:
        sign = Sign.from_value(exact)
        return cls(sign.value) if Sign.from_value(printed) is sign else cls.HIDDEN
