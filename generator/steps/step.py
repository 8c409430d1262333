"""One update with every formula evaluated. Pages, worksheets and slides all loop over it."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from decimal import Decimal
from fractions import Fraction
from functools import cached_property

from generator.models.program import Values
from generator.symbolic.equations import Calculator, Equation, Formula, add_intermediate_product

AGREEMENT_TOLERANCE = Fraction(5, 100_000)


@dataclass(frozen=True)
class WorkedFormula:
    formula: Formula
    equations: tuple[Equation, ...]  # One, or one for each row that is written out.
    subtotal: Equation | None = None  # The last term of a total, if some rows are not written.

    @classmethod
    def from_formula(
        cls,
        calculator: Calculator,
        formula: Formula,
        row_count: int,
        subtotal: Equation | None = None,
    ) -> WorkedFormula:
        if formula.is_for_each_row:
            return cls(
                formula,
                tuple(
                    calculator.evaluate_formula(formula.for_row(i + 1)) for i in range(row_count)
                ),
            )
        return cls(
            formula,
            (add_intermediate_product(calculator.evaluate_formula(formula), calculator.digits),),
            subtotal,
        )

    @property
    def key(self) -> str:
        return self.formula.name.quantity

    @property
    def results(self) -> list[Decimal]:
        return [equation.result for equation in self.equations]


@dataclass(frozen=True)
class WorkedStage:
    key: str
    formulas: tuple[WorkedFormula, ...]


@dataclass(frozen=True)
class Step:
    number: int
    before: Values
    stages: tuple[WorkedStage, ...]

    @property
    def after(self) -> Values:
        return {symbol: self[symbol.add_label("new").key].result for symbol in self.before}

    @property
    def formulas(self) -> list[WorkedFormula]:
        return [worked for stage in self.stages for worked in stage.formulas]

    @cached_property
    def equations(self) -> dict[str, Equation]:
        """By key, in evaluation order."""
        all_equations = (
            equation
            for worked in self.formulas
            for equation in (worked.subtotal, *worked.equations)
        )
        return {equation.formula.name.key: equation for equation in all_equations if equation}

    @property
    def results(self) -> Values:
        """The step's initial values and all of its results."""
        computed = {equation.formula.name: equation.result for equation in self.equations.values()}
        return {**self.before, **computed}

    @cached_property
    def is_exact(self) -> bool:
        return all(equation.is_exact for equation in self.equations.values())

    @property
    def answers(self) -> list[Equation]:
        return [worked.equations[0] for worked in self.formulas if worked.formula.is_answer]

    @property
    def table_row(self) -> tuple[Decimal, ...]:
        """As in the training table: the parameters, the loss, the gradients, the new parameters."""
        parameters = [symbol for symbol in self.before if f"grad.{symbol.key}" in self.equations]
        keys = (
            "loss",
            *(f"{kind}.{symbol.key}" for kind in ("grad", "new") for symbol in parameters),
        )
        return *(self.before[symbol] for symbol in parameters), *(self[key].result for key in keys)

    @property
    def columns(self) -> list[WorkedFormula]:
        return [worked for worked in self.formulas if worked.formula.is_for_each_row]

    def get_column(self, quantity: str) -> tuple[Equation, ...]:
        return next(worked.equations for worked in self.formulas if worked.key == quantity)

    def __getitem__(self, key: str) -> Equation:
        return self.equations[key]


def group_by_quantity(rows: Iterable[Sequence[Decimal]]) -> list[tuple[Decimal, ...]]:
    """Return, for each column of `rows`, all values of its quantity. w and new w share theirs."""
    columns = list(zip(*rows, strict=True))
    parameter_count = len(columns) // 3
    parameters = [
        old + new
        for old, new in zip(columns[:parameter_count], columns[-parameter_count:], strict=True)
    ]
    return [*parameters, *columns[parameter_count:-parameter_count], *parameters]


def is_consistent_with_run(steps: Sequence[Step], run: Iterable[Sequence[Decimal]]) -> bool:
    """Return True if `steps` match `run` to AGREEMENT_TOLERANCE of each quantity's magnitude."""
    pairs = list(zip((step.table_row for step in steps), run, strict=False))
    step_values, run_values = (group_by_quantity(pair[side] for pair in pairs) for side in (0, 1))
    for actual, expected in zip(step_values, run_values, strict=True):
        tolerance = AGREEMENT_TOLERANCE * max(abs(Fraction(value)) for value in expected)
        if any(
            abs(Fraction(a) - Fraction(b)) > tolerance
            for a, b in zip(actual, expected, strict=True)
        ):
            return False
    return True
