"""`slopewalk serve`, and `mkdocs serve` with the plugin, as an open browser tab sees them."""

import re
import socket
import subprocess
import sys
import time
from contextlib import suppress
from pathlib import Path

import pytest
from playwright.sync_api import expect
from runners import slopewalk

from generator.export.output_directory import write_files

HOST = "site_name: Host\nplugins: [slopewalk: {lessons: {/: lesson.toml}}]"
TIMEOUT_MS = 60_000


@pytest.fixture(params=["slopewalk", "mkdocs"])
def tab(request, tmp_path, browser):
    write_files(tmp_path, {"marks.csv": "a,b\n1,3\n2,5\n", "mkdocs.yml": HOST, "docs/a.md": ""})
    slopewalk("init", "marks.csv", "--pages=model", cwd=tmp_path)
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    is_slopewalk = request.param == "slopewalk"
    where = (
        ["lesson.toml", f"--port={port}"] if is_slopewalk else ["--strict", f"-a127.0.0.1:{port}"]
    )
    command = [Path(sys.executable).with_name(request.param), "serve", *where]
    with subprocess.Popen(command, cwd=tmp_path) as server, browser.new_page() as page:
        try:
            while server.poll() is None:
                with suppress(OSError), socket.create_connection(("127.0.0.1", port)):
                    break
                time.sleep(0.05)
            page.goto(f"http://127.0.0.1:{port}/model.html")
            yield page
        finally:
            server.terminate()


def test_an_open_page_follows_every_edit_and_shows_what_is_wrong(tab, tmp_path):
    def expect_text(words, notice=None):
        expect(tab.locator("body")).to_contain_text(notice or words, timeout=TIMEOUT_MS)
        expect(tab.locator("body")).to_contain_text(words)
        expect(tab.locator("body > [role=alert]")).to_have_count(1 if notice else 0)

    lesson, data = tmp_path / "lesson.toml", tmp_path / "later/data.csv"
    (tmp_path / "marks.csv").write_text("a,b\n1,3\n2,12345\n")
    expect_text("run slopewalk refresh", notice="marks.csv has changed")
    slopewalk("refresh", cwd=tmp_path)
    expect_text("12,345")

    lesson.write_text("title = <b>año</b>", encoding="utf-8")
    expect_text("12,345", notice="title = <b>año</b>")
    lesson.write_text('data = "later/data.csv"\npages = ["model"]')
    expect_text("12,345", notice="data.csv: cannot be read")
    write_files(tmp_path, {"later/data.csv": "1,3\n2,23456\n"})
    expect_text("23,456")

    # As spreadsheets save: the old file goes, and a new one takes its name.
    data.unlink()
    expect_text("23,456", notice="data.csv: cannot be read")
    (tmp_path / "saving").write_text("1,3\n2,54321\n")
    (tmp_path / "saving").replace(data)
    expect_text("54,321")


def test_a_removed_page_shows_the_404_page_and_reloads_when_it_is_restored(tab, tmp_path):
    lesson, body = tmp_path / "lesson.toml", tab.locator("body")
    lesson.write_text('points = [[1, 3], [2, 5]]\npages = ["loss"]')
    expect(body).to_contain_text(re.compile("no page here|Page not found"), timeout=TIMEOUT_MS)
    expect(tab.get_by_role("link").first).to_be_attached()
    assert tab.request.get(tab.url).status == 404

    lesson.write_text("pages = [")
    expect(tab.locator("body > [role=alert]")).to_contain_text("Error", timeout=TIMEOUT_MS)
    lesson.write_text('points = [[1, 3], [2, 54321]]\npages = ["model"]')
    expect(body).to_contain_text("54,321", timeout=TIMEOUT_MS)
