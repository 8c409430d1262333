"""On a terminal, an ambiguous file gets a question in place of an error."""

import json
import os
import pty
import subprocess
import sys
from pathlib import Path

from runners import slopewalk

STALE_AVERAGE = "shop,staff,sales\nA,9,95\nB,3,60\nC,4,66\nD,2,51\nAverage,5,70\n"


def run_on_terminal(directory, text, keystrokes):
    """Return the exit status, the standard output, and the terminal's text."""
    (directory / "a.csv").write_text(text)
    controller, terminal = pty.openpty()
    os.write(controller, keystrokes.encode())
    command = [Path(sys.executable).with_name("slopewalk"), "table", "--json", "a.csv"]
    result = subprocess.run(
        command, cwd=directory, stdin=terminal, stderr=terminal, stdout=subprocess.PIPE, timeout=60
    )
    screen = b""
    os.set_blocking(controller, False)
    with os.fdopen(controller, "rb", buffering=0) as file:
        while chunk := file.read(4096):
            screen += chunk
    os.close(terminal)
    return result.returncode, result.stdout, screen.decode()


def test_an_answer_selects_a_reading_and_prints_its_flags(tmp_path):
    status, output, screen = run_on_terminal(tmp_path, STALE_AVERAGE, "1\n")
    assert (status, json.loads(output)["rows"]) == (0, 4)
    assert "1. it is not data" in screen and "next time: --header 1 --rows 2-5" in screen


def test_each_column_is_one_question(tmp_path):
    _, output, screen = run_on_terminal(tmp_path, "a,b,c\n1,5,3\n2,3,5\n4,4,8\n", "3\n1\n")
    assert [json.loads(output)[key] for key in "xy"] == ["c", "a"]
    assert "next time: --x c --y a" in screen


def test_stopping_gives_the_error(tmp_path):
    status, output, screen = run_on_terminal(tmp_path, STALE_AVERAGE, "3\n")
    assert (status, output) == (2, b"")
    assert "Error: a.csv: row 6" in screen


def test_without_a_terminal_the_error_lists_the_flags_of_each_reading(tmp_path):
    (tmp_path / "a.csv").write_text(STALE_AVERAGE)
    error = slopewalk("table", "a.csv", cwd=tmp_path, expect=2).stderr
    assert "--header 1 --rows 2-5" in error and "--header 1 --rows 2-6" in error
