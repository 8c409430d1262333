"""Runs simulated students through the page's grader, in Node, and counts what they are told."""

import json
import random
import subprocess
from collections import Counter
from decimal import Decimal
from pathlib import Path

from practice.simulated_student import create_student, is_explained_by_rounding, is_true_cause
from practice.step_calculator import Problem

from generator.pages.renderer import PageRenderer

DRIVER = Path(__file__).with_name("type-entries.js")


class Simulation:
    def __init__(self, lesson):
        pages = PageRenderer(lesson).pages
        page = next(page for chapter, page in pages.items() if chapter.name == "practice")
        self.data = json.loads(page.script_json)
        boxes = [
            box for stage in page.evaluator.program.stages for box in page.list_answer_fields(stage)
        ]
        self.boxes = [(box.name.key, box.name.row or 0, box.is_answer) for box in boxes]

    def get_problem(self, index):
        group = self.data["small" if index else "lesson"]
        values = map(Decimal, group["values"][max(index - 1, 0)].split())
        _, optimizer, loss, error = self.data["kind"].split()
        given = dict(zip(group["keys"], values, strict=True))
        sign = 1 if error == "predicted-actual" else -1
        return Problem(given, group["rowCount"], loss, sign, optimizer)

    def get_fields(self, index):
        row_count = self.get_problem(index).row_count
        return {key: is_answer for key, row, is_answer in self.boxes if row <= row_count}

    def grade_attempts(self, attempts):
        """For each (problem index, entries), the verdicts and whether it is solved."""
        students = [
            {
                "problemIndex": index,
                "fields": [{"key": k, "isAnswer": v} for k, v in self.get_fields(index).items()],
                "entries": {key: f"{Decimal(value):f}" for key, value in entries.items()},
            }
            for index, entries in attempts
        ]
        request = json.dumps({"data": self.data, "students": students})
        process = subprocess.run(["node", DRIVER], input=request, capture_output=True, text=True)
        assert process.returncode == 0, process.stderr
        return json.loads(process.stdout)

    def run_students(self, count):
        """`count` of each kind, half of them on the lesson's step. Returns the counts, and a
        description of each false statement."""
        rng, students = random.Random(0), []
        for seed in range(3 * count):
            index = rng.choice([0, rng.randint(1, 120)])
            kind = ("honest", "listed", "unlisted")[seed % 3]
            student = create_student(self.get_problem(index), self.get_fields(index), kind, seed)
            students.append((index, student))
        results = self.grade_attempts((index, student.entries) for index, student in students)
        counts, failures = Counter(), []
        for (index, student), result in zip(students, results, strict=True):
            counts.update(list_outcomes(student, result))
            for failure in find_false_statements(self.get_problem(index), student, result):
                failures.append((*failure, index, student))
        return counts, failures


def list_outcomes(student, result):
    verdicts = result["verdicts"].values()
    named = {name for verdict in verdicts for name in verdict["mistakes"]}
    kind = student.kind if student.has_visible_error or student.kind == "honest" else "no effect"
    outcomes = {
        kind: True,
        f"{kind}: solved": result["isSolved"],
        f"{kind}: named": student.mistake in named,
        f"{kind}: only another named": named and student.mistake not in named,
        f"{kind}: asked for digits or fields": not (result["isSolved"] or named)
        and not any(is_marked_wrong(verdict) for verdict in verdicts),
        f"{kind}: marked wrong": any(map(is_marked_wrong, verdicts)),
    }
    return [outcome for outcome, holds in outcomes.items() if holds]


def is_marked_wrong(verdict):
    return verdict["kind"] in ("mistake", "follows", "wrong-sign", "close", "wrong", "unreadable")


def find_false_statements(problem, student, result):
    entries = student.entries
    if result["gradedDraftCount"]:
        yield "draft graded", None
    for key, verdict in result["verdicts"].items():
        for name in verdict["mistakes"]:
            if not student.has_visible_error or not is_true_cause(problem, student, key, name):
                yield "false cause", (key, name)
        if verdict["kind"] == "follows" and not student.has_visible_error:
            yield "false cause", (key, verdict["origin"])
        is_suspect = result["isSolved"] and student.has_visible_error
        if is_suspect and not is_explained_by_rounding(problem, entries, key):
            yield "solved over a wrong entry", key
