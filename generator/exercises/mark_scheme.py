"""A mark scheme. Each stage of a step is one part of the question."""

from collections.abc import Iterator
from dataclasses import dataclass

from generator.models.program import Stage
from generator.steps.evaluator import StepEvaluator
from generator.symbolic.expressions import Symbol


@dataclass(frozen=True)
class QuestionPart:
    stage: Stage
    results: list[Symbol]  # A per-row result counts as one.
    follows: list[Symbol]  # The results of earlier parts that it depends on.

    @property
    def marks(self) -> int:
        """One for the method, and one for each result."""
        return 1 + len(self.results)


def iter_question_parts(evaluator: StepEvaluator) -> Iterator[QuestionPart]:
    earlier: list[Symbol] = []
    for stage in evaluator.program.stages:
        used = {symbol for formula in stage.formulas for symbol in formula.expression.symbols}
        results = [rule.name for rule in stage.rules]
        yield QuestionPart(stage, results, [result for result in earlier if result in used])
        earlier += results
