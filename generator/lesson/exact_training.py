"""Resolves the scaling, rate and epoch count of simple linear regression, and trains it exactly."""

from dataclasses import replace

from generator.data.standard_scaler import StandardScaler
from generator.data.sufficient_statistics import SufficientStatistics
from generator.lesson.settings import Settings
from generator.models.line import Line
from generator.training.exact_descent import Descent, ExactHistory
from generator.training.history import MAX_RECORDED_UPDATES
from generator.training.quadratic_loss import QuadraticLoss


def train_line(
    settings: Settings, sums: SufficientStatistics, min_updates: int
) -> tuple[ExactHistory, tuple[StandardScaler, ...]]:
    start, quadratic_loss = Line(*settings.start), QuadraticLoss(sums, settings.notation.loss_kind)
    descent, standardize = Descent.at_safe_rate(quadratic_loss, start), settings.standardize
    if settings.may_standardize and settings.teaches_descent:
        standardize = (descent.steps_needed or 0) > MAX_RECORDED_UPDATES
    scalings = (StandardScaler.from_statistics(sums, settings.notation),) if standardize else ()
    if scalings:
        descent = Descent.at_safe_rate(quadratic_loss.standardize(*scalings), start)
    if settings.learning_rate:
        descent = replace(descent, rate=settings.learning_rate)
    epochs = settings.epochs or max(
        min_updates, min(descent.steps_needed or 0, MAX_RECORDED_UPDATES)
    )
    return descent.run_epochs(epochs), scalings
