import tomllib

import pytest
from examples import create_lesson
from runners import run_table_json, slopewalk

from generator.errors import InputError
from generator.lesson.source import open_source
from generator.pages.chapters import list_chapters

CLASS = """name,hours,sleep,result
Ada,1,8,Fail
Ben,2,5,fail
Cy,3,7,PASS
Di,4,4,fail
Ed,5,6,pass
Flo,6,9,pass
Gus,3,8,fail
Hal,2,,pass
"""
TWO = [[1, 2, 6], [2, 1, 5], [3, 4, 13]]


@pytest.fixture
def read(tmp_path):
    def read_dataset(text, **flags):
        (tmp_path / "a.csv").write_text(text)
        return open_source(tmp_path / "a.csv", flags).read_dataset()

    return read_dataset


def test_features_come_in_the_order_asked_and_y_is_the_column_left(read):
    columns = read("tv,radio,sales\n1,2,6\n2,1,5\n4,3,11\n3,4,13\n", x=("radio", 1))
    assert (columns.x_names, columns.y_name) == (("radio", "tv"), "sales")
    assert columns.points == ((2, 1, 6), (1, 2, 5), (3, 4, 11), (4, 3, 13))


def test_a_label_of_two_words_is_read_whatever_its_capitals(tmp_path):
    (tmp_path / "a.csv").write_text(CLASS)
    flags = {"x": ("hours", "sleep"), "loss": "log", "positive": "pass", "epochs": 1}
    lesson = create_lesson(data=str(tmp_path / "a.csv"), **flags)
    assert sorted(hours for hours, _, y in lesson.dataset.points if y) == [3, 5, 6]
    assert lesson.n == 7 and lesson.y_label == "result is PASS"


@pytest.mark.parametrize("separator", [",", ";", "\t"])
@pytest.mark.parametrize(
    ("no", "yes", "positive"),
    [(0, 1, None), (-1, 1, None), (2, 4, "4.0"), ("no", "yes", "yes"), ("FALSE", "TRUE", True)],
)
def test_any_two_classes_become_0_and_1(read, separator, no, yes, positive):
    rows = [("hours", "passed"), *zip(range(1, 7), (no, no, yes, no, yes, yes), strict=True)]
    text = "".join(f"{x}{separator}{y}\n" for x, y in rows)
    options = {"positive": positive} if positive else {}
    assert read(text, loss="log", **options).ys == (0, 0, 1, 0, 1, 1)


@pytest.mark.parametrize(
    ("text", "flags", "words"),
    [
        (CLASS, {}, '"Fail" and "PASS"; say which counts as 1, as in --positive PASS'),
        (CLASS, {"positive": "good"}, 'has no "good"'),
        (CLASS + "Io,4,6,absent\n", {"positive": "pass"}, "3 different values"),
        (CLASS, {"x": ("hours", "Hours")}, "two features are both column hours"),
    ],
)
def test_a_file_that_is_not_two_classes_is_refused(read, text, flags, words):
    with pytest.raises(InputError, match=words):
        read(text, **{"x": ("hours", "sleep"), "y": "result", "loss": "log"} | flags)


@pytest.mark.parametrize(
    ("settings", "words"),
    [
        ({"points": [[1] * 8]}, "has 7 features, and a lesson takes 1 to 6"),
        ({"data": "a.csv", "x": tuple("abcdefg")}, "--x: lists 7"),
        ({"points": [[1, 2, 3], [1, 2]]}, "point 2"),
        ({"points": [[1, 0], [2, 1], [3, 2]], "loss": "log"}, "3 different values"),
        ({"points": TWO, "w0": "1,2,3"}, "--w0 lists 3 weights, and the lesson has 2 features"),
        ({"w0": "1,2"}, "has 1 feature"),
        ({"points": TWO, "predict": "1,2,3"}, "needs 2 numbers"),
        ({"points": TWO, "x_label": "one"}, "gives 1 name"),
        ({"points": TWO, "symbols": "a,a_2,eta,L"}, "is a weight here"),
        ({"points": TWO, "pages": "model"}, '"model", which is not a page of this lesson'),
        ({"points": TWO, "pages": "lab"}, '"lab", which is not a page of this lesson'),
        ({"pages": "ridge"}, '"ridge", which is not a page of this lesson'),
        ({"points": [[x, x] for x in range(10_001)], "ridge": 1}, "--sample 10000"),
        ({"batch_size": 1, "epochs": 20_001}, "100,005 updates.*--epochs 20000"),
        ({"batch_size": 2, "epochs": 1, "iterations": 4}, "3 updates, fewer than the 4"),
        ({"points": [[1, 5, 2], [2, 5, 3]], "standardize": True}, "x2 cannot be standardized"),
        ({"points": [["1e40", 1, 1]]}, "Change its unit"),
        ({"loss": "log", "w0": 1000}, "smaller w0"),
        ({"optimizer": "adam", "beta": 1}, "below 1"),
        ({"bias": False, "standardize": True}, "--standardize would move the origin"),
        ({"bias": False, "b0": 2}, "--b0 is the starting bias, and --no-bias"),
        ({"bias": False, "points": [[0, 1], [0, 2]]}, "nothing to train"),
        ({"bias": False, "pages": "lab"}, '"lab", which is not a page of this lesson'),
        ({"ridge": -1}, "from 0"),
    ],
)
def test_bad_settings_get_one_clear_message(settings, words):
    with pytest.raises(InputError, match=words):
        list_chapters(create_lesson(**settings))


def test_a_note_may_be_for_a_page_that_shares_a_setting_s_name(tmp_path):
    path = tmp_path / "lesson.toml"
    path.write_text("ridge = 1\n[notes]\nridge = 'Read this.'")
    assert open_source(path).settings.notes == {"ridge": "Read this."}
    path.write_text("[notes]\nridge = 1")
    with pytest.raises(InputError, match="ridge is below"):
        open_source(path)


def test_init_keeps_the_same_run_and_only_its_columns_and_refresh_reads_them_again(tmp_path):
    (tmp_path / "class.csv").write_text(CLASS)
    flags = "--x=hours", "--x=sleep", "--loss=log", "--positive=pass", "--ridge=1", "--w0=0.1,0"
    flags += "--optimizer=momentum", "--batch-size=4"
    slopewalk("init", "class.csv", *flags, cwd=tmp_path)
    before, after = (
        run_table_json(*arguments, cwd=tmp_path)
        for arguments in (("class.csv", *flags), ["lesson.toml"])
    )
    assert after == before | {"y": "result is PASS"}
    assert tomllib.loads((tmp_path / "lesson.toml").read_text())["x"] == ["hours", "sleep"]
    assert "Ada" not in (tmp_path / "lesson-data.csv").read_text()

    (tmp_path / "class.csv").write_text(CLASS + "Io,7,7,pass\n")
    slopewalk("refresh", cwd=tmp_path)
    assert (tmp_path / "lesson-data.csv").read_text().endswith("7,7,1\n")
