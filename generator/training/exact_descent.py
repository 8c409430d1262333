"""The exact fast path: full-batch gradient descent on a line, from its sufficient statistics."""

from collections.abc import Sequence
from dataclasses import dataclass
from decimal import Decimal
from functools import cache, cached_property

from generator.models.line import Gradient, Line
from generator.symbolic.precision import TRAINING_CONTEXT, has_overflow
from generator.symbolic.rounding import MAX_COUNTED_STEPS
from generator.training.affine_update import AffineUpdate
from generator.training.history import (
    CONVERGENCE_TOLERANCE,
    MAX_EPOCHS,
    Adjustment,
    OptimumKind,
    Outcome,
    Recommendation,
    TrainingHistory,
    select_recorded_updates,
)
from generator.training.quadratic_loss import QuadraticLoss

ZERO_LINE = Line(Decimal(0), Decimal(0))


@dataclass(frozen=True, slots=True)
class Epoch:
    number: int
    line: Line
    loss: Decimal
    gradient: Gradient
    next: Line

    @classmethod
    def from_values(cls, number: int, values: Sequence[Decimal]) -> Epoch:
        w, b, loss, grad_w, grad_b, next_w, next_b = values
        return cls(number, Line(w, b), loss, Gradient(grad_w, grad_b), Line(next_w, next_b))

    @property
    def values(self) -> tuple[Decimal, ...]:
        return *self.line, self.loss, *self.gradient, *self.next


@dataclass(frozen=True)
class Descent:
    quadratic_loss: QuadraticLoss
    start: Line
    rate: Decimal

    @classmethod
    def at_safe_rate(cls, quadratic_loss: QuadraticLoss, start: Line = ZERO_LINE) -> Descent:
        return cls(quadratic_loss, start, quadratic_loss.safe_rate)

    def compute_epoch(self, number: int, line: Line) -> Epoch:
        loss, gradient = self.quadratic_loss.compute_loss_and_gradient(line)
        negative_rate = self.rate.copy_negate()
        w = TRAINING_CONTEXT.fma(negative_rate, gradient.w, line.w)
        b = TRAINING_CONTEXT.fma(negative_rate, gradient.b, line.b)
        return Epoch(number, line, loss, gradient, Line(w, b))

    def run_epochs(self, epochs: int) -> ExactHistory:
        get_update_power = cache(
            AffineUpdate.from_loss(self.quadratic_loss, self.rate).raise_to_power
        )
        recorded: list[Epoch] = []
        line, last_number = self.start, 0
        for number in select_recorded_updates(epochs):
            if skipped := number - 1 - last_number:
                line = get_update_power(skipped)(line)
            epoch = self.compute_epoch(number, line)
            if has_overflow(*epoch.values):
                break
            recorded.append(epoch)
            line, last_number = epoch.next, number
        loss, line = self.quadratic_loss, recorded[-1].next if recorded else self.start
        best = loss.sums.best_parameters if loss.sums.spread_x else None
        unfinished = Outcome.CONVERGING if self.stable else Outcome.DIVERGED
        return ExactHistory(
            rate=self.rate,
            planned_epochs=epochs,
            batch_count=1,
            length=last_number,
            outcome=Outcome.CONVERGED if self.has_converged(line) else unfinished,
            initial_loss=loss.compute_loss(self.start),
            final_loss=loss.compute_loss(line),
            min_loss=loss.least_loss,
            optimum_kind=OptimumKind.ONE if best else OptimumKind.MANY,
            best=best,
            least_squares=best,
            stability_limit=loss.stability_limit,
            descent=self,
            epochs=tuple(recorded),
        )

    @property
    def stable(self) -> bool:
        return self.quadratic_loss.compare_to_limit(self.rate) < 0

    @property
    def can_converge(self) -> bool:
        return self.steps_needed is not None and self.steps_needed <= MAX_EPOCHS

    def has_converged(self, line: Line) -> bool:
        """Return True if `line` predicts as the optimum does. A loss plateau does not imply it."""
        sums = self.quadratic_loss.sums
        scale = sums.spread_y or sums.compute_excess_squared_error(self.start)
        return sums.compute_excess_squared_error(line) <= CONVERGENCE_TOLERANCE * scale

    @cached_property
    def steps_needed(self) -> int | None:
        """Steps until convergence, up to MAX_COUNTED_STEPS, or None at an unstable rate."""
        if self.has_converged(self.start):
            return 0
        if not self.stable:
            return None
        powers = [AffineUpdate.from_loss(self.quadratic_loss, self.rate)]
        while not self.has_converged(powers[-1](self.start)):
            if 2 ** (len(powers) - 1) > MAX_COUNTED_STEPS:
                return MAX_COUNTED_STEPS
            powers.append(powers[-1].compose_with(powers[-1]))
        # The excess loss is monotonic, so bisect: apply each power that does not yet converge.
        line, steps = self.start, 0
        for doublings, update in reversed(list(enumerate(powers))):
            if not self.has_converged(candidate := update(line)):
                line, steps = candidate, steps + 2**doublings
        return min(steps + 1, MAX_COUNTED_STEPS)


@dataclass(frozen=True)
class ExactHistory(TrainingHistory):
    descent: Descent
    epochs: tuple[Epoch, ...]  # The recorded ones.

    @property
    def line(self) -> Line:
        return self.epochs[-1].next

    @property
    def recorded_updates(self) -> Sequence[int]:
        return list(self._epochs_by_number)

    def get_row(self, update: int) -> tuple[Decimal, ...]:
        return self._epochs_by_number[update].values

    @cached_property
    def recommendation(self) -> Recommendation | None:
        if self.outcome is Outcome.CONVERGED:
            return None
        descent = self.descent
        safe = Descent.at_safe_rate(descent.quadratic_loss, descent.start)
        adjustment = Adjustment.RATE if safe.can_converge else Adjustment.STANDARDIZE
        return Recommendation(
            Adjustment.EPOCHS if descent.stable and descent.can_converge else adjustment,
            descent.steps_needed if descent.stable else None,
            safe.rate,
            safe.steps_needed or 0,
        )

    @cached_property
    def _epochs_by_number(self) -> dict[int, Epoch]:
        return {epoch.number: epoch for epoch in self.epochs}
