"""Linear separability of two classes, decided in exact arithmetic.

In floats, classes that barely overlap look the same as classes that touch or barely miss.
"""

import math
from collections.abc import Sequence
from enum import Enum, auto
from fractions import Fraction
from operator import mul


class Separation(Enum):
    COMPLETE = auto()  # A hyperplane has every row strictly on the side of its class.
    QUASI_COMPLETE = auto()  # The same, except for rows on the hyperplane.
    OVERLAP = auto()  # Only in this case does the unpenalized log loss have a minimum.


def classify_separation(
    features: Sequence[Sequence[Fraction]], ys: Sequence[int], has_bias: bool = True
) -> Separation:
    """`features` has one column per feature, and each of `ys` is 0 or 1."""
    columns = [*map(_scale_to_integers, features), *[[1] * len(ys)] * has_bias]
    signed_rows = sorted(
        {tuple(x if y else -x for x in row) for *row, y in zip(*columns, ys, strict=True)}
    )
    # Stiemke's lemma: the classes overlap if strictly positive multiples of the rows sum to zero.
    if _is_in_cone(signed_rows, [-sum(column) for column in zip(*signed_rows, strict=True)]):
        return Separation.OVERLAP
    # Gordan's lemma: no hyperplane is strict if a convex combination of the rows is zero.
    if _is_in_cone([(*row, 1) for row in signed_rows], [0] * len(columns) + [1]):
        return Separation.QUASI_COMPLETE
    return Separation.COMPLETE


def _scale_to_integers(values: Sequence[Fraction]) -> list[int]:
    multiple = math.lcm(*(value.denominator for value in values))
    return [value.numerator * (multiple // value.denominator) for value in values]


def _is_in_cone(vectors: Sequence[Sequence[int]], target: Sequence[int]) -> bool:
    """Return True if `target` is a non-negative combination of `vectors`.

    This is phase one of the revised simplex method. Each tableau row holds a basic variable's
    value, then that row of the inverse basis.
    """
    dimensions = range(len(target))
    vectors = [[-v[j] if target[j] < 0 else v[j] for j in dimensions] for v in vectors]
    tableau = [
        [*map(Fraction, (abs(target[i]), *(i == j for j in dimensions)))] for i in dimensions
    ]
    artificial = set(dimensions)
    while any(tableau[i][0] for i in artificial):
        prices = _scale_to_integers(
            [sum((tableau[i][j + 1] for i in artificial), Fraction()) for j in dimensions]
        )
        gain, entering = max((sum(map(mul, prices, v, strict=True)), v) for v in vectors)
        if gain <= 0:
            return False
        direction = [sum(map(mul, row[1:], entering, strict=True)) for row in tableau]
        # Comparing whole rows is the lexicographic ratio test, which prevents cycling.
        pivot_row, leaving = min(
            ([value / direction[i] for value in tableau[i]], i)
            for i in dimensions
            if direction[i] > 0
        )
        tableau = [
            [value - factor * pivot for value, pivot in zip(row, pivot_row, strict=True)]
            for row, factor in zip(tableau, direction, strict=True)
        ]
        tableau[leaving] = pivot_row
        artificial.discard(leaving)
    return True
