import subprocess

import pytest
from hypothesis import HealthCheck, settings
from playwright.sync_api import sync_playwright
from runners import ROOT, launch_chromium, run_subprocess

from generator.gc_tuning import raise_gc_threshold

raise_gc_threshold()
settings.register_profile(
    "seeded", derandomize=True, deadline=None, database=None, suppress_health_check=HealthCheck
)
settings.load_profile("seeded")


def pytest_itemcollected(item):
    if {"browser", "pandoc"} & {*item.fixturenames}:
        item.add_marker("programs")


@pytest.fixture(scope="session")
def default_site(tmp_path_factory):
    """The output directory of `slopewalk build` with no arguments."""
    output_directory = tmp_path_factory.mktemp("default") / "site"
    run_subprocess("slopewalk", "build", "--out", output_directory)
    return output_directory


@pytest.fixture(scope="session")
def project_site(tmp_path_factory):
    """The output directory of `make site`."""
    output_directory = tmp_path_factory.mktemp("project") / "site"
    run_subprocess("mkdocs", "build", "--strict", "--site-dir", output_directory, cwd=ROOT)
    return output_directory


@pytest.fixture(scope="session")
def browser():
    """With no Chromium this fails. It must never skip."""
    with sync_playwright() as playwright:
        yield (launched := launch_chromium(playwright))
        launched.close()


@pytest.fixture(scope="session")
def pandoc():
    """With no pandoc this fails. It must never skip."""

    def run_pandoc(*arguments, cwd=None):
        command = ["pandoc", "--fail-if-warnings", *arguments]
        process = subprocess.run(command, cwd=cwd, capture_output=True, encoding="utf-8")
        assert (process.returncode, process.stderr) == (0, "")

    return run_pandoc
