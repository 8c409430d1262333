"""Formulas, and the equations that evaluate them. Only this module chooses between = and ≈."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, replace
from decimal import Decimal
from fractions import Fraction
from functools import partial

from generator.symbolic.expressions import (
    Bindings,
    Expression,
    Number,
    Product,
    Row,
    Sum,
    Symbol,
    Total,
)
from generator.symbolic.rounding import (
    is_within_calculator_precision,
    round_significant,
    to_exact_decimal,
    to_unrounded_decimal,
)


@dataclass(frozen=True)
class Formula:
    name: Symbol
    expression: Expression

    @classmethod
    def from_row_expression(cls, quantity: str, expression: Expression) -> Formula:
        """Create a per-row formula whose name is the expression itself, such as e²."""
        return cls(Symbol(quantity, expression.for_row("#").latex, row="i"), expression)

    @classmethod
    def from_summed_term(cls, term: Symbol) -> Formula:
        return cls(Total(term).name, Total(term))

    @property
    def is_for_each_row(self) -> bool:
        return self.name.row is not None

    @property
    def is_total(self) -> bool:
        return isinstance(self.expression, Total)

    @property
    def is_answer(self) -> bool:
        """Whether the result is graded. Per-row results and their sums are not."""
        return not (self.is_for_each_row or self.is_total)

    @property
    def is_tautology(self) -> bool:
        """Whether both sides print the same, as in e² = e²."""
        return self.name.latex == self.expression.latex

    def for_row(self, row: Row) -> Formula:
        return Formula(self.name.for_row(row), self.expression.for_row(row))

    def __str__(self) -> str:
        return f"{self.name} = {self.expression}"

    @property
    def row(self) -> str:
        return f"{self.name} &= {self.expression}"


@dataclass(frozen=True)
class Equation:
    formula: Formula
    substituted: Expression
    result: Decimal
    intermediate: Expression | None = None

    @property
    def row(self) -> str:
        """The name, the numbers and the result, as one row of an `aligned` block."""
        return f"{self.formula.name} &" + " ".join(self._format_stages())

    @property
    def line(self) -> str:
        """Like `row`, without the alignment marker."""
        return " ".join([self.formula.name.latex, *self._format_stages()])

    @property
    def right_side(self) -> str:
        """The substituted expression and the result, without the name."""
        return " ".join(self._format_stages()).removeprefix("= ")

    @property
    def long_row(self) -> str:
        """Like `row`, with the formula before the substituted expression."""
        return " ".join([self.formula.row, *self._format_stages()])

    @property
    def rows(self) -> str:
        """The formula, then each stage on a row of its own."""
        return " \\\\\n&".join([self.formula.row, *self._format_stages()])

    @property
    def conclusion(self) -> str:
        """The name and the result alone."""
        return f"{self.formula.name} {self._format_stages()[-1]}"

    @property
    def answer(self) -> Number:
        return Number(self.result, self.formula.name.colour, self.formula.name.key)

    @property
    def is_exact(self) -> bool:
        return self.substituted.value == self.result

    @property
    def is_within_calculator_precision(self) -> bool:
        return all(
            is_within_calculator_precision(number.number) for number in self.substituted.numbers
        )

    @property
    def sources(self) -> list[str]:
        """The key of each number that `row` prints, in order. A constant has none."""
        return [number.source for stage in self._list_stages() for number in stage.numbers]

    def _list_stages(self) -> list[Expression]:
        if isinstance(self.substituted, Number) and self.is_exact:
            return [self.answer]
        return [stage for stage in (self.substituted, self.intermediate, self.answer) if stage]

    def _format_stages(self) -> list[str]:
        *stages, answer = self._list_stages()
        return [*(f"= {stage}" for stage in stages), f"{get_relation(self.is_exact)} {answer}"]


class Calculator:
    """Evaluates formulas from `bindings`, and binds each rounded result for later formulas."""

    def __init__(self, digits: int, bindings: Bindings) -> None:
        self.digits, self.bindings = digits, dict(bindings)
        self._round = partial(round_significant, significant_digits=digits)

    def evaluate_formula(
        self, formula: Formula, rounding: Callable[[Fraction], Decimal] | None = None
    ) -> Equation:
        substituted = formula.expression.substitute_values(self.bindings)
        result = (rounding or self._round)(substituted.value)
        self.bindings[formula.name] = result
        return Equation(formula, substituted, result)

    def evaluate_exactly(self, formula: Formula) -> Equation:
        return self.evaluate_formula(formula, to_exact_decimal)


def add_intermediate_product(equation: Equation, digits: int) -> Equation:
    """Add an intermediate stage to a − p × q, with p × q evaluated and the signs combined."""
    match equation.substituted:
        case Sum(left, "-", Product() as product):
            sign = "+" if product.value < 0 else "-"
            magnitude = Number(to_unrounded_decimal(abs(product.value), digits))
            return replace(equation, intermediate=Sum(left, sign, magnitude))
    return equation


def format_symbol_value(
    name: Symbol, value: Decimal | Fraction, displayed: Decimal | None = None
) -> str:
    """Format `name` = `value`, or `name` ≈ `displayed` if that rounded value differs."""
    if displayed is None:
        displayed = value if isinstance(value, Decimal) else to_exact_decimal(value)
    return f"{name} {get_relation(displayed == value)} {Number(displayed, name.colour)}"


def get_combined_relation(equations: Iterable[Equation]) -> str:
    """Return the relation for `equations` printed as one, such as the entries of a matrix."""
    return get_relation(all(equation.is_exact for equation in equations))


def get_relation(is_exact: bool) -> str:
    return "=" if is_exact else r"\approx"
