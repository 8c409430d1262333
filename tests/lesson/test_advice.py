"""Advice spells a setting as its reader would write it."""

import re

import pytest

from generator.errors import InputError
from generator.lesson.loader import load_lesson
from generator.lesson.source import open_source
from generator.report.outcome import describe_outcome

TOTALLED = "x,y\n5,70\n1,52\n2,57\n8,179\n"


def get_error_message(directory, text, source, flags):
    (directory / "a.csv").write_text(text)
    (directory / "week.toml").write_text('data = "a.csv"')
    with pytest.raises(InputError) as caught:
        open_source(directory / source, flags).read_dataset()
    return str(caught.value)


@pytest.mark.parametrize(
    ("source", "flags", "expected"),
    [
        ("a.csv", {}, "set --header 1 --rows 2-4;"),
        ("week.toml", {}, 'set header = 1 and rows = "2-4" in week.toml;'),
        ("week.toml", None, 'set header = 1 and rows = "2-4" in week.toml;'),
        ("a.csv", None, 'set header = 1 and rows = "2-4" in a lesson file;'),
        ("week.toml", {"header": "1"}, "set --header 1 --rows 2-4;"),
    ],
    ids=["data file", "lesson file", "plugin", "plugin on a data file", "flag over the file"],
)
def test_the_reader_names_flags_or_keys(tmp_path, source, flags, expected):
    assert expected in get_error_message(tmp_path, TOTALLED, source, flags)


@pytest.mark.parametrize(
    "text",
    ["a,b,c\n1,2,3\n", "x;y\n1,250;3\n", "id,y\n1,2\n", "Al,1,3\nBo,2,5\n", "x,y\na,b\n1,2\n"],
)
def test_no_flag_is_named_to_someone_with_a_lesson_file(tmp_path, text):
    message = get_error_message(tmp_path, text, "week.toml", {})
    assert "in week.toml" in message and "--" not in message


@pytest.mark.parametrize("start", ["learning_rate = 0.1", "epochs = 20"])
def test_advice_about_a_run_can_be_pasted_into_the_lesson_file(tmp_path, start):
    def load_week(*settings):
        (tmp_path / "week.toml").write_text("\n".join(["points = [[1, 3], [5, 9]]", *settings]))
        return load_lesson(open_source(tmp_path / "week.toml", {}))

    before = load_week(start)
    (line,) = re.findall(r"(\w+ = \S+) in week.toml", "\n".join(describe_outcome(before)))
    assert before.history.outcome != "converged" == load_week(line).history.outcome
