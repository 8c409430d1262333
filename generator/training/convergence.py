"""The convergence status of a run. With no general closed form, it simulates extra updates."""

import math
from dataclasses import dataclass
from functools import cached_property

lazy import numpy as np

from generator.training.history import CONVERGENCE_TOLERANCE, Outcome
from generator.training.optimum import Optimum
from generator.training.trainer import Trainer

OSCILLATION_WINDOW = 10  # Updates. A stateful optimizer may only be passing through the optimum.
MAX_LOSS_SAMPLES = 12
LOOKAHEAD_UPDATES = 2000


@dataclass(frozen=True)
class ConvergenceStatus:
    trainer: Trainer
    optimum: Optimum

    @cached_property
    def excess_loss(self) -> float:
        """The maximum of the loss minus the optimal loss, over a sample of recent updates."""
        trainer = self.trainer
        if trainer.overflowed:
            return math.inf
        window = max(len(trainer.batches), OSCILLATION_WINDOW if trainer.has_optimizer_state else 1)
        recent = trainer.path[: -window - 1 : -1]
        return max(
            map(
                self.optimum.compute_excess_loss,
                recent[:: math.ceil(len(recent) / MAX_LOSS_SAMPLES)],
            )
        )

    @cached_property
    def scale(self) -> float:
        return self.optimum.baseline_loss or self.optimum.compute_excess_loss(self.trainer.path[0])

    @property
    def has_converged(self) -> bool:
        """For an unpenalized squared loss, this is the test of `Descent.has_converged`."""
        return self.optimum.exists and self.excess_loss <= CONVERGENCE_TOLERANCE * self.scale

    @property
    def is_near_optimum(self) -> bool:
        """Whether the loss is within about 1% of the optimum, or 5% of `scale` if none exists."""
        tolerance = 1e-4 if self.optimum.exists else 0.05
        return self.excess_loss <= self.optimum.loss / 100 + tolerance * self.scale

    @cached_property
    def lookahead_status(self) -> ConvergenceStatus:
        return self._simulate_extra_updates(rate_divisor=1)

    @property
    def is_improving(self) -> bool:
        """Whether LOOKAHEAD_UPDATES more updates would at least halve `excess_loss`."""
        return self.lookahead_status.excess_loss <= self.excess_loss / 2

    @cached_property
    def outcome(self) -> Outcome:
        if self.has_converged:
            return Outcome.CONVERGED
        if self.lookahead_status.excess_loss > 1.01 * max(
            self.optimum.compute_excess_loss(self.trainer.path[0]), self.scale
        ):
            return Outcome.DIVERGED
        if (
            self.is_improving
            or self.lookahead_status.has_converged
            or (self.is_near_optimum and not self.optimum.exists)
        ):
            return Outcome.CONVERGING
        return (
            Outcome.HOVERING
            if self.lookahead_status.is_in_limit_cycle or self.is_improved_by_lower_rate
            else Outcome.CONVERGING
        )

    @property
    def is_in_limit_cycle(self) -> bool:
        """Whether the gradient summed over the last epoch implies under 1% of `excess_loss`."""
        trainer = self.trainer
        if not trainer.config.batch_size or trainer.overflowed or not self.optimum.exists:
            return False
        factor, batch_count = trainer.objective.kind.get_scale_factor, len(trainer.batches)
        batch_scale = float(factor(trainer.objective.n) / factor(trainer.config.batch_size))
        epoch_gradient = batch_scale * np.sum(trainer.gradients[-batch_count:], axis=0)
        return self.optimum.estimate_excess_loss(epoch_gradient) < self.excess_loss / 100

    @cached_property
    def is_improved_by_lower_rate(self) -> bool:
        return (
            self._simulate_extra_updates(rate_divisor=5).excess_loss
            < self.lookahead_status.excess_loss / 2
        )

    def _simulate_extra_updates(self, rate_divisor: int) -> ConvergenceStatus:
        epochs = max(2, self.trainer.get_epoch_number(LOOKAHEAD_UPDATES))
        return ConvergenceStatus(
            self.trainer.simulate_extra_epochs(epochs, self.trainer.rate / rate_divisor),
            self.optimum,
        )
