"""A problem made from the first steps of the lesson itself."""

from dataclasses import replace
from pathlib import Path
from typing import Any

from generator.data.dataset import ALL_WRITTEN_UP_TO
from generator.errors import InputError
from generator.export.worksheets.course import MODEL_OPTIONS, Course
from generator.export.worksheets.problems import Problem
from generator.lesson.lesson import Lesson
from generator.lesson.source import Source, open_source
from generator.symbolic.rounding import format_count


def open_course_source(path: Path | None, flags: dict[str, Any], course: Course) -> Source:
    """`course` overrides the lesson, since it includes the output directory's stored settings."""
    # Keep the lesson's own `iterations`, which affects its choice of digits.
    source = open_source(path, {name: flags[name] for name in flags if name != "iterations"})
    notation = course.notation
    options = {name: getattr(course.config, name) for name in MODEL_OPTIONS}
    if "optimizer" not in course.config.model_options:
        del options["beta"]  # Or the default would be reported as an unused flag.
    options.update(symbols=notation.letters, loss=notation.loss_kind, error=notation.error_kind)
    return replace(source, settings=replace(source.settings, **options))


def create_lesson_problem(lesson: Lesson, course: Course) -> Problem:
    evaluator, start = lesson.evaluator, lesson.steps[0].before
    if evaluator.rows.n > ALL_WRITTEN_UP_TO:
        raise InputError(
            f"A step on {evaluator.rows.n:,} rows is too much to work by hand: --own-data takes "
            f"up to {ALL_WRITTEN_UP_TO}. Give {lesson.source.format_settings(sample=5)}, "
            "or leave it out."
        )
    if (step_count := len(evaluator.evaluate_steps(start, course.iterations))) < course.iterations:
        raise InputError(
            f"After {format_count(step_count, 'iteration')} the numbers are beyond any calculator. "
            "Lower --iterations, or the learning rate."
        )
    return Problem(evaluator, start, (*lesson.x_labels, lesson.y_label))
