"""The first step of each sheet, as questions that Moodle and Canvas mark."""

import hashlib
import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any
from zipfile import ZIP_DEFLATED, ZipFile, ZipInfo

from generator.exercises.grading import Grader
from generator.export.output_directory import write_files
from generator.export.worksheets.course import Assignment
from generator.rendering.environment import escape_markdown, get_environment
from generator.rendering.line_breaking import break_aligned_rows
from generator.rendering.standalone_html import render_mathjax_html

MOODLE_PATH, CANVAS_PATH = "keys/moodle.xml", "keys/canvas.zip"
MAX_EQUATION_WIDTH = 15  # In ems: a question's column on a phone. MathJax 3 does not break lines.
ALIGNED_BODY = re.compile(r"(?<=\\begin\{aligned\}\n).*?(?=\n\\end\{aligned\})", re.DOTALL)


@dataclass(frozen=True)
class Question:
    """The quiz question for one worksheet."""

    cloze: str  # Moodle's XML.
    items: dict[str, str]  # Canvas's XML, by the name of the quantity asked for.


def create_question(context: Mapping[str, Any], grader: Grader) -> Question:
    """`context` is the template context of the worksheet's answer key."""
    fields = grader.list_answer_fields(context["mistaken"])
    digits = grader.significant_digits
    text_context = {"escape_text": _escape_for_mathjax, "significant_digits": digits}
    texts = {
        part: _render_narrow_html(_render_template(f"{part}.md", context, **text_context))
        for part in ("statement", "solution")
    }
    # Canvas replaces whatever it has imported under the same identifier.
    identifier = _compute_identifier(context["name"] + texts["statement"])
    shared = {**context, **texts, "identifier": identifier, "for_mathjax": render_mathjax_html}
    names = context["words"].quantities
    items = {
        names[field.name.key].name.strip(): _render_template("item.xml", shared, field=field)
        for field in fields
    }
    return Question(_render_template("cloze.xml", shared, fields=fields), items)


def write_quizzes(assignment: Assignment, questions: Sequence[Question], directory: Path) -> None:
    identifier = _compute_identifier(questions[0].cloze)
    context = {"assignment": assignment, "questions": questions, "identifier": identifier}
    write_files(directory, {MOODLE_PATH: _render_template("moodle.xml", context)})
    package = {
        "imsmanifest.xml": "imsmanifest.xml",
        f"{identifier}/assessment_meta.xml": "assessment_meta.xml",
        f"{identifier}/{identifier}.xml": "assessment.xml",
    }
    with ZipFile(directory / CANVAS_PATH, "w") as archive:
        for path, template in package.items():
            # A bare ZipInfo has a fixed date, so that the same assignment gives the same bytes.
            archive.writestr(ZipInfo(path), _render_template(template, context), ZIP_DEFLATED)


def _render_template(template: str, context: Mapping[str, Any], **variables: object) -> str:
    return get_environment().get_template(f"quizzes/{template}.j2").render(context, **variables)


def _render_narrow_html(markdown: str) -> str:
    """Break long equations into rows. One that cannot break, such as a fraction, scrolls."""
    markdown = ALIGNED_BODY.sub(
        lambda body: break_aligned_rows(body[0], MAX_EQUATION_WIDTH), markdown
    )
    return f'<div style="overflow-x: auto">\n{render_mathjax_html(markdown)}</div>\n'


def _escape_for_mathjax(text: str) -> str:
    """MathJax reads the page after its entities are decoded, but never across a tag."""
    return re.sub("&#(36|92);", r"<span>\g<0></span>", escape_markdown(text))


def _compute_identifier(content: str) -> str:
    return "g" + hashlib.sha256(content.encode()).hexdigest()[:32]
