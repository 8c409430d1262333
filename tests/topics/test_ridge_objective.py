"""An automatic choice never changes a penalised objective."""

import pytest
from examples import create_lesson
from runners import run_table_json, slopewalk

from generator.errors import InputError
from generator.lesson.loader import load_lesson
from generator.lesson.source import open_source

# The means are 30 and 70, Sxx = 1000 and Sxy = 900, and the slope is Sxy / (Sxx + ridge).
POINTS = [[10, 52], [20, 60], [30, 72], [40, 78], [50, 88]]
RAW_SLOPE = 900 / (1000 + 2)
STANDARDIZED_SLOPE = 900 / (1000 + 2 * 200)  # The penalty is scaled by the variance of x.
FLAGS = f"--points={POINTS}", "--ridge=2"


@pytest.mark.parametrize(
    "flags", [["--optimizer=adam"], ["--learning-rate=0.0001"], ["--b0=40"], ["--no-standardize"]]
)
def test_the_optimum_is_the_same_however_it_is_trained(flags):
    assert run_table_json(*FLAGS, *flags)["best"]["w"] == pytest.approx(RAW_SLOPE)


def test_slow_raw_features_stop_the_command_with_both_choices():
    message = slopewalk("table", *FLAGS, expect=2).stderr
    assert "--standardize to" in message and "--no-standardize to" in message


def test_a_lesson_file_gets_both_choices_as_keys(tmp_path):
    (path := tmp_path / "lesson.toml").write_text(f"points = {POINTS}\nridge = 2")
    with pytest.raises(InputError, match=r"standardize = true .* standardize = false"):
        load_lesson(open_source(path))


def test_standardizing_that_init_recorded_still_applies(tmp_path):
    stored = f"points = {POINTS}\nridge = 2\nlearning_rate = 0.1\nstandardize = true"
    (path := tmp_path / "lesson.toml").write_text(stored)
    assert run_table_json(path)["best"]["w"] == pytest.approx(STANDARDIZED_SLOPE, rel=1e-3)


def test_hovering_due_to_a_short_last_batch_does_not_stop_the_lesson():
    lesson = create_lesson(ridge=2, batch_size=2)
    assert (lesson.history.outcome, lesson.scalings) == ("hovering", ())


def test_without_a_penalty_standardizing_is_still_automatic():
    assert create_lesson(points=POINTS, ridge=0, optimizer="momentum").scalings
