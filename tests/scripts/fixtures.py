"""Serves fixtures.js: what pages send to their scripts, and what the scripts should compute.

It reads a JSON list of [function name, settings] on stdin, and prints the list of results.
"""

import json
import random
import sys
from dataclasses import replace
from decimal import ROUND_HALF_UP, Context
from fractions import Fraction
from itertools import product
from pathlib import Path

import examples
import reference
from topics import references

from generator.lesson.loader import load_lesson
from generator.lesson.source import open_source
from generator.pages.program_json import serialize_program
from generator.pages.renderer import PageRenderer
from generator.rendering.mathml import to_mathml
from generator.symbolic.rounding import format_as_text, round_significant

KINDS = list(product(["mse", "half-mse", "sse"], ["predicted-actual", "actual-predicted"]))


def get_page(lesson, name):
    return next(
        page for chapter, page in PageRenderer(lesson).pages.items() if chapter.name == name
    )


def get_constants():
    datasets = {name: getattr(examples, name) for name in ("CARS", "HOUSES", "LINE", "EDGE_CASES")}
    return datasets | {"LINE_RUNS": reference.RUNS, "TOPIC_RUNS": references.RUNS}


def get_quotients(cases):
    """Return each quotient as the decimal module rounds it, and as the generator prints it."""
    return [
        [
            Context(digits, ROUND_HALF_UP).divide(numerator, denominator),
            format_as_text(round_significant(Fraction(numerator, denominator), digits)),
        ]
        for numerator, denominator, digits in cases
    ]


def get_lab(**settings):
    return json.loads(get_page(examples.create_lesson(**settings), "lab").script_json)


def generate_settings(seed):
    rng = random.Random(seed)
    scale, slope = 10.0 ** rng.randint(-2, 3), rng.uniform(-5, 5)
    xs = [round(rng.uniform(-3, 12), 2) for _ in range(rng.choice([3, 6, 7, 12, 13, 40]))]
    points = [[str(x), f"{scale * (slope * x + rng.gauss(8, 3)):.4g}"] for x in xs]
    loss, error = KINDS[seed % len(KINDS)]
    standardize = rng.random() < 0.4
    return {"points": points, "loss": loss, "error": error, "standardize": standardize}


def get_practice(file=None, seed=None, **settings):
    """Return the page's data and fields, and the lesson's dataset for an independent student."""
    settings = settings if seed is None else generate_settings(seed)
    lesson = load_lesson(open_source(file and Path(file), settings))
    page = get_page(lesson, "practice")
    fields = [
        field for stage in page.evaluator.program.stages for field in page.list_answer_fields(stage)
    ]
    return {
        "data": json.loads(page.script_json),
        "fields": [{"key": field.name.key, "isAnswer": field.is_answer} for field in fields],
        "points": list(zip(lesson.dataset.xs, lesson.dataset.ys, strict=True)),
        "scalings": [[scaling.mean, scaling.sd] for scaling in lesson.scalings],
    }


def get_exact_run(rate_fraction, **settings):
    """Return the generator's run in decimals, at `rate_fraction` of the stability limit."""
    quadratic_loss = examples.create_lesson(**settings, epochs=1).history.descent.quadratic_loss
    limit, best = quadratic_loss.stability_limit, quadratic_loss.sums.least_squares
    rate = f"{float(limit) * rate_fraction:.2e}"
    lesson = examples.create_lesson(**settings, learning_rate=rate, epochs=60)
    return {
        "rate": rate,
        "limit": float(limit),
        "best": [float(best.w), float(best.b)],
        "epochs": [[*map(float, epoch.values)] for epoch in lesson.history.epochs],
        "stepsNeeded": lesson.history.descent.steps_needed,
        "scaling": [f"{value:f}" for one in lesson.scalings for value in (one.mean, one.sd)],
    }


def get_worked_step(**settings):
    """Return the last worked step's program and inputs, and the generator's MathML for it."""
    lesson = examples.create_lesson(**settings)
    step = lesson.steps[-1]
    evaluator = lesson.evaluator.for_update(step.number, step.before)
    subtotals = [worked.subtotal for worked in step.formulas if worked.subtotal]
    results = {one.formula.name: one.result for one in (*evaluator.standardized, *subtotals)}
    mathml = {}
    for worked in step.formulas:
        # The browser omits the intermediate product of an update.
        equations = [replace(equation, intermediate=None) for equation in worked.equations]
        rows = [equations[0].rows] if worked.formula.is_answer else [e.row for e in equations]
        if worked.formula.is_for_each_row and not worked.formula.is_tautology:
            rows.insert(0, worked.formula.row)
        latex = r"\begin{aligned}" + r" \\ ".join(rows) + r"\end{aligned}"
        mathml[worked.formula.name.key] = to_mathml(latex, display=True)
    given = {**evaluator.constants, **step.before, **results}
    return {
        "program": serialize_program(evaluator.program),
        # Not as literals, which would drop the trailing zeros of a rounded value.
        "given": {symbol.key: str(value) for symbol, value in given.items()},
        "rowCount": len(evaluator.points),
        "digits": evaluator.digits,
        "mathml": mathml,
    }


if __name__ == "__main__":
    results = [globals()[name](**settings) for name, settings in json.load(sys.stdin)]
    print(json.dumps(results, default=str))
