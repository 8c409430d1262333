import re
import socket
from pathlib import Path

import pytest
from reference import RUNS
from runners import run_table_json, slopewalk

FIELDS = "epoch", "w", "b", "loss", "grad_w", "grad_b", "next_w", "next_b"


@pytest.mark.parametrize("name", RUNS)
def test_the_reference_runs_are_reproduced(name, tmp_path):
    reference = RUNS[name]
    data = tmp_path / "data.csv"
    data.write_text("".join(f"{x},{y}\n" for x, y in reference["points"]))
    flags = [f"--{key.replace('_', '-')}={value}" for key, value in reference["settings"].items()]
    run = run_table_json(data, *flags, "--epochs", reference["epochs"][-1][0])
    for expected in reference["epochs"]:
        epoch = run["epochs"][expected[0] - 1]
        assert [epoch[field] for field in FIELDS] == pytest.approx(expected, rel=1e-11)
    assert run["stable_below"] == pytest.approx(reference["stable_below"], rel=1e-11)
    assert run["least_squares"] == reference["least_squares"]


def test_json_has_the_documented_shape():
    run = run_table_json()
    assert run.pop("line") == pytest.approx({"w": 2.07221263936, "b": 0.596062352519})
    assert run.pop("stable_below") == pytest.approx(0.0845240525773)
    assert [tuple(epoch) for epoch in run.pop("epochs")] == [("epoch", "update", *FIELDS[1:])] * 15
    assert run == {
        "rows": 5,
        "x": "x",
        "y": "y",
        "learning_rate": 0.01,
        "standardized": None,
        "outcome": "converging",
        "least_squares": {"w": 2, "b": 1},
        "best": {"w": 2, "b": 1},
    }


def test_json_gives_the_scaling_and_no_best_line_where_there_is_none():
    years = run_table_json("--points", "[[2016, 1], [2020, 3]]")
    assert years["standardized"] == {"mean": 2018, "sd": 2}
    assert run_table_json("--points", "[[1, 1], [1, 3]]")["least_squares"] is None


def test_a_diverging_run_says_why_and_names_a_rate_that_works():
    stdout = slopewalk("table", "--learning-rate", "0.1").stdout
    assert "Diverged" in stdout and "stability limit" in stdout
    rate, steps = re.search(r"--learning-rate (\S+) works, in (\d+) steps", stdout).groups()
    assert run_table_json("--learning-rate", rate, "--epochs", steps)["outcome"] == "converged"


def test_a_build_says_what_it_read_the_rate_the_outcome_and_where(tmp_path):
    (tmp_path / "cars.csv").write_text("age,price\n1,22\n2,19\n3,\n4,15\n6,12\n8,9\n10,7\n")
    process = slopewalk("build", "cars.csv", cwd=tmp_path)
    for words in '6 rows from cars.csv: x is "age"', "row 4 left out", "rate 0.005", "Converged":
        assert words in process.stderr
    assert "slope -1.64" in process.stderr
    assert Path(process.stdout.removeprefix("Open ").strip()).samefile(tmp_path / "site/index.html")


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        (["build", "gone.csv"], "gone.csv: cannot be read"),
        (["build", "gone.toml"], "gone.toml cannot be read"),
        (["build", "--learning-rate", "-1"], "--learning-rate: must be above zero"),
        (["build", "--pages", "modle"], "Did you mean model?"),
        (["table", "--learnin-rate", "1"], "--learning-rate"),
        (["serve", "--digits", "40"], "--digits"),
        (["init", "gone.csv"], "gone.csv"),
        (["table", "a.csv", "--y", "a", "--y=b"], "--y is given more than once"),
        (["build", "--out=a", "--out=b"], "--out is given more than once"),
        (["table", "--standardize", "--no-standardize"], "--standardize or --no-standardize is"),
        (["worksheets", "--seed=1", "--seed=2", "--out=a"], "--seed is given more than once"),
    ],
)
def test_bad_input_gets_one_message_and_exit_2(arguments, words, tmp_path):
    process = slopewalk(*arguments, cwd=tmp_path, expect=2)
    assert words in process.stderr
    assert (process.stdout, process.stderr.count("Error"), "Traceback" in process.stderr) == (
        "",
        1,
        False,
    )
    assert not list(tmp_path.iterdir())


def test_a_busy_port_is_named():
    with socket.create_server(("127.0.0.1", 0)) as busy:
        process = slopewalk("serve", "--port", busy.getsockname()[1], expect=2)
    assert "--port" in process.stderr and not process.stdout
