"""The source of each number in a worked equation, for templates/scripts/trace."""

from generator.steps.step import WorkedFormula
from generator.symbolic.equations import Equation
from generator.symbolic.expressions import Expression, Number, Power

ASSETS = "trace.css", "trace.js"
CONSTANT, PRODUCT = "constant", "multiplied"  # The keys of numbers that have no source symbol.


def format_sources(worked: WorkedFormula) -> str:
    """List each equation's key, then its numbers' keys: "error.1: prediction.1 y.1 error.1, …"."""
    return ", ".join(
        f"{equation.formula.name.key}: {' '.join(_list_source_keys(equation))}"
        for equation in worked.equations
    )


def _list_source_keys(equation: Equation) -> list[str]:
    keys = [number.source or CONSTANT for number in _list_baseline_numbers(equation.substituted)]
    if len(equation.sources) == 1:
        return keys  # It only repeats an earlier result.
    if equation.intermediate:
        keys += (
            number.source or PRODUCT for number in _list_baseline_numbers(equation.intermediate)
        )
    return [*keys, equation.formula.name.key]


def _list_baseline_numbers(expression: Expression) -> list[Number]:
    """List the numbers except exponents, which the script cannot tell from a square's 2."""
    if isinstance(expression, Number):
        return [expression]
    operands = [expression.left] if isinstance(expression, Power) else expression.operands
    return [number for operand in operands for number in _list_baseline_numbers(operand)]
