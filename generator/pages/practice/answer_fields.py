"""The answer fields of the practice page, and the inputs of each."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass

from generator.models.program import Stage
from generator.steps.evaluator import StepEvaluator
from generator.symbolic.equations import Formula
from generator.symbolic.expressions import Expression, Symbol


@dataclass(frozen=True)
class AnswerField:
    name: Symbol
    inputs: list[list[Symbol]]  # Given values and earlier fields. A total has a list per row.
    is_answer: bool


def iter_answer_fields(
    evaluator: StepEvaluator, stage: Stage, row_count: int
) -> Iterator[AnswerField]:
    """Yield the fields of `stage`. A term such as e² has none: only its total is entered."""
    inlined_terms = {
        formula.name: formula.expression
        for formula in evaluator.program.formulas
        if not _has_answer_field(formula)
    }
    row_numbers = range(1, row_count + 1)
    for formula in filter(_has_answer_field, stage.formulas):
        inputs = _list_input_symbols(formula.expression, inlined_terms)
        groups = [[symbol.for_row(row) for symbol in inputs] for row in row_numbers]
        if formula.is_for_each_row:
            yield from (
                AnswerField(formula.name.for_row(row), [groups[row - 1]], False)
                for row in row_numbers
            )
        else:
            yield AnswerField(
                formula.name, groups if formula.is_total else [inputs], formula.is_answer
            )


def _has_answer_field(formula: Formula) -> bool:
    return not (formula.is_for_each_row and formula.is_tautology)


def _list_input_symbols(
    expression: Expression, inlined_terms: Mapping[Symbol, Expression]
) -> list[Symbol]:
    groups = (
        inlined_terms[operand].symbols if operand in inlined_terms else [operand]
        for operand in expression.symbols
    )
    return list(dict.fromkeys(symbol for symbols in groups for symbol in symbols))
