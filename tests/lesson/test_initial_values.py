"""`w0` is the starting slope, which is ambiguous when the intercept's symbol is w_0."""

import pytest
from examples import create_lesson
from runners import slopewalk

from generator.errors import InputError


@pytest.mark.parametrize("intercept", ["w_0", "w0", "w₀", "w_{0}", r"\w_0", "W_0", "𝑤₀"])
def test_w0_without_b0_is_rejected_for_every_spelling(intercept):
    with pytest.raises(InputError, match=r"--w0 sets the starting slope \(w₁\), and --b0 sets"):
        create_lesson(symbols=f"w_1,{intercept},alpha,J", w0=1)


def test_any_nonzero_weight_of_several_is_rejected():
    with pytest.raises(InputError, match=r"slope \(w₁, w₂\).*intercept \(w₀\)"):
        create_lesson(points=[[1, 2, 6], [2, 1, 5]], symbols="w,w_0,alpha,J", w0="0,1")


def test_a_lesson_file_gets_the_advice_as_a_key(tmp_path):
    (tmp_path / "lesson.toml").write_text('symbols = ["w_1", "w_0", "alpha", "J"]\nw0 = 1')
    message = slopewalk("table", "lesson.toml", cwd=tmp_path, expect=2).stderr
    assert "add b0 = 0 in lesson.toml" in message


@pytest.mark.parametrize(
    ("symbols", "settings", "expected"),
    [
        ("w_1,w_0", {"w0": 1, "b0": 0}, (1, 0)),
        ("w_1,w_0", {"b0": 1}, (0, 1)),
        ("w_1,w_0", {"w0": 0}, (0, 0)),
        ("w_0,b", {"w0": 1}, (1, 0)),
        ("theta_1,theta_0", {"w0": 1}, (1, 0)),
    ],
)
def test_unambiguous_initial_values_are_used(symbols, settings, expected):
    start = create_lesson(symbols=f"{symbols},alpha,J", **settings).history.descent.start
    assert (start.w, start.b) == expected
