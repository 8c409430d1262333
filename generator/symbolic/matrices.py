"""Matrices of printed numbers, and their products as LaTeX."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import reduce
from operator import add, mul

from generator.symbolic.equations import Calculator, Formula, get_combined_relation
from generator.symbolic.expressions import Number, Symbol


@dataclass(frozen=True)
class Matrix:
    rows: tuple[tuple[Number, ...], ...]

    @classmethod
    def from_rows(cls, rows: Iterable[Iterable[Number]]) -> Matrix:
        return cls(tuple(map(tuple, rows)))

    @classmethod
    def from_column(cls, numbers: Iterable[Number]) -> Matrix:
        return cls.from_rows([number] for number in numbers)

    @property
    def transposed(self) -> Matrix:
        return Matrix.from_rows(zip(*self.rows, strict=True))

    def format_product(self, column: Matrix, digits: int) -> str:
        """Format `self` × `column` and its result, with each entry rounded once to `digits`."""
        (entries,), calculator = column.transposed.rows, Calculator(digits, {})
        dot_products = (reduce(add, map(mul, row, entries, strict=True)) for row in self.rows)
        equations = [
            calculator.evaluate_formula(Formula(Symbol("entry", ""), dot)) for dot in dot_products
        ]
        product = Matrix.from_column(equation.answer for equation in equations)
        return rf"{self} \times {column} {get_combined_relation(equations)} {product}"

    def __str__(self) -> str:
        rows = r" \\ ".join(" & ".join(map(str, row)) for row in self.rows)
        return rf"\begin{{bmatrix}} {rows} \end{{bmatrix}}"
