"""The two Decimal contexts. Floats would give negative losses, and 4e-17 for zero."""

from decimal import Context, Decimal
from fractions import Fraction

# Wide enough that no sum or product of a lesson's numbers is ever rounded.
EXACT = Context(prec=3000)
# For values passed between updates. Emin makes them underflow to zero, as floats do.
TRAINING_CONTEXT = Context(prec=34, Emin=-300)
# Training stops before any value exceeds this, so that every value also fits in a float.
MAX_MAGNITUDE = Decimal("1e300")


def to_decimal(value: Fraction, context: Context = TRAINING_CONTEXT) -> Decimal:
    return context.divide(value.numerator, value.denominator)


def has_overflow(*values: Decimal) -> bool:
    return any(value.copy_abs() > MAX_MAGNITUDE for value in values)
