"""The grader against simulated students, in every kind of lesson. Run with -s for the counts."""

import os
from decimal import Decimal
from functools import cache

import pytest
from examples import create_lesson
from practice.simulated_student import Rounding, compute_entries
from practice.simulation import Simulation
from runners import ROOT
from topics.references import RUNS

from generator.lesson.loader import load_lesson
from generator.lesson.source import open_source

pytestmark = pytest.mark.programs  # The grader runs in Node.

STUDENT_COUNT = int(os.environ.get("STUDENT_COUNT", "20"))  # Of each kind, in each lesson.
LESSON_FILES = ["default", "penguins", "features", "batches", "momentum", "ridge", "logistic"]
LESSON_SETTINGS = {
    "adam": RUNS["adam"]["settings"],
    "all-together": RUNS["all-together"]["settings"],
    "subtotals": {
        "points": [[Decimal("0.13") * k, k * k % 11] for k in range(1, 16)],
        "loss": "half-mse",
        "error": "actual-predicted",
    },
}


@cache
def load_simulation(name):
    if name in LESSON_SETTINGS:
        return Simulation(create_lesson(**LESSON_SETTINGS[name]))
    return Simulation(load_lesson(open_source(ROOT / f"lessons/{name}.toml", {})))


@pytest.mark.parametrize("name", [*LESSON_FILES, *LESSON_SETTINGS])
def test_no_student_is_given_a_false_cause_or_solved_over_a_wrong_entry(name):
    counts, failures = load_simulation(name).run_students(STUDENT_COUNT)
    print(name, dict(sorted(counts.items())))
    assert failures == []
    # A grader that refuses everything and names nothing would pass the assertion above.
    assert counts["honest: solved"] >= 0.8 * counts["honest"] > 0
    assert counts["listed: named"] >= 0.7 * counts["listed"] > 0


def grade_entry(name, key, text, problem_index=0, shows_working=True):
    """The verdict on `text`, after correct six-digit entries in the earlier fields or none."""
    simulation = load_simulation(name)
    lines = compute_entries(simulation.get_problem(problem_index), Rounding(6), 0)
    keys = list(simulation.get_fields(problem_index))
    entries = {one: lines[one] for one in keys[: keys.index(key)] if shows_working}
    (result,) = simulation.grade_attempts([(problem_index, entries | {key: text})])
    verdict = result["verdicts"][key]
    return verdict["mistakes"] or verdict["kind"]


def test_a_dropped_row_is_named_and_is_not_taken_for_a_nearby_mistake():
    assert grade_entry("default", "sum.error", "-7.516") == ["row-dropped"]
    assert grade_entry("default", "sum.error", "-7.440") == ["new-w-used"]


def test_rounding_that_could_explain_an_entry_is_not_called_a_mistake():
    verdict = grade_entry("logistic", "grad.w", "0.0346", shows_working=False)
    assert verdict in ("unconfirmed", "correct-own-rounding")
    assert grade_entry("logistic", "grad.w", "0.0680", shows_working=False) == ["two-added"]


def test_six_digit_working_does_not_excuse_a_three_digit_error():
    assert grade_entry("logistic", "sum.product", "0.272") == "correct-rounded"
    assert grade_entry("logistic", "sum.product", "0.286") == "wrong"


@pytest.mark.parametrize("shows_working", [False, True])
def test_a_mistake_that_does_not_change_a_line_is_not_named_there(shows_working):
    assert not isinstance(grade_entry("momentum", "sum.square", "192", 0, shows_working), list)
    # Row 3 has class 1, and its loss is 0.60947.
    assert not isinstance(grade_entry("logistic", "row-loss.3", "0.611", 0, shows_working), list)


def test_an_added_gradient_does_not_pass_by_rounding():
    # b = 1, and the step is 0.004.
    assert grade_entry("features", "new.b", "0.996", 66) == "correct"
    assert grade_entry("features", "new.b", "1.004", 66) == ["gradient-added"]
    assert grade_entry("features", "new.b", "1.00", 66) == "imprecise"
    assert grade_entry("features", "new.b", "3.00", 84) == "unchanged"
