"""The closed form, from deviations about the means. Raw sums would cancel if x held years."""

from dataclasses import dataclass
from fractions import Fraction

from generator.data.means import MEANS, Mean
from generator.models.line import Line
from generator.models.notation import Notation, X, Y
from generator.steps.rows import Rows
from generator.steps.step import WorkedFormula
from generator.symbolic.equations import Calculator, Equation, Formula
from generator.symbolic.expressions import Root, Square, Symbol, Total
from generator.symbolic.rounding import round_significant

X_DEVIATION, Y_DEVIATION = (
    Formula.from_row_expression(f"d{axis.quantity}", axis - MEANS[axis]) for axis in (X, Y)
)
_DX, _DY = (
    Symbol(deviation.name.quantity, f"({deviation.name.latex_template})", row="i")
    for deviation in (X_DEVIATION, Y_DEVIATION)
)
TERMS = {
    "xx": Formula.from_row_expression("dxx", Square(_DX)),
    "xy": Formula.from_row_expression("dxy", _DX * _DY),
    "yy": Formula.from_row_expression("dyy", Square(_DY)),
}
SPREADS = {pair: Symbol(f"spread.{pair}", f"S_{{{pair}}}") for pair in TERMS}
SD_X, SD_Y, CORRELATION = Symbol("sd.x", "s_x"), Symbol("sd.y", "s_y"), Symbol("r", "r")
R = Formula(CORRELATION, SPREADS["xy"] / Root(SPREADS["xx"] * SPREADS["yy"]))


@dataclass(frozen=True)
class ClosedForm:
    means: tuple[Mean, Mean]
    columns: tuple[WorkedFormula, ...]  # Each row's deviations from the means, and their products.
    spreads: dict[str, WorkedFormula]  # The sums of those products, by xx, xy and yy.
    solution: tuple[Equation, ...]  # w and b. Empty if all x are equal.
    statistics: tuple[Equation, ...]  # Both sds, r, and w from r. Empty if an sd is zero.

    @property
    def line(self) -> Line | None:
        return Line(*(equation.result for equation in self.solution)) if self.solution else None


def build_solution_formulas(notation: Notation) -> tuple[Formula, Formula]:
    w, b = notation.w.add_label("best"), notation.b.add_label("best")
    return Formula(w, SPREADS["xy"] / SPREADS["xx"]), Formula(b, MEANS[Y] - w * MEANS[X])


def evaluate_closed_form(rows: Rows, notation: Notation, digits: int) -> ClosedForm:
    sums, n, written_count = rows.sums, notation.n, len(rows.written)
    mean_x = Mean.from_sums(X, sums.x, sums.spread_x, n, rows.n)
    mean_y = Mean.from_sums(Y, sums.y, sums.spread_y, n, rows.n)
    calculator = Calculator(digits, {n: rows.count, MEANS[X]: mean_x.value, MEANS[Y]: mean_y.value})
    for row, (x, y) in enumerate(rows.written, 1):
        calculator.bindings |= {X.for_row(row): x, Y.for_row(row): y}
    if rows.others:
        others = rows.other_sums.shift_origin(Fraction(mean_x.value), Fraction(mean_y.value))
        for pair, term in TERMS.items():
            calculator.bindings[Total(term.name).create_subtotal_symbol()] = round_significant(
                getattr(others, pair), digits
            )

    def evaluate_formula(formula: Formula) -> WorkedFormula:
        return WorkedFormula.from_formula(calculator, formula, written_count)

    columns = tuple(map(evaluate_formula, (X_DEVIATION, Y_DEVIATION, *TERMS.values())))
    spreads = {
        pair: evaluate_formula(Formula(SPREADS[pair], Total(term.name)))
        for pair, term in TERMS.items()
    }
    xx, _, yy = SPREADS.values()
    w, b = build_solution_formulas(notation)
    statistics = (
        Formula(SD_X, Root(xx / n)),
        Formula(SD_Y, Root(yy / n)),
        R,
        Formula(w.name, CORRELATION * (SD_Y / SD_X)),
    )
    return ClosedForm(
        (mean_x, mean_y),
        columns,
        spreads,
        tuple(map(calculator.evaluate_formula, (w, b) if sums.spread_x else ())),
        tuple(
            map(calculator.evaluate_formula, statistics if sums.spread_x and sums.spread_y else ())
        ),
    )
