"""One feature's mean and standard deviation, as worked equations."""

from dataclasses import dataclass
from decimal import Decimal

from generator.data.means import MEANS, SD_DIGITS, Mean
from generator.data.sufficient_statistics import SufficientStatistics
from generator.models.notation import Notation, X, Z
from generator.symbolic.equations import Calculator, Equation, Formula, format_symbol_value
from generator.symbolic.expressions import Root, Symbol
from generator.symbolic.rounding import CALCULATOR_DIGITS, round_significant

MEAN, SD = MEANS[X], Symbol("sd", r"\text{sd}")  # Not s, which is a score.
SPREAD = Symbol("spread.xx", r"\sum (x_i - \bar{x})^2")
STANDARDIZED = Formula(Z, (X - MEAN) / SD)


@dataclass(frozen=True)
class StandardScaler:
    """Scales by the rounded mean and sd, exactly as they are printed."""

    worked_mean: Mean
    spread: str  # The sum of the squared deviations from the mean, as LaTeX.
    worked_sd: Equation

    @classmethod
    def from_statistics(cls, sums: SufficientStatistics, notation: Notation) -> StandardScaler:
        n, spread = notation.n, round_significant(sums.spread_x, CALCULATOR_DIGITS)
        calculator = Calculator(SD_DIGITS, {n: Decimal(sums.n), SPREAD: spread})
        return cls(
            Mean.from_sums(X, sums.x, sums.spread_x, n, sums.n),
            format_symbol_value(SPREAD, sums.spread_x, spread),
            calculator.evaluate_formula(Formula(SD, Root(SPREAD / n))),
        )

    @property
    def mean(self) -> Decimal:
        return self.worked_mean.value

    @property
    def sd(self) -> Decimal:
        return self.worked_sd.result
