"""Seeded students, and an audit of what they are told. It shares no code with the grader."""

import random
from contextlib import suppress
from dataclasses import dataclass, replace
from decimal import ROUND_HALF_EVEN, ROUND_HALF_UP, Decimal, DecimalException

from practice.step_calculator import StepCalculator

UNLISTED_FORMULAS = [
    "bias-omitted",
    "absolute-error",
    "row-repeated",
    "count-off-by-one",
    "rate-omitted",
]


def round_digits(value, digits, rounding=ROUND_HALF_UP):
    exponent = value.adjusted() - digits + 1
    return value.quantize(Decimal(1).scaleb(exponent), rounding) if value else Decimal(0)


@dataclass(frozen=True)
class Rounding:
    digits: int = 3
    decimals: int | None = None  # If set, `digits` is only the minimum.
    rounds_parts: bool = False
    uses_calculator_values: bool = False
    is_mixed: bool = False  # Chooses the digits afresh for each result.
    ties: str = ROUND_HALF_UP

    def apply(self, value, rng):
        digits = self.digits + (rng.choice([0, 1, 3]) if self.is_mixed else 0)
        if self.decimals is not None:
            digits = max(digits, value.adjusted() + 1 + self.decimals)
        rounded = round_digits(value, digits, self.ties)
        return value.normalize() if rounded == value else rounded


EXACT = Rounding(25)
UNIFORM_ROUNDINGS = [
    replace(rounding, rounds_parts=rounds_parts, ties=ties)
    for rounding in (*map(Rounding, range(3, 7)), *(Rounding(decimals=n) for n in range(2, 7)))
    for rounds_parts in (False, True)
    for ties in (ROUND_HALF_UP, ROUND_HALF_EVEN)
]
AUDITED_ROUNDINGS = EXACT, replace(EXACT, uses_calculator_values=True), *UNIFORM_ROUNDINGS
STUDENT_ROUNDINGS = [
    *(Rounding(digits) for digits in (3, 4, 6)),
    *(Rounding(digits, uses_calculator_values=True) for digits in (3, 5)),
    Rounding(3, rounds_parts=True),
    *(Rounding(decimals=decimals) for decimals in (2, 3)),
    Rounding(3, is_mixed=True),
]


def corrupt_value(value, rng):
    """A copying or arithmetic error."""
    sign, digits, exponent = value.as_tuple()
    digits, index = list(digits), rng.randrange(len(digits))
    match rng.choice(["digit", "digit", "transposed", "point", "sign"]):
        case "point":
            exponent += rng.choice([-1, 1])
        case "sign":
            sign = 1 - sign
        case "transposed" if index:
            digits[index - 1 : index + 1] = digits[index], digits[index - 1]
        case _:
            digits[index] = (digits[index] + rng.randint(1, 9)) % 10
    return Decimal((sign, tuple(digits), exponent))


def compute_entries(problem, rounding, seed, mistake=(None, None), corrupted_key=None):
    """Every line as the student writes it."""
    entries = {}
    parameters = *(f"w{suffix}" for suffix in problem.suffixes), "b"
    old_parameters = {f"new.{name}": problem.given[name] for name in parameters}

    def carry(key, value):
        rng = random.Random(f"{seed} {key}")
        entries[key] = rounding.apply(value, rng)
        if key in old_parameters and entries[key] == old_parameters[key]:
            entries[key] = round_digits(value, 8)  # The page asks for enough to show the change.
        if key == corrupted_key:
            entries[key] = value = corrupt_value(entries[key], rng)
        return value if rounding.uses_calculator_values else entries[key]

    StepCalculator(problem, carry, create_part_rounder(rounding, None), *mistake).compute_step()
    return entries


def create_part_rounder(rounding, rng):
    return lambda value: rounding.apply(value, rng) if rounding.rounds_parts else value


@dataclass(frozen=True)
class Student:
    kind: str  # honest, listed or unlisted.
    rounding: Rounding
    mistake: str | None
    entries: dict[str, Decimal]  # In page order, without the skipped fields.
    has_visible_error: bool  # Whether an entry differs from what the same rounding gives honestly.


