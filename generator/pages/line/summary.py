"""The lesson's formulas on one page."""

from generator.data.standard_scaler import STANDARDIZED
from generator.models import create_model
from generator.models.program import Stage
from generator.pages.line.page import LinePage
from generator.steps.fit_metrics import build_r_squared_formula, build_rmse_formula
from generator.steps.least_squares import build_solution_formulas
from generator.symbolic.equations import Formula


class SummaryPage(LinePage):
    standardized = STANDARDIZED

    @property
    def stages(self) -> tuple[Stage, ...]:
        stages = create_model(self.lesson.notation.in_raw_x).stages
        if not self.lesson.settings.teaches_descent:
            return stages[:-1]
        return stages + self.lesson.program.optimizer.stages

    @property
    def solution(self) -> tuple[Formula, Formula]:
        return build_solution_formulas(self.lesson.notation)

    @property
    def scores(self) -> tuple[Formula, Formula]:
        squares = self.lesson.program["sum.square"].name
        return build_rmse_formula(squares, self.lesson.notation), build_r_squared_formula(squares)
