"""Answer keys stay private, and are stable across runs and versions."""

import csv
import json
import os
import shutil
import signal
import subprocess
import sys
import time
from pathlib import Path
from random import Random
from unittest.mock import patch

import psutil
import pytest
from click.testing import CliRunner
from outputs import read_files
from runners import slopewalk

from generator import cli
from generator.export.output_directory import write_manifest

# Written by Slopewalk 0.1, and adam by 0.2, less their sheets and HTML. Never edit them.
SAVED = Path(__file__).with_name("saved")


def read_answers(out):
    return list(csv.reader((out / "keys/answers.csv").read_text().splitlines()))[1:]


def read_settings(out):
    return json.loads((out / "keys/settings.json").read_bytes())


@pytest.fixture(scope="module")
def first(tmp_path_factory):
    out = tmp_path_factory.mktemp("first") / "hw"
    flags = "--loss=half-mse", "--error=actual-predicted", "--symbols=m,c,eta,L", "--title=Año 1"
    slopewalk("worksheets", "--count=2", "--iterations=2", *flags, "--out", out)
    return out


@pytest.fixture
def out(first, tmp_path):
    return shutil.copytree(first, tmp_path / "hw")


def test_each_directory_draws_a_seed_that_only_its_keys_hold(first, tmp_path):
    process = slopewalk("worksheets", "--count=1", "--out", tmp_path / "other")
    seed = read_settings(tmp_path / "other")["seed"]
    assert seed > 2**80 and seed != read_settings(first)["seed"]
    assert (
        str(seed) not in process.stdout + process.stderr and "show the seed" not in process.stderr
    )
    files = read_files(tmp_path / "other").items()
    showing = [name for name, held in files if str(seed)[:12].encode() in name.encode() + held]
    assert showing == ["keys/settings.json"]
    assert read_answers(tmp_path / "other")[0][0].removesuffix("-001").isalpha()


def test_the_kept_settings_make_the_same_batch_elsewhere(first, tmp_path):
    flags = [f"--{name}={value}" for name, value in read_settings(first).items()]
    slopewalk("worksheets", *flags, "--out", tmp_path / "again")
    assert read_files(tmp_path / "again") == read_files(first)


def test_raising_the_count_leaves_every_sheet_and_key_as_it_was(first, out):
    slopewalk("worksheets", "--count=3", "--out", out)
    papers = {name: held for name, held in read_files(first).items() if "-00" in name}
    assert len(papers) == 8 and papers.items() < read_files(out).items()
    assert read_answers(out)[:4] == read_answers(first) and len(read_answers(out)) == 6


def test_a_new_title_and_another_iteration_keep_the_count_and_the_answers(first, out):
    slopewalk("worksheets", "--title=Week 2", "--iterations=3", "--out", out)
    assert [row for row in read_answers(out) if row[1] != "3"] == read_answers(first)
    assert len(read_answers(out)) == 6 and b"Week 2" in read_files(out)["all-sheets.html"]


@pytest.mark.parametrize(
    ("change", "advice"),
    [
        ("--count=1", "give --count 2"),
        ("--iterations=1", "give --iterations 2"),
        ("--seed=1", "leave out --seed"),
        ("--own-data", "leave out --own-data"),
        ("--error=predicted-actual", "give --error actual-predicted"),
        ("lesson.toml", "give --loss half-mse"),
    ],
)
def test_a_run_that_would_change_or_remove_an_answer_is_refused(first, out, change, advice):
    out.with_name("lesson.toml").write_text('loss = "sse"')
    assert advice in slopewalk("worksheets", change, "--out=hw", cwd=out.parent, expect=2).stderr
    assert read_files(out) == read_files(first)


def test_sheets_whose_keys_were_moved_away_are_not_drawn_afresh(out):
    shutil.rmtree(out / "keys")
    before = read_files(out)
    assert "Put all of keys/ back" in slopewalk("worksheets", "--out", out, expect=2).stderr
    assert read_files(out) == before


def test_keys_that_this_version_would_not_reproduce_are_kept(out):
    table = out / "keys/answers.csv"
    table.write_text(table.read_text().replace("-002,1,", "-002,1,9"))
    write_manifest(out, "worksheets")
    before = read_files(out)
    assert "would change the key to" in slopewalk("worksheets", "--out", out, expect=2).stderr
    assert read_files(out) == before


@pytest.mark.parametrize(
    ("name", "settings"),
    [
        ("plain", {"seed": 1, "symbols": "w,b,α,J,n", "loss": "mse", "error": "predicted-actual"}),
        ("summed", {"seed": 30, "symbols": "m,c,a,E,n", "loss": "sse", "iterations": 1}),
        (
            "textbook",
            {"title": "R&D *5*", "symbols": "θ₁,θ₀,η,L,n", "loss": "half-mse", "iterations": 2}
            | {"error": "actual-predicted"},
        ),
    ],
)
def test_a_directory_from_the_first_release_grows_with_its_ids_and_answers(
    name, settings, tmp_path
):
    out = shutil.copytree(SAVED / name, tmp_path / "hw")
    assert "show the seed" in slopewalk("worksheets", "--count=2", "--out", out).stderr
    before = read_answers(SAVED / name)
    assert [row[:-2] for row in read_answers(out)[: len(before)]] == before
    assert len(read_answers(out)) == 2 * len(before)
    assert settings.items() <= read_settings(out).items()


def test_a_directory_drawn_before_problems_were_filtered_keeps_them_as_it_grows(tmp_path):
    out = shutil.copytree(SAVED / "adam", tmp_path / "hw")
    for count in 4, 5:
        slopewalk("worksheets", f"--count={count}", "--out", out)
        assert (
            read_answers(out)[:3] == read_answers(SAVED / "adam")
            and len(read_answers(out)) == count
        )


@pytest.mark.parametrize("flags", [[], ["--optimizer=adam", "--batch-size=2", "--x=a", "--x=b"]])
def test_a_directory_keeps_its_problems_when_the_seed_would_draw_others(flags, tmp_path):
    out = tmp_path / "hw"
    slopewalk("worksheets", "--count=2", "--iterations=2", "--seed=1", *flags, "--out", out)
    before = read_files(out)
    with patch("generator.export.worksheets.problems.random.Random", lambda _: Random(2)):
        result = CliRunner().invoke(cli.slopewalk, ["worksheets", "--count=3", f"--out={out}"])
    assert result.exit_code == 0 and len(read_answers(out)) == 6
    assert {name: text for name, text in before.items() if "-00" in name}.items() < read_files(
        out
    ).items()


def wait_until(condition):
    for _ in range(600):
        if condition():
            return
        time.sleep(0.05)
    pytest.fail("It never happened.")


def has_ended(process):
    try:
        return process.status() == psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return True


@pytest.mark.parametrize(
    ("send", "number"),
    [(os.kill, signal.SIGTERM), (os.kill, signal.SIGKILL), (os.killpg, signal.SIGKILL)],
)
def test_a_killed_run_leaves_no_worker_and_no_stray_key(first, out, send, number):
    command = [Path(sys.executable).with_name("slopewalk"), "worksheets", "--count=999"]
    with subprocess.Popen([*command, "--out", out], start_new_session=True) as run:
        wait_until(lambda: any(out.parent.glob(".hw*/*/keys/*.md")))
        children = psutil.Process(run.pid).children(recursive=True)
        send(run.pid, number)
    assert len(children) >= 2
    wait_until(lambda: all(map(has_ended, children)))
    assert list(out.parent.iterdir()) == [out] and read_files(out) == read_files(first)
