from decimal import Decimal

import pytest
from examples import create_lesson

# On y = 2x + 1. Eight rows are written out.
THIRTEEN = [[x, 2 * x + 1] for x in range(1, 14)]


def compute_mistaken_results(**settings):
    """For each mistake, every (loss, new w, new b) that it can give in the first step."""
    lesson = create_lesson(**settings)
    results_by_mistake = {}
    for mistake in lesson.evaluator.mistakes:
        step = lesson.evaluator.create_mistake_simulator(lesson.steps[0])(mistake)
        results = (step[key].result for key in ("loss", "new.w", "new.b"))
        results_by_mistake.setdefault(mistake.key, set()).add(
            tuple(round(result, 6) for result in results)
        )
    return results_by_mistake


def parse_triples(*triples):
    return {tuple(map(Decimal, triple.split())) for triple in triples}


@pytest.mark.parametrize("error", ["predicted-actual", "actual-predicted"])
def test_the_default_first_step_goes_wrong_in_the_known_ways(error):
    sign = "-" if error == "predicted-actual" else ""
    assert compute_mistaken_results(error=error) == {
        "two-dropped": parse_triples("57 0.25 0.07"),
        "not-divided": parse_triples("285 2.5 0.7"),
        "sign-flipped": parse_triples("57 -0.5 -0.14"),
        "gradient-added": parse_triples("57 -0.5 -0.14"),
        "new-w-used": parse_triples("57 0.5 0.11"),
        "x-left-out": parse_triples("57 0.14 0.14"),
        "not-squared": parse_triples(f"{sign}7 0.5 0.14"),
    }


def test_a_halved_loss_has_mistakes_of_its_own():
    results_by_mistake = compute_mistaken_results(loss="half-mse")
    assert results_by_mistake["half-forgotten"] == parse_triples("57 0.5 0.14")
    assert results_by_mistake["bare-sum"] == parse_triples("285 0.25 0.07")
    assert "two-dropped" not in results_by_mistake


def test_a_subtotal_has_mistakes_of_its_own():
    # Over the 8 rows shown Σy² = 968, Σxy = 444 and Σy = 80; over all, 3653, 1729 and 195.
    results_by_mistake = compute_mistaken_results(points=THIRTEEN, learning_rate="0.0013")
    assert results_by_mistake["subtotal-left-out"] == parse_triples("74.461538 0.0888 0.016")
    assert results_by_mistake["rows-shown"] == parse_triples("456.625 0.561925 0.063375")


def test_x_for_z_is_a_mistake_only_when_x_is_standardized():
    results_by_mistake = compute_mistaken_results(
        points=[[1, 3], [3, 7]], standardize=True, learning_rate="0.1"
    )
    assert results_by_mistake["x-for-z"] == parse_triples("29 2.4 1")
    assert "x-for-z" not in compute_mistaken_results()


def test_a_sum_cannot_be_left_undivided():
    assert "not-divided" not in compute_mistaken_results(loss="sse")


def test_a_mistake_leaves_what_it_does_not_touch_as_it_was_printed():
    lesson = create_lesson(loss="log", w0="0.3", learning_rate="0.1", epochs=1, digits=3)
    (step,) = lesson.steps
    mistake = next(mistake for mistake in lesson.evaluator.mistakes if mistake.key == "log-ten")
    wrong = lesson.evaluator.create_mistake_simulator(step)(mistake)
    assert wrong.after == step.after
    assert float(wrong["loss"].result / step["loss"].result) == pytest.approx(0.4343, rel=0.01)
