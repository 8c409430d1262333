"""Problems other than the lesson's own step, and optimizers other than plain descent."""

import json
from dataclasses import replace
from decimal import Decimal
from fractions import Fraction

import pytest
from examples import EDGE_CASES, create_lesson
from jinja2 import ChoiceLoader, DictLoader
from practice.practice_page import round_results
from practice.student import MISTAKE_NAMES, compute_step, round_significant

from generator.export.worksheets import problems as worksheets
from generator.optimizers.optimizer import Optimizer, UpdateRule
from generator.pages.renderer import PageRenderer
from generator.rendering.environment import get_environment
from generator.symbolic.equations import Formula
from generator.symbolic.expressions import Symbol


def list_small_problems(**settings):
    *_, page = PageRenderer(create_lesson(**settings, pages="practice")).pages.values()
    small = json.loads(page.script_json)["small"]
    for line in small["values"]:
        given = dict(zip(small["keys"], line.split(), strict=True))
        points = tuple((given[f"x.{i}"], given[f"y.{i}"]) for i in range(1, small["rowCount"] + 1))
        yield points, given["w"], given["b"], given["rate"]


@pytest.mark.parametrize("standardize", [False, True])
@pytest.mark.parametrize("loss", ["mse", "half-mse", "sse"])
def test_small_problems_differ_end_in_few_figures_go_downhill_and_show_mistakes(loss, standardize):
    problems = list(list_small_problems(loss=loss, standardize=standardize))
    assert len({points for points, *_ in problems}) == 120
    for points, w, b, rate in problems:
        assert len(points) != worksheets.ROW_COUNT
        right = compute_step(points, w, b, rate, loss)
        assert all(round_significant(value, 6) == value for value in right.values())
        assert (
            compute_step(points, right["next-w"], right["next-b"], rate, loss)["loss"]
            < right["loss"]
        )
        # Standardized inputs add up to zero, so that a new w does not move the sum of the errors.
        hidden = ["new-w-used"] * standardize + ["not-divided"] * (loss == "sse")
        for mistake in MISTAKE_NAMES.keys() - hidden:
            assert round_results(
                compute_step(points, w, b, rate, loss, mistake=mistake), 3
            ) != round_results(right, 3)


def test_a_problem_keeps_its_number():
    first, *_, last = list_small_problems()
    assert first == (
        (("2", "17"), ("3", "21"), ("4", "25"), ("5", "30"), ("6", "34")),
        "3",
        "5",
        "0.01",
    )
    assert last == (
        (("2", "10"), ("3", "14"), ("4", "16"), ("5", "20"), ("6", "22")),
        "3",
        "2",
        "0.01",
    )


@pytest.mark.parametrize(
    "settings",
    [
        {"points": [[2, 5]], "loss": "half-mse", "error": "actual-predicted"},
        EDGE_CASES["years"] | {"loss": "sse", "symbols": "m,c,eta,L"},
    ],
)
def test_another_problem_is_graded_counted_and_worked_in_the_lessons_loss(practice, settings):
    page = practice.open(**settings).page
    page.get_by_role("button", name="Another problem").last.click()
    practice.read_problem(small=True)
    assert page.locator(".sw-blank:visible").count() == 18
    assert "sign flipped" in practice.get_verdict(
        "error-5", round_significant(-practice.compute_step()["error-5"], 6)
    )
    results = round_results(practice.compute_step(), 6)
    assert not practice.list_rejected(results)
    assert page.get_by_text("1 of 121 solved").is_visible()

    page.locator(".sw-revealed > summary").last.click()
    working = page.locator(".sw-revealed").last.locator(".sw-equation:visible").last
    assert working.text_content().strip().replace("−", "-").endswith(f"={results['next-b']}")

    practice.select_problem(0)
    assert not practice.list_rejected(round_results(practice.compute_step(), 6))
    page.get_by_role("button", name="Another problem").first.click()
    assert page.locator("option:checked").inner_text() == "Problem 2"


class HeavyBall(Optimizer):
    key = "heavy"
    WORDS = """
    optimizer: {name: heavy ball, batch_step: Roll on.}
    stages:
      velocity: {title: Gather speed, purpose: Roll on., task: Roll on., chapter: descent}
      update: {title: Update, purpose: Move., task: Move., chapter: descent}
    quantities:
      rate: {name: learning rate}
      beta: {name: momentum}
      new.v.w: {name: velocity of the weight}
      new.v.b: {name: velocity of the bias}
    mistakes:
      stale: {name: Old velocity used, advice: Use the new one.}
    """

    def define_settings(self, beta):
        self.beta = Symbol("beta", "B")
        return {self.beta: beta}

    def define_rule(self, w, gradient):
        rate, v = self.notation.rate, Symbol(f"v.{w.key}", f"v_{w.key}")
        new_v, new_w = v.add_label("new"), w.add_label("new")
        return UpdateRule(
            state={v: Decimal(0)},
            stages={
                "velocity": [Formula(new_v, self.beta * v + gradient)],
                "update": [Formula(new_w, w - rate * new_v)],
            },
            mistakes={"stale": [Formula(new_w, w - rate * v)]},
        )


@pytest.mark.parametrize("problem", [0, 1])
def test_an_optimizer_needs_only_its_formulas_mistakes_and_words(practice, monkeypatch, problem):
    words = DictLoader({"words/heavy.yml.j2": HeavyBall.WORDS})
    monkeypatch.setattr(
        get_environment(), "loader", ChoiceLoader([words, get_environment().loader])
    )
    lesson = create_lesson()
    program = lesson.program
    program = replace(program, optimizer=HeavyBall(program.model, Decimal("0.01")))
    evaluator = replace(lesson.evaluator, program=program)
    steps = evaluator.evaluate_steps(
        evaluator.program.create_initial_values(Decimal(0), Decimal(0)), 2
    )
    practice.open(replace(lesson, evaluator=evaluator, steps=steps)).select_problem(problem)

    w, _, rate = practice.start
    old = Fraction(
        practice.page.locator('[data-value="v.w"]').first.text_content().replace("−", "-")
    )
    new = Fraction("0.9") * old + practice.compute_step()["grad-w"]
    assert not practice.list_rejected(round_results({"new-v-w": new, "next-w": w - rate * new}, 4))
    verdicts = practice.fill_fields(
        {"new-v-w": round_significant(new, 4), "next-w": f"{w - rate * old:.4f}"}
    )
    assert "Old velocity used" in verdicts["next-w"]
