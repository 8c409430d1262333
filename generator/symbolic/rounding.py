"""Number formatting. A Decimal holds the digits to print: a rounded 2.500 keeps its zeros."""

import re
from collections.abc import Sequence
from decimal import ROUND_DOWN, ROUND_HALF_UP, Context, Decimal
from fractions import Fraction

from generator.symbolic.precision import EXACT, to_decimal

SUPERSCRIPTS = str.maketrans("-0123456789", "⁻⁰¹²³⁴⁵⁶⁷⁸⁹")
TIMES = "\N{NO-BREAK SPACE}×\N{NO-BREAK SPACE}"
MAX_PADDING_ZEROS = 6  # More than this are hard to count, and become a power of ten.
CALCULATOR_DIGITS = 12
MAX_COUNTED_STEPS = 10**24  # The upper bound on Descent.steps_needed.
DATA_DIGITS = 9  # Integer digits up to which a figure writes data values out.
MAX_UNGROUPED_DIGITS = 4  # So that a year has no comma.
LONG_INTEGER_PATTERN = re.compile(rf"(?<![\d.])[1-9]\d{{{MAX_UNGROUPED_DIGITS},}}")


def normalize_decimal(number: Decimal) -> Decimal:
    """Return `number` without trailing zeros after the point, and with −0 as 0."""
    if not number:
        return Decimal(0)
    number = number.normalize(EXACT)
    return Decimal(int(number)) if 0 < _get_exponent(number) <= MAX_PADDING_ZEROS else number


def to_exact_decimal(value: Fraction) -> Decimal:
    """Convert `value`, a sum or product of decimals, without rounding."""
    return normalize_decimal(to_decimal(value, EXACT))


def round_significant(
    value: Fraction | Decimal, significant_digits: int, rounding: str = ROUND_HALF_UP
) -> Decimal:
    """Round `value` once to `significant_digits`, by default with halves away from zero.

    A result with more integer digits than that takes an exponent even when exact, because trailing
    zeros after a sum of rounded terms would imply false precision.
    """
    number = Context(prec=significant_digits, rounding=rounding).divide(*value.as_integer_ratio())
    if number != value:
        return number
    return (
        normalize_decimal(number)
        if number.adjusted() < significant_digits
        else number.normalize(EXACT)
    )


def to_unrounded_decimal(value: Fraction, digits: int) -> Decimal:
    """Convert `value` exactly, in the notation that rounding to `digits` gives its magnitude."""
    return round_significant(value, max(digits, _count_significant_digits(to_exact_decimal(value))))


def round_to_exponent(value: Fraction | Decimal, exponent: int) -> Decimal:
    """Round `value` once to a multiple of 10^`exponent`, with halves away from zero."""
    value = Fraction(value)
    units = int(abs(value) / Fraction(10) ** exponent + Fraction(1, 2))
    number = Decimal(units if value > 0 else -units).scaleb(exponent, EXACT)
    return normalize_decimal(number) if number == value or not number else number


def round_limit_down(value: Decimal) -> Decimal:
    """Round toward zero, so that any rate below the printed limit is below the true one."""
    return round_significant(value, 4, ROUND_DOWN)


def float_to_decimal(value: float) -> Decimal:
    """Round `value` to 13 significant digits, which drops floating-point error."""
    return Decimal(f"{value:.12e}")


def round_for_display(
    value: Fraction | Decimal | float, digits: int, significant_digits: int | None = None
) -> Decimal:
    """Round `value` for prose, to `significant_digits` (by default 4 to 6).

    As in a worked step, the result takes an exponent if it has more than `digits` integer digits.
    """
    value = float_to_decimal(value) if isinstance(value, float) else value
    exponent = round_significant(value, 6).adjusted()
    if exponent >= max(digits, significant_digits or MAX_UNGROUPED_DIGITS):
        return round_significant(value, significant_digits or 4)
    return round_significant(
        value, max(exponent + 1, significant_digits or min(6, max(4, exponent + 5)))
    )


def is_within_calculator_precision(number: Decimal) -> bool:
    return _count_significant_digits(number) <= CALCULATOR_DIGITS


def group_thousands(text: str) -> str:
    """Insert thousands separators: 150000.25 becomes 150,000.25."""
    return LONG_INTEGER_PATTERN.sub(lambda match: f"{int(match[0]):,}", text)


def split_exponent(number: Decimal) -> tuple[str, int | None]:
    """Return the mantissa to print, and its exponent or None for positional notation."""
    if _get_exponent(number) > 0 or number.adjusted() < -MAX_PADDING_ZEROS:
        return f"{number.scaleb(-number.adjusted(), EXACT):f}", number.adjusted()
    return f"{number:f}", None


def format_as_latex(number: Decimal) -> str:
    mantissa, exponent = split_exponent(number)
    return mantissa if exponent is None else rf"{{{mantissa} \times 10^{{{exponent}}}}}"


def format_as_text(number: Decimal) -> str:
    mantissa, exponent = split_exponent(number)
    suffix = "" if exponent is None else TIMES + format_power_of_ten(exponent)
    return group_thousands(mantissa).replace("-", "−") + suffix


def format_scientific(number: Decimal) -> str:
    """Format `number` as 1.5 × 10⁸ whatever its magnitude, without trailing zeros."""
    if not number:
        return "0"
    exponent = number.adjusted()
    mantissa = format_as_text(normalize_decimal(number.scaleb(-exponent, EXACT)))
    return mantissa + TIMES + format_power_of_ten(exponent)


def needs_exponent(number: Decimal, digits: int) -> bool:
    """Return True if `round_for_display` gives a number of this magnitude an exponent."""
    return bool(number) and not -MAX_PADDING_ZEROS <= number.adjusted() < max(
        digits, MAX_UNGROUPED_DIGITS
    )


def format_labels(numbers: Sequence[Decimal], digits: int) -> list[str]:
    """Format the values of one quantity in a figure: all in scientific notation, or none."""
    if any(needs_exponent(number, digits) for number in numbers):
        return [format_scientific(number) for number in numbers]
    return [format_as_text(Decimal(f"{number:f}")) for number in numbers]


def format_as_literal(number: Decimal) -> str:
    """Format `number` as a literal for a flag, a lesson file or Python."""
    mantissa, exponent = split_exponent(normalize_decimal(number))
    return mantissa if exponent is None else f"{mantissa}e{exponent}"


def format_step_count(step_count: int) -> str:
    if step_count >= MAX_COUNTED_STEPS:
        return f"more than {format_power_of_ten(Decimal(MAX_COUNTED_STEPS).adjusted())} steps"
    if step_count >= 10**9:
        return (
            f"about {format_as_text(round_significant(Decimal(step_count), 2).normalize())} steps"
        )
    return format_count(step_count, "step")


def format_count(count: int, noun: str) -> str:
    return f"{count:,} {noun}" + ("" if count == 1 else "s")


def format_power_of_ten(exponent: int) -> str:
    return "10" + str(exponent).translate(SUPERSCRIPTS)


def _count_significant_digits(number: Decimal) -> int:
    return len(number.normalize(EXACT).as_tuple().digits)


def _get_exponent(number: Decimal) -> int:
    return int(number.as_tuple().exponent)


def floor_to_nice_number(limit: Decimal) -> Decimal:
    """Return the largest 1, 2 or 5 × 10ᵏ that is at most `limit`."""
    candidates = (Decimal(mantissa).scaleb(limit.adjusted()) for mantissa in (5, 2, 1))
    return next(candidate for candidate in candidates if candidate <= limit)
