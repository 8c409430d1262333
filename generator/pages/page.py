"""A page's context: the claims, worked equations and charts that its template renders."""

from dataclasses import dataclass
from decimal import Decimal

from generator.charts.chart import Chart
from generator.lesson.lesson import Lesson
from generator.rendering.claims import Change


@dataclass(frozen=True)
class BasePage:
    lesson: Lesson

    @property
    def charts(self) -> dict[str, Chart]:
        """The charts by name. Each is rendered as figures/NAME.svg."""
        return {}

    @property
    def downloads(self) -> dict[str, str]:
        """The content of the page's downloadable files, by path."""
        return {}

    @property
    def context(self) -> dict[str, object]:
        """Template variables in addition to those of every page."""
        return {}

    @property
    def slide_charts(self) -> dict[str, Chart]:
        """The charts that the page gives to a lecture, by slide or stage."""
        return {}

    def create_change(self, before: Decimal | float, after: Decimal | float) -> Change:
        return Change(self.lesson.round_for_display(before), self.lesson.round_for_display(after))
