"""The context that the pages of simple linear regression share."""

from dataclasses import dataclass
from functools import cached_property

from generator.charts.line_charts import LineFigures
from generator.charts.loss_charts import LossFigures
from generator.lesson.lesson import Lesson
from generator.models.line import Line
from generator.pages.line.live import LiveFigureData
from generator.pages.line.outcome import RunSummary
from generator.pages.page import BasePage
from generator.training.exact_descent import Descent, Epoch, ExactHistory
from generator.training.quadratic_loss import QuadraticLoss


@dataclass(frozen=True)
class LinePage(BasePage):
    lesson: Lesson[ExactHistory]

    @property
    def context(self) -> dict[str, object]:
        lesson = self.lesson
        return {
            "descent": self.descent,
            "ending": RunSummary.from_lesson(lesson),
            "trained_line": Line.from_fractions(lesson.trained),
        }

    @property
    def descent(self) -> Descent:
        return self.lesson.history.descent

    @property
    def quadratic_loss(self) -> QuadraticLoss:
        """In training units, where `lesson.rows.sums` is in the data's."""
        return self.descent.quadratic_loss

    @cached_property
    def worked(self) -> list[Epoch]:
        """The epochs that were worked by hand, with their printed values."""
        return [Epoch.from_values(step.number, step.table_row) for step in self.lesson.steps]

    @cached_property
    def lines(self) -> LineFigures:
        return LineFigures(self.lesson)

    @property
    def losses(self) -> LossFigures:
        return LossFigures(self.lesson)

    @property
    def live(self) -> LiveFigureData:
        return LiveFigureData(self.lesson, self.lines.points, self.worked)
