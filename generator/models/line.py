"""The parameters of a line, and the gradient of the loss with respect to them."""

from collections.abc import Iterable
from decimal import Decimal
from fractions import Fraction
from typing import NamedTuple

from generator.symbolic.equations import get_relation
from generator.symbolic.expressions import Number, Sum, Symbol
from generator.symbolic.palette import Colour
from generator.symbolic.precision import EXACT, to_decimal


class Line(NamedTuple):
    w: Decimal
    b: Decimal

    @classmethod
    def from_fractions(cls, parameters: Iterable[Fraction]) -> Line:
        return cls(*map(to_decimal, parameters))

    def predict(self, x: Decimal) -> Decimal:
        return EXACT.fma(self.w, x, self.b)


class Gradient(NamedTuple):
    w: Decimal
    b: Decimal


def format_line_equation(line: Line, displayed: Line | None = None, feature: str = "x") -> str:
    """Format `line` as ŷ = 2x + 1, or with ≈ if its rounded form `displayed` differs."""
    w, b = displayed or line
    slope = Number(w.copy_abs(), Colour.WEIGHT) * Symbol("x", feature)
    right_side = Sum(
        -slope if w < 0 else slope, "-" if b < 0 else "+", Number(b.copy_abs(), Colour.BIAS)
    )
    return rf"\hat{{y}} {get_relation(Line(w, b) == line)} {right_side}"
