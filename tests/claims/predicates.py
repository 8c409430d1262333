"""Comparisons that several rules share. `t` is a Truth, and a printed value is a PrintedNumber."""

import re
from fractions import Fraction

from claims.truth import B, W, get_sign

OPTION_TERMS = {
    "batches": "batch|[Uu]pdate by",
    "logistic": "class|score|sigmoid",
    "ridge": "penalty",
    "standardized": "standard|units",
}


def is_general(t):
    """The rule for a statement that holds for any data. Its ID still fixes its antonyms."""
    return True


def create_constant_rule(*expected):
    """Return the rule for a general statement that prints these constants."""
    return lambda t, *values: values == expected


def is_change(values, rise, are_ends):
    """Judge "fell from a to b", "rose from a to b" and "stayed at a"."""
    old, new = values if rise else values * 2
    return sum(rise) == get_sign(new - old) and len(rise) < 2 and are_ends(old, new)


def is_loss(t, printed, line):
    """A run that has fallen through 30 powers of ten is down to its own rounding."""
    return printed.is_rounding_of(
        t.compute_loss(line), (t.compute_loss(t.start) + t.compute_loss((0, 0))) / 10**30
    )


def is_line(line, w, b):
    tolerance = (abs(line[W]) + abs(line[B])) / 10**20
    return w.is_rounding_of(line[W], tolerance) and b.is_rounding_of(line[B], tolerance)


def is_limit(t, printed):
    return t.limit * Fraction(999, 1000) < printed <= t.limit + t.limit / 10**30


def is_needed_steps(t, printed):
    """Past 1e24, the pages print that bound."""
    if printed == 10**24:
        return t.steps_to_converge >= printed
    return abs(printed - t.steps_to_converge) <= t.steps_to_converge // (
        20 if printed >= 10**9 else 5000
    )


def is_within_rounding(t, printed, value, term_size=None):
    """Return True if only the rounding of terms of `term_size` separates the two."""
    return abs(printed - value) <= t.rounding * abs(term_size or value)


def is_worst_row(t, row):
    sizes = list(map(abs, t.printed_residuals))
    return is_within_rounding(t, sizes[int(row) - 1], max(sizes))


def is_prediction(t, line, x, printed):
    terms = line[W] * x, line[B]
    return printed.is_rounding_of(
        sum(terms), sum(map(abs, terms)) * min(t.rounding, Fraction(1, 5000))
    )


def has_option_terms(t, text, *options):
    """Return True if `text` has each option's technical term exactly when the lesson has it."""
    return all(bool(re.search(OPTION_TERMS[name], text)) == t.has_option(name) for name in options)
