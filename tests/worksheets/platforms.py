"""Models of Moodle's and Canvas's import and grading, and a solver that reads a question's text.
They share no code with the generator."""

import html
import re
from dataclasses import dataclass
from fractions import Fraction
from xml.etree import ElementTree
from zipfile import ZipFile

from arithmetic import DECORATION, TOKEN, evaluate_tokens, parse_printed_number
from bs4 import BeautifulSoup
from practice.student import round_significant

CLOZE_FIELD = re.compile(r"\{\d*:[A-Z_]+:(.*?)(?<!\\)\}", re.DOTALL)
ALTERNATIVE = re.compile(r"(=|%0%)(-?[\d.]+(?:e-?\d+)?):([\d.]+(?:e-?\d+)?)(?:#(.*))?", re.DOTALL)
MATHS = re.compile(r"\\\((.*?)\\\)|\\\[(.*?)\\\]", re.DOTALL)
SUM = re.compile(r"\\sum (\{[^}]*\}(?: \\, [xz]_(?:i|\{i,\d\}))?)")


@dataclass
class AnswerField:
    label: str  # LaTeX.
    intervals: list  # In priority order: (minimum, maximum, score, feedback).
    scale: int = 1

    def grade_answer(self, answer):
        matching = (
            interval[2:]
            for interval in self.intervals
            if interval[0] <= answer * self.scale <= interval[1]
        )
        return next(matching, (0, ""))


@dataclass
class Question:
    text: str  # HTML, as are the others.
    boxes: list
    working: str
    incorrect_feedback: str = ""


def extract_maths(text):
    """MathJax finds no delimiter that a tag divides."""
    pieces = BeautifulSoup(text, "html.parser").strings
    return [inline or display for piece in pieces for inline, display in MATHS.findall(piece)]


def parse_moodle(output_directory):
    for question in ElementTree.parse(output_directory / "keys/moodle.xml").iterfind(
        "question[@type='cloze']"
    ):
        text, boxes = question.findtext("questiontext/text"), []
        for field_match in CLOZE_FIELD.finditer(text):
            intervals = []
            for alternative in field_match[1].split("~"):
                mark, value, tolerance, feedback = ALTERNATIVE.fullmatch(alternative).groups("")
                value, tolerance = Fraction(value), Fraction(tolerance)
                ends = value - tolerance, value + tolerance
                intervals.append((*ends, int(mark == "="), html.unescape(feedback)))
            label = text[text.rindex("<p>", 0, field_match.start()) : field_match.start()]
            boxes.append(AnswerField(extract_maths(label)[0], intervals))
        yield Question(CLOZE_FIELD.sub("", text), boxes, question.findtext("generalfeedback/text"))


def parse_canvas(output_directory):
    """Each group's questions."""
    with ZipFile(output_directory / "keys/canvas.zip") as package:
        manifest = ElementTree.fromstring(package.read("imsmanifest.xml"))
        named = {file.get("href") for file in manifest.iterfind(".//{*}file")}
        assert named == set(package.namelist()) - {"imsmanifest.xml"}
        quiz = manifest.find(".//{*}resource[@type='imsqti_xmlv1p2']/{*}file").get("href")
        root = ElementTree.fromstring(package.read(quiz))
    identifiers = [item.get("ident") for item in root.iterfind(".//{*}item")]
    assert len(set(identifiers)) == len(identifiers)
    for group in root.iterfind("{*}assessment/{*}section/{*}section"):
        assert group.findtext(".//{*}selection_number") == "1"
        yield list(map(_parse_numerical_item, group.iterfind("{*}item")))


def _parse_numerical_item(item):
    text = item.findtext("{*}presentation//{*}mattext")
    label, *scale = extract_maths(text[text.rindex("<p>") :])
    # Canvas marks any listed number right, and keeps four decimals of it.
    intervals = [
        (*(round(Fraction(end.text), 4) for end in ends), 1, "")
        for ends in item.iterfind(".//{*}conditionvar//{*}and")
    ]
    comments = {
        one.get("ident"): one.findtext(".//{*}mattext") for one in item.iterfind("{*}itemfeedback")
    }
    box = AnswerField(label, intervals, evaluate_latex(scale[0], {}) if scale else 1)
    return Question(text, [box], comments["general_fb"], comments["general_incorrect_fb"])


def parse_table(text):
    page = BeautifulSoup(text, "html.parser")
    names = [extract_maths(str(cell))[0] for cell in page.select("th")]
    rows = (
        [parse_printed_number(cell.text) for cell in row.select("td")]
        for row in page.select("tbody tr")
    )
    return [dict(zip(names, map(Fraction, row), strict=True)) for row in rows]


def parse_given_values(text):
    stated = (one.split(" = ") for one in extract_maths(str(BeautifulSoup(text, "html.parser").p)))
    return {
        strip_braces(name): evaluate_latex(it[0], {})
        for name, *it in stated
        if it and "z_" not in name
    }


def strip_braces(name):
    return name[1:-1] if name.startswith("{") else name


def evaluate_latex(latex, bindings):
    def substitute_symbol(match):
        value = bindings.get(match[0])
        return (
            match[0] if value is None else rf"(\frac{{{value.numerator}}}{{{value.denominator}}})"
        )

    names = [*map(re.escape, sorted(bindings, key=len, reverse=True)), r"\\[a-z]+"]
    numeric = re.sub("|".join(names), substitute_symbol, latex).replace(r"\,", r"\times")
    return evaluate_tokens(TOKEN.findall(DECORATION.sub("", numeric)))


def parse_required_digits(text):
    return int(re.search(r"Keep at least (\d+) significant figures", text)[1])


def solve_question(text, significant_digits, transform_formula=lambda formula: formula):
    """Evaluate the question's formulas in order, rounding results to `significant_digits`."""
    bindings, rows = parse_given_values(text), parse_table(text)

    def evaluate_rounded(latex, row):
        def substitute_sum(match):
            return f"({evaluate_sum(match[1]):f})"

        return Fraction(
            round_significant(
                evaluate_latex(SUM.sub(substitute_sum, latex), bindings | row), significant_digits
            )
        )

    def evaluate_sum(term):
        return round_significant(
            sum(evaluate_rounded(term, row) for row in rows), significant_digits
        )

    for formula in extract_maths(str(BeautifulSoup(text, "html.parser").ol)):
        name, latex = transform_formula(formula).split(" = ")
        if "_i" in name:
            for row in rows:
                row[strip_braces(name)] = evaluate_rounded(latex, row)
        else:
            bindings[strip_braces(name)] = evaluate_rounded(latex, {})
    return bindings
