"""What a first visit to each page downloads, gzipped, and whether the page shifts meanwhile."""

import gzip
from pathlib import Path
from tempfile import TemporaryDirectory

from playwright.sync_api import Browser, sync_playwright

from benchmarks.lessons import KINDS, write_lesson
from benchmarks.timing import print_result, time_command
from tests.runners import launch_chromium, serve_directory

SHIFT = """() => new Promise((done) => {
  let total = 0;
  new PerformanceObserver((list) => list.getEntries().forEach((shift) => (total += shift.value)))
    .observe({ type: "layout-shift", buffered: true });
  setTimeout(() => done(total), 300);
})"""
# 1.6 Mbit/s for files that gzip to a quarter, since our server sends them whole.
SLOW_PHONE = {"offline": False, "latency": 150, "downloadThroughput": 8e5, "uploadThroughput": 1e5}


def measure_first_visit(browser: Browser, site: Path, home: str, name: str) -> tuple[float, float]:
    """Return the transfer size in KB and the layout shift."""
    with browser.new_context(viewport={"width": 375, "height": 700}) as visitor:
        page, loaded = visitor.new_page(), set()
        visitor.on("request", lambda request: loaded.add(request.url))
        network = visitor.new_cdp_session(page)
        network.send("Network.enable")
        network.send("Network.emulateNetworkConditions", SLOW_PHONE)
        page.goto(home + name)
        shift = page.evaluate(SHIFT)
    files = (site / url.removeprefix(home) for url in loaded if url.startswith(home))
    return sum(len(gzip.compress(file.read_bytes())) for file in files) / 1000, shift


def measure_site(browser: Browser, lesson: str, site: Path) -> None:
    # Iterations 3 and 4 are the second again.
    names = {path.name for path in site.glob("*.html")} - {"iteration-3.html", "iteration-4.html"}
    with serve_directory(site) as home:
        visits = {
            name: measure_first_visit(browser, site, home, name) for name in names - {"404.html"}
        }
    weight, largest_page = max((weight, name) for name, (weight, _) in visits.items())
    print_result(f"{lesson}: the heaviest page, {largest_page}", weight, "KB", 200)
    shifting = [f"{name} by {shift:.4f}" for name, (_, shift) in visits.items() if shift]
    print_result(f"  pages that shift {', '.join(shifting)}", len(shifting), "", 0)


def main() -> None:
    with TemporaryDirectory() as temporary_directory, sync_playwright() as playwright:
        browser = launch_chromium(playwright)
        time_command("slopewalk build", Path(temporary_directory))
        measure_site(browser, "default", Path(temporary_directory, "site"))
        for kind in KINDS:
            write_lesson(directory := Path(temporary_directory, kind), kind, 10_000)
            time_command("slopewalk build lesson.toml", directory)
            measure_site(browser, f"{kind}, 10,000 rows", directory / "site")
