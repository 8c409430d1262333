"""The storage keys of a lesson's practice step in the first format of saved entries.

That format hashed the repr of classes that have since changed, so the repr is reproduced here. No
character of it may change.
"""

import hashlib
from decimal import Decimal
from functools import partial

from generator.models.program import Values
from generator.steps.evaluator import StepEvaluator
from generator.symbolic.rounding import normalize_decimal, round_to_exponent, to_exact_decimal

EVALUATOR = (
    "(Working(rows=Rows(sums=Sums(n={s.n}, x={s.x!r}, y={s.y!r}, xx={s.xx!r}, xy={s.xy!r}, "
    "yy={s.yy!r}), written={written!r}), notation=Notation(letters=Letters(w={0}, b={1}, "
    "rate={2}, loss={3}), loss_kind=<Loss.{loss.name}: '{loss}'>, "
    "error_kind=<Error.{error.name}: '{error}'>, feature='{feature}'), rate={rate!r}, "
    "digits={digits}, scaling={scaling}), Line(w={start[0]!r}, b={start[1]!r}))"
)
LETTER = "Letter(base={0.base!r}, subscript={0.subscript!r})"
SYMBOL, NUMBER = "Symbol(name={!r}, colour=None)", "Number(number={!r}, colour=None)"
EQUATION = (
    "Equation(formula=Formula(name={}, expression={}), substituted={}, result={!r}, "
    "intermediate=None)"
)
MEAN = "Quotient(above={x}, below={n})"
SPREAD = (
    "Sum(left=Product(left={n}, right={xx}, times={times!r}), sign='-', right=Square(inner={x}))"
)
SD = "Quotient(above=Root(inner={spread}), below={n})"


def compute_first_format_names(
    evaluator: StepEvaluator, rate: Decimal, before: Values
) -> list[str]:
    """Return one key per `digits` setting from 4 to 12, since digits do not change the problem.

    `rate` must not be normalized. The first format supported only simple linear regression.
    """
    if evaluator.program.config.model_options:
        return []
    notation = evaluator.notation
    format_repr = partial(
        EVALUATOR.format,
        *map(LETTER.format, notation.letters),
        s=evaluator.rows.sums,
        written=evaluator.rows.written,
        loss=notation.loss_kind,
        error=notation.error_kind,
        feature=notation.feature,
        rate=rate,
        scaling=_format_scaling_repr(evaluator),
        start=tuple(before.values()),
    )
    return [hashlib.sha256(format_repr(digits=n).encode()).hexdigest()[:16] for n in range(4, 13)]


def _format_scaling_repr(evaluator: StepEvaluator) -> str:
    if not evaluator.scalings:
        return "None"
    (scaling,), sums = evaluator.scalings, evaluator.rows.sums
    spread = to_exact_decimal(sums.n * sums.spread_x)
    names = {"n": "n", "x": r"\sum x_i", "xx": r"\sum x_i^2", "spread": r"\Delta"}
    values = {
        "n": Decimal(sums.n),
        "x": to_exact_decimal(sums.x),
        "xx": to_exact_decimal(sums.xx),
        "spread": spread,
    }
    symbols = {key: SYMBOL.format(name) for key, name in names.items()}
    numbers = {key: NUMBER.format(value) for key, value in values.items()}

    def format_equation(name: str, tree: str, result: Decimal) -> str:
        trees = tree.format(**symbols, times=r"\,"), tree.format(**numbers, times=r"\times")
        return EQUATION.format(SYMBOL.format(name), *trees, result)

    return "Scaling(worked_mean={}, worked_spread={}, worked_sd={})".format(
        format_equation(
            r"\bar{x}", MEAN, round_to_exponent(sums.x / sums.n, scaling.sd.adjusted() - 5)
        ),
        format_equation(r"\Delta", SPREAD, spread),
        format_equation(
            "s", SD, normalize_decimal(scaling.sd) if scaling.worked_sd.is_exact else scaling.sd
        ),
    )
