"""Matplotlib is slow to import and to run, so it has a process of its own."""

import os
import signal
import threading
from concurrent.futures import Future, ProcessPoolExecutor
from functools import cache, lru_cache
from importlib import import_module
from multiprocessing import parent_process

from generator.charts.chart import Chart
from generator.gc_tuning import raise_gc_threshold
lazy from generator.charts import renderer


@cache
def start_worker() -> ProcessPoolExecutor:
    """Start the worker, so that it imports Matplotlib while the caller reads its data."""
    worker = ProcessPoolExecutor(1, initializer=initialize_worker)
    worker.submit(_import_renderer)
    return worker


@lru_cache(maxsize=1000)  # Pages share charts, and a preview's next build repeats many.
def submit_svg(chart: Chart) -> Future[str]:
    return start_worker().submit(_render_svg, chart)


def submit_png(chart: Chart) -> Future[bytes]:
    return start_worker().submit(_render_png, chart)


# Submitting the renderer's own functions would import Matplotlib in the caller, to pickle them.
def _render_png(chart: Chart) -> bytes:
    return renderer.render_png(chart)


def _render_svg(chart: Chart) -> str:
    return renderer.render_svg(chart)


def _import_renderer() -> None:
    os.environ["OPENBLAS_NUM_THREADS"] = "1"  # Idle threads busy-wait and slow page rendering.
    import_module("generator.charts.renderer")


def initialize_worker() -> None:
    """Ctrl+C is the parent's to handle, and a worker must not outlive a parent that is killed."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    raise_gc_threshold()

    def exit_with_parent() -> None:
        if parent := parent_process():
            parent.join()
        os._exit(1)

    threading.Thread(target=exit_with_parent, daemon=True).start()
