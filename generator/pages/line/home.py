"""The home page."""

from functools import cached_property

from generator.charts.chart import Chart
from generator.pages.line.page import LinePage


class HomePage(LinePage):
    @cached_property
    def charts(self) -> dict[str, Chart]:
        if not self.lesson.settings.teaches_descent:
            return {"best-line": self.lines.plot_line(self.lesson.rows.sums.best_line, "best line")}
        return {
            "overview": self.lines.plot_overview(),
            "path": self.losses.plot_contours(self.lesson.history),
        }

    @property
    def slide_charts(self) -> dict[str, Chart]:
        lines, losses = self.lines, self.losses
        start = self.lesson.to_raw_line(self.descent.start)
        return {
            "data": lines.plot_data(),
            "idea": losses.plot_descent_steps(),
            "start": lines.plot_line(start, "first line"),
            "loss": lines.plot_squares(),
            "gradients": losses.plot_loss_slice(),
            "update": lines.plot_iteration(self.worked[0]),
            "run": losses.plot_loss_curve(),
            "end": lines.plot_overview(),
        }
