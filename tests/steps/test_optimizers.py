from decimal import Decimal

import pytest
from arithmetic import check_page
from examples import create_lesson

from generator.export.worksheets.course import Course
from generator.export.worksheets.problems import Problem
from generator.export.worksheets.writing import write_worksheet
from generator.optimizers.adam import Adam
from generator.optimizers.momentum import Momentum
from generator.rendering.messages import load_messages

# The rate, and w and b after each of five steps on the built-in example, from PyTorch's
# SGD(momentum=0.9) and Adam.
PYTORCH = {
    Momentum: (
        "0.01",
        [0.5, 1.3316, 2.264696, 3.06810608, 3.564388304],
        [0.14, 0.3732, 0.63572, 0.86339184, 1.0069422944],
    ),
    Adam: (
        "0.1",
        [0.09999999998, 0.199808421171, 0.299280478559, 0.398257645054, 0.496566977156],
        [0.0999999999286, 0.199803510626, 0.299261587572, 0.398210763899, 0.496472277663],
    ),
}


def evaluate_steps(optimizer, **settings):
    settings = {"digits": 10, "learning_rate": PYTORCH[optimizer][0], "epochs": 5} | settings
    evaluator = create_lesson(optimizer=optimizer.key, **settings).evaluator
    return evaluator, evaluator.evaluate_steps(
        evaluator.program.create_initial_values(Decimal(0), Decimal(0)), 5
    )


@pytest.mark.parametrize("optimizer", PYTORCH)
def test_the_worked_steps_are_pytorch_s(optimizer):
    _, steps = evaluate_steps(optimizer)
    for key, expected in zip(("new.w", "new.b"), PYTORCH[optimizer][1:], strict=True):
        assert [float(step[key].result) for step in steps] == pytest.approx(expected, rel=1e-8)


@pytest.mark.parametrize("optimizer", PYTORCH)
def test_a_sheet_asks_for_every_stage_and_its_key_holds_on_a_calculator(optimizer, tmp_path):
    evaluator, steps = evaluate_steps(optimizer, digits=6)
    words = load_messages(evaluator.program)
    write_worksheet(
        Course("A course", evaluator.notation, 5, evaluator.program.config),
        tmp_path,
        "S",
        Problem(evaluator, steps[1].before),
    )
    sheet, key = ((tmp_path / name).read_text("utf-8") for name in ("sheets/S.md", "keys/S-key.md"))
    assert all(f"| ${answer.formula.name}$ |" in sheet for answer in steps[0].answers)
    assert all(
        words.mistakes[mistake.key].name in key for mistake in evaluator.program.optimizer.mistakes
    )
    assert check_page(key) > 130


@pytest.mark.parametrize("optimizer", PYTORCH)
def test_every_mistake_changes_the_second_step(optimizer):
    evaluator, steps = evaluate_steps(optimizer)
    for mistake in evaluator.program.optimizer.mistakes:
        wrong = evaluator.create_mistake_simulator(steps[1])(mistake)["new.w"].result
        assert abs(wrong - steps[1]["new.w"].result) > Decimal("0.01"), mistake.key


def test_an_optimizer_leaves_the_instructor_s_letters_alone():
    evaluator, _ = evaluate_steps(Adam, symbols="m,beta_0,alpha,J")
    rule = str(evaluator.program.optimizer.stages[0].formulas[0])
    assert rule.startswith(r"\weight{u_{m}^{\text{new}}} = \gamma_1")
