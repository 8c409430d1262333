"""The closed-form least-squares solution."""

from functools import cached_property

from generator.charts.chart import Chart
from generator.pages.line.page import LinePage
from generator.steps.least_squares import ClosedForm, evaluate_closed_form

MIN_DIGITS = 7


class LeastSquaresPage(LinePage):
    @cached_property
    def charts(self) -> dict[str, Chart]:
        return {"best-line": self.lines.plot_line(self.lesson.rows.sums.best_line, "best line")}

    @property
    def digits(self) -> int:
        """Includes guard digits, since each equation uses the rounded results of earlier ones."""
        return max(MIN_DIGITS + self.lesson.rows.sums.shared_y_digits, self.lesson.line_digits)

    @cached_property
    def closed_form(self) -> ClosedForm:
        return evaluate_closed_form(self.lesson.rows, self.lesson.notation, self.digits)
