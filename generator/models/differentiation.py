"""Symbolic differentiation of a model's formulas, by the chain rule."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import reduce

from generator.models.notation import create_partial_symbol
from generator.symbolic.equations import Formula
from generator.symbolic.expressions import (
    ONE,
    TWO,
    ZERO,
    Expression,
    Negative,
    Product,
    Square,
    Sum,
    Symbol,
    Total,
)


def differentiate_expression(expression: Expression, variable: Symbol) -> Expression:
    """Return the partial derivative of `expression` with respect to `variable`."""
    if variable not in expression.symbols:
        return ZERO
    match expression:
        case Symbol():
            return ONE
        case Sum(left, sign, right):
            return _simplify_sum(
                differentiate_expression(left, variable),
                sign,
                differentiate_expression(right, variable),
            )
        case Product(left, right):
            return _simplify_sum(
                _simplify_product(differentiate_expression(left, variable), right),
                "+",
                _simplify_product(left, differentiate_expression(right, variable)),
            )
        case Square(operand):
            return _simplify_product(TWO * operand, differentiate_expression(operand, variable))
    raise TypeError(f"Cannot differentiate {type(expression).__name__}: {expression}.")


class ChainProduct(Product):
    """A product of chain-rule factors, printed with a dot."""

    operator_latex = r"\cdot"


@dataclass(frozen=True)
class Derivation:
    links: tuple[Formula, ...]  # Each formula's derivative with respect to the previous one.
    lines: tuple[Expression, ...]  # Each is equal to the gradient.
    gradient: Formula

    @property
    def rows(self) -> list[str]:
        first, *others = self.lines
        return [Formula(self.gradient.name, first).row, *(f"&= {line}" for line in others)]


def derive_gradient(
    gradient: Formula, parameter: Symbol, chain: Sequence[Formula], loss: Formula
) -> Derivation:
    """Derive `gradient`. `chain` leads from `parameter` to the term that `loss` sums."""
    inputs = parameter, *(formula.name for formula in chain[:-1])
    links = [
        Formula(
            create_partial_symbol(formula.name, variable),
            differentiate_expression(formula.expression, variable),
        )
        for formula, variable in zip(chain, inputs, strict=True)
    ]
    term = chain[-1].name
    factor = differentiate_expression(loss.expression, Total(term).name)
    terms = (
        create_partial_symbol(term, parameter),
        _multiply_chain(link.name for link in reversed(links)),
        _multiply_chain(link.expression for link in reversed(links)),
    )
    lines = (
        _simplify_product(factor, Total(Symbol("term", summand.latex)).name) for summand in terms
    )
    return Derivation(tuple(links), tuple(lines), gradient)


def _multiply_chain(links: Iterable[Expression]) -> Expression:
    return reduce(ChainProduct, links)


def _simplify_sum(left: Expression, sign: str, right: Expression) -> Expression:
    if right == ZERO:
        return left
    if left == ZERO:
        return right if sign == "+" else Negative(right)
    return Sum(left, sign, right)


def _simplify_product(left: Expression, right: Expression) -> Expression:
    if ZERO in (left, right):
        return ZERO
    return right if left == ONE else left if right == ONE else left * right
