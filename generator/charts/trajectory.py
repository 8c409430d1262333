"""The part of a run's trajectory that fits in one chart of the loss."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import takewhile

from generator.charts.chart import MAX_LARGE_MARKERS
from generator.models.line import Line
from generator.training.exact_descent import ExactHistory
from generator.training.history import Outcome

MAX_VERTICES = 150
MAX_DIVERGED_STEPS = 8
MAX_DISTANCE_RATIO = 5  # A path is cut at this multiple of its initial distance from the optimum.


@dataclass(frozen=True)
class Trajectory:
    lines: tuple[Line, ...]  # Starts at the initial line. Long runs are downsampled.
    step_count: int
    next_line: Line | None  # The line after the last drawn step, if the run continues.

    @classmethod
    def from_run(cls, run: ExactHistory) -> Trajectory:
        epochs, start = downsample_epochs(run.epochs), run.descent.start
        if run.outcome is Outcome.DIVERGED:
            compute_excess = run.descent.quadratic_loss.sums.compute_excess_squared_error
            limit = MAX_DISTANCE_RATIO**2 * compute_excess(start)
            first_epochs = epochs[:MAX_DIVERGED_STEPS]
            epochs = list(takewhile(lambda e: compute_excess(e.next) <= limit, first_epochs))
        step_count = epochs[-1].number if epochs else 0
        next_line = run.epochs[step_count].next if step_count < run.length else None
        return cls((start, *(epoch.next for epoch in epochs)), step_count, next_line)


def select_intermediate_lines(run: ExactHistory, count: int) -> list[Line]:
    """Return up to `count` lines, about evenly spaced in distance from the optimum."""
    lines = [epoch.next for epoch in downsample_epochs(run.epochs)[:-1]]
    if run.outcome is Outcome.DIVERGED or len(lines) <= count:
        return lines[:count]
    compute_excess = run.descent.quadratic_loss.sums.compute_excess_squared_error
    start = compute_excess(run.descent.start) or 1
    remaining = [math.sqrt(compute_excess(line) / start) for line in lines]
    targets = (1 - (1 - remaining[-1]) * part / (count + 1) for part in range(1, count + 1))
    indices = range(len(lines))
    nearest = {min(indices, key=lambda index: abs(remaining[index] - target)) for target in targets}
    return [lines[index] for index in sorted(nearest)]


def downsample_epochs[Item](epochs: Sequence[Item]) -> list[Item]:
    """Keep the first epochs, which change most, and an evenly spaced sample of the rest."""
    evenly_spaced = (len(epochs) * part // MAX_VERTICES for part in range(MAX_VERTICES))
    leading = range(min(MAX_LARGE_MARKERS, len(epochs)))
    return [epochs[index] for index in sorted({*leading, *evenly_spaced, len(epochs) - 1})]
