"""`init` and `refresh` keep the original out of Git, and report only what Git confirms."""

import os
import shlex
import subprocess

import pytest
from runners import slopewalk

from generator.export.output_directory import write_files

MARKS = "name,hours,score\nStudent A,1,52\nStudent B,2,61\nStudent C,4,70\nStudent D,5,88\n"
USER_RULES = b"# caf\xe9\r\n*.pdf"


def run_git(directory, *arguments):
    return subprocess.check_output(["git", *arguments], cwd=directory, encoding="utf-8")


def list_committable_files(repository):
    listing = run_git(repository, "ls-files", "-z", "--cached", "--others", "--exclude-standard")
    return set(listing.split("\0"))


def run_command(command, original, lesson_directory):
    """Create the original, pass it to `init` or `refresh`, and return the output."""
    write_files(lesson_directory, {original: MARKS})
    if command == "refresh":
        slopewalk("init", cwd=lesson_directory)
    result = slopewalk(command, original, cwd=lesson_directory)
    return result.stdout + result.stderr


@pytest.fixture
def lesson_directory(tmp_path):
    (directory := tmp_path / "course/week3").mkdir(parents=True)
    return directory


@pytest.fixture
def repository(lesson_directory):
    run_git(lesson_directory.parent, "init", "--quiet")
    return lesson_directory.parent


@pytest.mark.parametrize("command", ["init", "refresh"])
@pytest.mark.parametrize(
    "original", ["marks.csv", "raw/marks.csv", "../marks.csv", "../data/#marks [é].csv"]
)
def test_the_original_and_its_copies_are_ignored(repository, lesson_directory, command, original):
    write_files(lesson_directory, {f"{original}.bak": MARKS, "../week2/marks.csv": "1,2"})
    assert f"Git ignores {original}." in run_command(command, original, lesson_directory)
    committable = list_committable_files(repository)
    assert {name for name in committable if "marks" in name} == {"week2/marks.csv"}
    assert "week3/lesson-data.csv" in committable


@pytest.mark.parametrize("directory", ["raw", "../../other"])
def test_a_nested_or_separate_repository_ignores_it_too(repository, lesson_directory, directory):
    run_git(lesson_directory, "init", "--quiet", directory)
    assert "Git ignores" in run_command("init", f"{directory}/marks.csv", lesson_directory)
    assert "marks.csv" not in list_committable_files(lesson_directory / directory)


def test_no_rule_is_written_outside_the_repository(repository, lesson_directory, tmp_path):
    output = run_command("init", "../../marks.csv", lesson_directory)
    assert "is not in a Git repository" in output and "Git ignores" not in output
    assert not (tmp_path / ".gitignore").exists()


def test_a_repository_that_is_created_later_ignores_it(lesson_directory):
    output = run_command("init", "../marks.csv", lesson_directory)
    assert "to ../.gitignore" in output and "Git ignores" not in output
    run_git(lesson_directory.parent, "init", "--quiet")
    assert "marks.csv" not in list_committable_files(lesson_directory.parent)


@pytest.mark.parametrize("command", ["init", "refresh"])
def test_a_tracked_original_gets_a_command_that_untracks_it(repository, lesson_directory, command):
    write_files(repository, {"my marks.csv": MARKS})
    run_git(repository, "add", "my marks.csv")
    output = run_command(command, "../my marks.csv", lesson_directory)
    assert "Git tracks ../my marks.csv" in output and "Git ignores" not in output
    untrack = output.split("run: git ")[1].splitlines()[0]
    run_git(lesson_directory, *shlex.split(untrack))
    assert "my marks.csv" not in list_committable_files(repository)


def test_without_git_the_rule_is_written_but_not_claimed(repository, lesson_directory, monkeypatch):
    with monkeypatch.context() as patch:
        patch.setenv("PATH", os.fspath(lesson_directory))
        output = run_command("init", "../marks.csv", lesson_directory)
    assert "Could not ask Git" in output and "Git ignores" not in output
    assert "marks.csv" not in list_committable_files(repository)


def test_the_target_of_a_symlink_is_ignored(repository, lesson_directory):
    (lesson_directory / "link.csv").symlink_to("../marks.csv")
    run_command("init", "link.csv", lesson_directory)
    assert not {"marks.csv", "week3/link.csv"} & list_committable_files(repository)


def test_a_negated_rule_is_reported(repository, lesson_directory):
    run_command("init", "marks.csv", lesson_directory)
    with (lesson_directory / ".gitignore").open("a") as file:
        file.write("!marks.csv\n")
    assert "Git does not ignore marks.csv" in slopewalk("refresh", cwd=lesson_directory).stderr


def test_existing_rules_keep_their_bytes_and_ours_are_appended_once(lesson_directory):
    paths = [lesson_directory / ".gitignore", lesson_directory.parent / ".gitignore"]
    for path in paths:
        path.write_bytes(USER_RULES)
    run_command("init", "../marks.csv", lesson_directory)
    after_init = [path.read_bytes() for path in paths]
    for content in after_init:
        assert content.startswith(USER_RULES + b"\r\n")
        assert content.count(b"\n") == content.count(b"\r\n")
    slopewalk("refresh", cwd=lesson_directory)
    assert [path.read_bytes() for path in paths] == after_init


def test_a_utf16_gitignore_is_not_modified(repository, lesson_directory):
    (repository / ".gitignore").write_text("*.pdf\n", encoding="utf-16")
    output = run_command("init", "../marks.csv", lesson_directory)
    assert "Save it as UTF-8" in output and "Git does not ignore" in output
    assert (repository / ".gitignore").read_text(encoding="utf-16") == "*.pdf\n"
