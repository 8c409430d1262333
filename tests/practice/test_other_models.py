import re

import pytest
from examples import create_lesson
from practice.practice_page import parse_number
from topics.reference_loop import iter_updates
from topics.references import RUNS

ALL_TOGETHER = RUNS["all-together"]["settings"]


def read_given(practice, key):
    return float(parse_number(practice.page.locator(f"[data-value='{key}']").first.text_content()))


def read_visible_rows(practice):
    rows = practice.page.locator(".sw-table:visible tbody tr").all_inner_texts()
    return [[float(parse_number(cell)) for cell in row.split("\t")[1:]] for row in rows]


def compute_expected_answers(practice, n):
    """For two features, a log loss, a penalty, a batch and Adam."""
    keys, points = ("w1", "w2", "b"), read_visible_rows(practice)
    m, v = (
        [read_given(practice, f"{average}.{key}") for key in keys]
        for average in ("first", "second")
    )
    (row,) = iter_updates(
        points,
        read_given(practice, "rate"),
        [read_given(practice, key) for key in keys],
        1,
        loss="log",
        ridge=0.5 * len(points) / n,
        optimizer="adam",
        memory=(m, v, read_given(practice, "t")),
    )
    fields = "loss", *(f"{kind}-{key}" for kind in ("grad", "new") for key in keys)
    return {field: f"{value:.5g}" for field, value in zip(fields, row[3:], strict=True)}


def test_every_model_option_at_once_is_graded_and_its_mistakes_are_named(practice):
    practice.show(create_lesson(**ALL_TOGETHER, iterations=3))
    for problem in 0, 1:
        practice.page.get_by_label("Problem", exact=True).select_option(index=problem)
        n = read_given(practice, "n") if problem else len(ALL_TOGETHER["points"])
        right = compute_expected_answers(practice, n)
        assert practice.list_rejected(right) == {}
        assert "✗" in practice.get_verdict("new-w1", float(right["new-w1"]) + 0.37)
        assert "Factor 2 added" in practice.get_verdict("grad-b", 2 * float(right["grad-b"]))


def test_an_impossible_probability_is_graded_wrong_and_breaks_nothing(practice):
    practice.show(create_lesson(loss="log", epochs=5))
    for entry in "1", "1.5", "0", "-2":
        verdicts = practice.fill_fields(
            {"prediction-1": entry, "row-loss-1": "0.123", "loss": "0.321"}
        )
        assert all(message and "✓" not in message for message in verdicts.values()), entry


def test_a_lesson_with_no_bias_is_graded_and_worked(practice):
    practice.show(create_lesson(bias=False))
    for problem in 0, 1:
        practice.page.get_by_label("Problem", exact=True).select_option(index=problem)
        w, rate, rows = (
            read_given(practice, "w"),
            read_given(practice, "rate"),
            read_visible_rows(practice),
        )
        loss = sum((w * x - y) ** 2 for x, y in rows) / len(rows)
        gradient = 2 * sum((w * x - y) * x for x, y in rows) / len(rows)
        answers = {"loss": loss, "grad-w": gradient, "new-w": w - rate * gradient}
        assert practice.list_rejected({key: f"{x:.5g}" for key, x in answers.items()}) == {}
        assert "Solved" in practice.outcome
    working = practice.page.locator('[data-formula="new.w"]').text_content()
    assert float(parse_number(re.split("[=≈]", working)[-1])) == pytest.approx(
        answers["new-w"], rel=1e-5
    )
