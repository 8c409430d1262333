"""Whole commands, each in a new process, timed from outside."""

import socket
import subprocess
import sys
import time
from contextlib import suppress
from functools import cache
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

import psutil

RUNS = 5


def build_command(line: str) -> list[str]:
    program, *arguments = line.split()
    return [str(Path(sys.executable).with_name(program)), *arguments]


def time_command(line: str, directory: Path, expect: int = 0) -> float:
    started = time.perf_counter()
    process = subprocess.run(build_command(line), cwd=directory, capture_output=True, text=True)
    if process.returncode != expect:
        sys.exit(f"{line} failed:\n{process.stderr}")
    return time.perf_counter() - started


def measure_median_time(line: str, directory: Path, runs: int = RUNS) -> float:
    return median(time_command(line, directory) for _ in range(runs))


@cache
def time_default_build() -> float:
    """Return the default build's seconds, the unit for other times, since machines vary by 2×."""
    with TemporaryDirectory() as temporary_directory:
        return measure_median_time("slopewalk build", Path(temporary_directory))


def time_rebuild(directory: Path, lesson: str, runs: int = RUNS) -> float:
    """Return the median seconds from `serve` detecting a change to reporting the site ready."""
    (directory / "served.toml").write_text(lesson)
    with socket.create_server(("127.0.0.1", 0)) as free_socket:
        serve = build_command(f"slopewalk serve served.toml --port {free_socket.getsockname()[1]}")
    output = {"stdout": subprocess.PIPE, "stderr": subprocess.STDOUT, "text": True}
    with subprocess.Popen(serve, cwd=directory, **output) as server:

        def wait_for_output(prefix: str) -> float:
            line = next(line for line in server.stdout if line.startswith((prefix, "Error")))
            if line.startswith("Error"):
                sys.exit(line)
            return time.perf_counter()

        try:
            wait_for_output("Open")
            times = []
            for run_index in range(runs):
                time.sleep(0.7)
                (directory / "served.toml").write_text(
                    f"{lesson}\nlearning_rate = 0.01{run_index + 1}"
                )
                noticed = wait_for_output("Rebuilding")
                times.append(wait_for_output("Open") - noticed)
        finally:
            server.terminate()
    return median(times)


def measure_peak_megabytes(line: str, directory: Path) -> float:
    """Return the peak total RSS of the command and its worker processes."""
    quiet = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
    peak = 0
    with psutil.Popen(build_command(line), cwd=directory, **quiet) as process:
        while process.poll() is None:
            with suppress(psutil.Error):
                processes = [process, *process.children(recursive=True)]
                peak = max(peak, sum(member.memory_info().rss for member in processes))
            time.sleep(0.02)
    return peak / 1e6


def print_result(label: str, value: float, unit: str = "s", target: float | None = None) -> None:
    verdict = (
        "" if target is None else f"  target {target:.4g}: {'met' if value <= target else 'MISSED'}"
    )
    print(f"  {label:<62}{value:8.2f} {unit:<2}{verdict}", flush=True)


def print_relative_time(label: str, seconds: float, target: float | None = None) -> None:
    print_result(f"{label}, {seconds:.2f} s", seconds / time_default_build(), "×", target)
