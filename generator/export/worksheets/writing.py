"""Writes a class's worksheets to sheets/, and their answer keys to keys/."""

import json
from collections.abc import Callable, Iterable, Mapping
from concurrent.futures import ProcessPoolExecutor
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Any

from generator.charts.worker import initialize_worker
from generator.exercises.grading import MIN_SIGNIFICANT_DIGITS, Grader
from generator.exercises.mark_scheme import iter_question_parts
from generator.export.output_directory import replace_directory, write_files
from generator.export.worksheets.assignment import (
    ANSWERS_PATH,
    PROBLEMS_PATH,
    SETTINGS_PATH,
    check_answers_preserved,
    iter_problems,
    resolve_assignment,
    serialize_assignment,
)
from generator.export.worksheets.course import Assignment, Course
from generator.export.worksheets.problems import Problem
from generator.export.worksheets.quizzes import Question, create_question, write_quizzes
from generator.lesson.table import list_value_headings
from generator.rendering.environment import get_environment, read_template
from generator.rendering.messages import load_messages
from generator.rendering.standalone_html import MACROS, render_document, render_html
from generator.steps.evaluator import StepEvaluator
from generator.steps.step import Step
from generator.symbolic.rounding import format_as_literal
lazy from generator.export.worksheets.own_data import create_lesson_problem
lazy from generator.lesson.lesson import Lesson

WORKER_COUNT = 2


@dataclass(frozen=True)
class RenderedWorksheet:
    """One worksheet's contribution to the combined files."""

    name: str
    sheet: str
    key: str
    answers: str  # Lines of CSV.
    question: Question
    problem: dict[str, Any]


def export_assignment(
    output_directory: Path,
    requested: dict[str, Any],
    load_own_lesson: Callable[[Course], Lesson],
    report_progress: Callable[[float], None],
) -> tuple[Assignment, Lesson | None]:
    """Replace `output_directory`. Return its assignment, and with --own-data the lesson used."""
    with replace_directory(output_directory, "worksheets") as directory:
        assignment = resolve_assignment(output_directory, requested)
        course = assignment.course
        lesson = load_own_lesson(course) if course.own_data else None
        if lesson:
            problems: Iterable[Problem] = [create_lesson_problem(lesson, course)]
        else:
            problems = iter_problems(output_directory, assignment)
        write_problem = partial(write_worksheet, course, directory)
        worksheets: list[RenderedWorksheet] = []
        with ProcessPoolExecutor(WORKER_COUNT, initializer=initialize_worker) as pool:
            try:
                for worksheet in pool.map(write_problem, assignment.names, problems):
                    worksheets.append(worksheet)
                    report_progress(len(worksheets) / assignment.count)
            finally:
                pool.shutdown(cancel_futures=True)
        _write_combined_files(assignment, worksheets, directory)
        check_answers_preserved(output_directory, directory, course)
    return assignment, lesson


def _write_combined_files(
    assignment: Assignment, worksheets: list[RenderedWorksheet], directory: Path
) -> None:
    course = assignment.course
    # Keys and not the lesson's symbols, so that one grading script fits any course.
    columns = list_value_headings([parameter.key for parameter in course.parameters])
    header = ",".join(("sheet", "iteration", *columns, "rate", "points")) + "\n"
    sheets = {worksheet.name: worksheet.sheet for worksheet in worksheets}
    keys = {worksheet.name: worksheet.key for worksheet in worksheets}
    files = {
        "all-sheets.html": render_document(course.title, "sheet", sheets),
        "keys/all-keys.html": render_document(course.title, "key", keys),
        ANSWERS_PATH: header + "".join(worksheet.answers for worksheet in worksheets),
        SETTINGS_PATH: serialize_assignment(assignment),
        "maths-font-licence.txt": read_template("assets/maths-font-licence.txt"),
    }
    if not course.own_data:  # The instructor's data stays in its own file.
        records = [worksheet.problem for worksheet in worksheets]
        files[PROBLEMS_PATH] = json.dumps({"version": 1, "problems": records}) + "\n"
    write_files(directory, files)
    write_quizzes(assignment, [worksheet.question for worksheet in worksheets], directory)


def write_worksheet(
    course: Course, directory: Path, name: str, problem: Problem
) -> RenderedWorksheet:
    steps = problem.evaluator.evaluate_steps(problem.start, course.iterations)
    evaluators = [problem.evaluator.for_update(step.number, step.before) for step in steps]
    evaluator = evaluators[0]

    def write_document(kind: str, path: str, context: Mapping[str, object]) -> str:
        markdown = get_environment().get_template(f"worksheets/{kind}.md.j2").render(context)
        body_html = render_html(markdown)
        page = render_document(f"{name} {kind}: {course.title}", kind, {name: body_html})
        write_files(directory, {f"{path}.md": MACROS + markdown, f"{path}.html": page})
        return body_html

    # A sheet's template is given no answers.
    sheet_context = {
        "name": name,
        "course": course,
        "evaluators": evaluators,
        "evaluator": evaluator,
        "words": load_messages(evaluator.program),
        "start": problem.start,
        "labels": problem.labels,
        "parts": list(iter_question_parts(evaluator)),
        "is_exact": len(steps) == 1 and steps[0].is_exact,
    }
    mistaken = problem.mistaken
    key_context = sheet_context | {
        "worked": steps,
        "mistaken": mistaken,
        "significant_digits": MIN_SIGNIFICANT_DIGITS,
    }
    return RenderedWorksheet(
        name,
        write_document("sheet", f"sheets/{name}", sheet_context),
        write_document("key", f"keys/{name}-key", key_context),
        "".join(map(partial(_format_answer_row, name), evaluators, steps, strict=True)),
        create_question(key_context, Grader.from_mistaken_answers(mistaken, evaluator, steps[0])),
        problem.to_record(),
    )


def _format_answer_row(name: str, evaluator: StepEvaluator, step: Step) -> str:
    rate = evaluator.program.settings[evaluator.notation.rate]
    numbers = map(format_as_literal, (*step.table_row, rate))
    # In brackets, so that a spreadsheet never takes a leading minus for a formula.
    points = (f"({', '.join(map(format_as_literal, point))})" for point in evaluator.points)
    return ",".join((name, str(step.number), *numbers, f'"{", ".join(points)}"')) + "\n"