def create_student(problem, fields, kind, seed):
    """`fields` maps each key, in page order, to whether it is an answer."""
    rng = random.Random(seed)
    rounding, fill_rate = rng.choice(STUDENT_ROUNDINGS), rng.choice([1, 1, 0.5, 0])
    keys = [key for key, is_answer in fields.items() if is_answer or rng.random() < fill_rate]
    honest = compute_entries(problem, rounding, seed)
    while True:
        mistake, corrupted_key = (None, None), None
        if kind == "listed":
            mistakes = problem.list_mistakes()
            name = rng.choice(sorted({name for name, _ in mistakes}))
            mistake = rng.choice([one for one in mistakes if one[0] == name])
        elif kind == "unlisted" and rng.random() < 0.3:
            mistake = rng.choice(UNLISTED_FORMULAS), rng.randint(1, problem.row_count)
        elif kind == "unlisted":
            corrupted_key = rng.choice(list(honest))
        with suppress(DecimalException):  # Such as the root of a corrupted, negative value.
            lines = compute_entries(problem, rounding, seed, mistake, corrupted_key)
            entries = {key: lines[key] for key in keys}
            differs = any(entries[key] != honest[key] for key in keys)
            is_negated_error = f"{corrupted_key}".startswith("error.") and (
                lines[corrupted_key] == -honest[corrupted_key]
            )
            name = "sign-flipped" if is_negated_error else mistake[0]
            return Student(kind, rounding, name, entries, differs)


def is_rounded_to(value, entry):
    """At the entry's last nonzero digit, or its third. A tie may go either way."""
    digits = max(len(entry.normalize().as_tuple().digits), 3)
    unit = Decimal(1).scaleb(min(entry.adjusted(), value.adjusted()) - digits + 1)
    return abs(value - entry) <= unit / 2 if entry else abs(value) < Decimal("1e-20")


def recompute_entry(problem, entries, key, rounding, mistake=(None, None), rng=None):
    """The unrounded value of `key` from the entries before it, or None outside a domain."""
    earlier_keys, results = list(entries)[: list(entries).index(key)], {}

    def carry(line, value):
        results[line] = value
        if line not in earlier_keys:
            return rounding.apply(value, rng)
        is_carried = rng.random() < 0.5 if rounding.is_mixed else rounding.uses_calculator_values
        if is_carried and is_rounded_to(value, entries[line]):
            return value
        return rounding.apply(entries[line], rng) if rounding.rounds_parts else entries[line]

    with suppress(DecimalException):
        StepCalculator(problem, carry, create_part_rounder(rounding, rng), *mistake).compute_step()
    return results.get(key)


def is_true_cause(problem, student, key, name):
    """Whether mistake `name` gives the entry from the earlier ones, and correct work does not."""
    entries = student.entries
    correct = recompute_entry(problem, entries, key, EXACT)
    if correct is not None and is_rounded_to(correct, entries[key]):
        return False
    variants = [
        mistake
        for mistake in problem.list_mistakes()
        if mistake[0] == name and recompute_entry(problem, entries, key, EXACT, mistake) != correct
    ]
    if variants and name == student.mistake:
        return True
    values = (
        recompute_entry(problem, entries, key, rounding, mistake)
        for mistake in variants
        for rounding in AUDITED_ROUNDINGS
    )
    return any(value is not None and is_rounded_to(value, entries[key]) for value in values)


def is_explained_by_rounding(problem, entries, key):
    """Whether the entry is in the range that correct work gives, rounded to 3 digits or more."""
    rng, entry = random.Random(0), entries[key]
    mixed = Rounding(rounds_parts=True, is_mixed=True)
    values = [recompute_entry(problem, {key: entry}, key, EXACT)]
    for rounding in (*AUDITED_ROUNDINGS, *[mixed] * 300):
        values.append(recompute_entry(problem, entries, key, rounding, rng=rng))
        if is_rounded_to(values[-1], entry) or min(values) <= entry <= max(values):
            return True
    return is_rounded_to(values[0], entry)
