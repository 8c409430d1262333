"""A progress bar that appears only after DISPLAY_DELAY_SECONDS."""

import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from threading import Event, Thread

lazy from rich.columns import Columns
lazy from rich.console import Console
lazy from rich.live import Live
lazy from rich.progress_bar import ProgressBar

DISPLAY_DELAY_SECONDS = 1.0

# Takes the task's description and the fraction completed, or None if that is unknown.
ProgressCallback = Callable[[str, float | None], None]


@contextmanager
def show_progress_bar() -> Iterator[ProgressCallback]:
    description = "Working"
    fraction: float | None = None
    finished = Event()

    def update_progress(new_description: str, new_fraction: float | None) -> None:
        nonlocal description, fraction
        description, fraction = new_description, new_fraction

    def render_bar() -> Columns:
        total = None if fraction is None else 1
        return Columns([description, ProgressBar(total, fraction or 0, width=40)])

    def display_bar() -> None:
        if not finished.wait(DISPLAY_DELAY_SECONDS) and sys.stderr.isatty():
            with Live(console=Console(stderr=True), get_renderable=render_bar, transient=True):
                finished.wait()

    display_thread = Thread(target=display_bar)
    display_thread.start()
    try:
        yield update_progress
    finally:
        finished.set()
        display_thread.join()
