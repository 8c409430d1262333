"""The pages about the whole run: the home page, the table and the code."""

from dataclasses import dataclass
from decimal import Decimal
from functools import cached_property

from generator.charts.chart import Chart
from generator.charts.history_charts import RunSeries
from generator.pages.downloads import format_epochs_csv
from generator.pages.notebook import NotebookPage
from generator.pages.topics.conversion import FIT_DIGITS
from generator.pages.topics.page import TopicPage, Verdict
from generator.steps.rows import Point
from generator.symbolic.expressions import Symbol

MAX_DOWNLOADED = 1000  # Updates. Each needs its batch's loss, which may be a pass over the data.


@dataclass(frozen=True)
class ParameterDifference:
    parameter: Symbol
    trained: Decimal
    optimal: Decimal

    @property
    def relative_size(self) -> Decimal:
        return abs(self.trained - self.optimal) / max(abs(self.trained), abs(self.optimal))


class HomePage(TopicPage):
    @cached_property
    def charts(self) -> dict[str, Chart]:
        run = self.trainer
        if not self.has_contour_map:
            return {"fit": self.create_fit_chart(), "loss": self.create_loss_chart()}
        return {
            "fit": self.create_fit_chart(),
            "path": self.runs.plot_trajectories([RunSeries("", run, run.length)]),
        }

    @property
    def slide_charts(self) -> dict[str, Chart]:
        step = self.lesson.steps[0]
        return {
            "start": self.create_step_chart(step, show_update=False),
            "update": self.create_step_chart(step),
            "run": self.create_loss_chart(),
            "end": self.create_fit_chart(),
        }

    @property
    def later_rows(self) -> dict[int, Point]:
        """By row number: those that a worked step writes out, after the data's first rows."""
        batches = (evaluator.rows for evaluator in self.lesson.evaluators)
        points = {n: point for rows in batches for n, point in enumerate(rows.written, rows.first)}
        return {n: points[n] for n in sorted(points) if n > len(self.lesson.rows.written)}


class TrainingPage(TopicPage):
    @cached_property
    def charts(self) -> dict[str, Chart]:
        return {"loss": self.create_loss_chart()}

    @property
    def downloaded(self) -> list[int]:
        return sorted({*self.lesson.table.sample_updates(MAX_DOWNLOADED), *self.lesson.table.rows})

    @property
    def largest_difference(self) -> ParameterDifference | None:
        """Between the printed fits, if the verdict puts the run at or near the optimum."""
        lesson, optimum = self.lesson, self.lesson.best
        is_close = self.verdict in (Verdict.CONVERGED, Verdict.NEAR, Verdict.HOVERING_NEAR)
        if not (optimum and is_close):
            return None
        trained, optimal = (
            [lesson.round_for_display(value, FIT_DIGITS) for value in fit]
            for fit in (lesson.trained, optimum)
        )
        pairs = map(ParameterDifference, self.raw_parameters, trained, optimal, strict=True)
        differences = (pair for pair in pairs if pair.trained != pair.optimal)
        return max(differences, key=lambda pair: pair.relative_size, default=None)

    @property
    def downloads(self) -> dict[str, str]:
        return {"epochs.csv": format_epochs_csv(self.lesson.table, self.downloaded)}


class CodePage(TopicPage, NotebookPage):
    pass
