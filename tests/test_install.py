"""The product outside the checkout: from a wheel, and from a git URL."""

import os
import shutil
import subprocess
import sys

import pytest
from runners import ROOT

PIP = [sys.executable, "-m", "pip", "--quiet"]
OFFLINE = ["--no-deps", "--no-build-isolation", "--no-index"]


def run_command(*command, **options):
    process = subprocess.run(command, capture_output=True, encoding="utf-8", **options)
    assert process.returncode == 0, process.stderr
    return process


def list_shipped_files(directory):
    files = (path for path in directory.rglob("*") if path.is_file() and path.suffix != ".pyc")
    return {path.relative_to(directory).as_posix() for path in files}


@pytest.mark.parametrize("origin", ["wheel", "git"])
def test_an_installed_copy_runs_the_commands_on_the_penguins_with_no_other_program(
    origin, tmp_path
):
    copy, installed, work = tmp_path / "copy", tmp_path / "installed", tmp_path / "work"
    for directory in "generator", "templates":
        shutil.copytree(
            ROOT / directory, copy / directory, ignore=shutil.ignore_patterns("__pycache__")
        )
    for name in "pyproject.toml", "README.md":
        shutil.copy(ROOT / name, copy)
    if origin == "wheel":
        run_command(*PIP, "wheel", *OFFLINE, "--wheel-dir", tmp_path, copy)
        (package,) = tmp_path.glob("*.whl")
    else:
        git = ["git", "-c", "user.name=test", "-c", "user.email=test@example.org"]
        for step in ["init"], ["add", "."], ["commit", "--no-gpg-sign", "-m", "A copy"]:
            run_command(*git, *step, cwd=copy)
        package = f"git+{copy.as_uri()}"
    run_command(*PIP, "install", *OFFLINE, "--no-compile", "--target", installed, package)
    published = (
        name for name in list_shipped_files(ROOT / "templates") if not name.startswith("scripts/")
    )
    templates = {f"templates/{name}" for name in published}
    assert (
        list_shipped_files(installed / "generator")
        == list_shipped_files(ROOT / "generator") | templates
    )

    work.mkdir()
    shutil.copy(ROOT / "lessons/penguins.csv", work)
    run_options = {"cwd": work, "env": os.environ | {"PYTHONPATH": str(installed), "PATH": ""}}
    stderr = run_command(installed / "bin/slopewalk", "build", "penguins.csv", **run_options).stderr
    assert "342 rows" in stderr and "Converged" in stderr
    assert "best line is slope 49.6856, intercept -5780.83" in stderr
    assert "has converged" in (work / "site/index.html").read_text(encoding="utf-8")

    run_command(installed / "bin/slopewalk", "init", "penguins.csv", **run_options)
    workflow = (work / ".github/workflows/publish-lesson.yml").read_text()
    assert str(tmp_path) not in workflow
    if origin == "wheel":  # The other has the same files.
        for command in ["refresh"], ["table"], ["pages", "--out=pages", "--pages=lab"]:
            run_command(installed / "bin/slopewalk", *command, **run_options)
        for command in ["slides"], ["worksheets", "--own-data", "--sample=5"]:
            run_command(
                installed / "bin/slopewalk",
                *command,
                "lesson.toml",
                "--out",
                command[0],
                **run_options,
            )
        assert {
            "pages/docs/lab.md",
            "slides/slides.html",
            "worksheets/keys/moodle.xml",
        } < list_shipped_files(work)
    if origin == "git":
        assert run_command("git", "rev-parse", "HEAD", cwd=copy).stdout.strip() in workflow
