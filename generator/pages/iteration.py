"""The iteration page. `line/` and `topics/` add only their own picture and remarks."""

from dataclasses import dataclass

from generator.pages.page import BasePage
from generator.pages.sources import format_sources
from generator.rendering.claims import Change
from generator.steps.evaluator import StepEvaluator
from generator.steps.step import Step


@dataclass(frozen=True)
class IterationPage(BasePage):
    number: int
    format_sources = staticmethod(format_sources)

    @property
    def step(self) -> Step | None:
        """None after an overflow."""
        return self.lesson.steps[self.number - 1] if self.number <= len(self.lesson.steps) else None

    @property
    def evaluator(self) -> StepEvaluator:
        return self.lesson.evaluators[self.number - 1] if self.step else self.lesson.evaluator

    def compare_with_previous(self, key: str) -> Change:
        previous, current = self.lesson.steps[self.number - 2 : self.number]
        return Change(previous[key].result, current[key].result)
