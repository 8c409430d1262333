"""The minimum of a loss, and the excess loss of other parameters over it."""

from dataclasses import dataclass, replace
from functools import cached_property

lazy import numpy as np

from generator.symbolic.numpy_printer import Array
from generator.training.objective import ALL_ROWS, Objective

MAX_NEWTON_STEPS = 200
MIN_RELATIVE_CURVATURE = 1e-11  # Below this, the loss is treated as having reached its infimum.


@dataclass(frozen=True, eq=False)
class Optimum:
    objective: Objective
    theta: Array  # A minimizer, or if none exists, a point whose loss is near the infimum.
    exists: bool = True  # False for one class, or for separated classes with no penalty.

    @classmethod
    def from_log_loss(cls, objective: Objective, rank: int, exists: bool) -> Optimum:
        """Minimize by Newton's method, in coordinates where the initial Hessian is the identity."""
        centring = np.eye(objective.inputs.shape[1])
        if objective.model.notation.has_bias:
            centring[-1, :-1] = -objective.inputs[:, :-1].mean(axis=0)
        centred = replace(objective, inputs=objective.inputs @ centring)
        basis = _compute_whitening_basis(centred.compute_hessian(), rank)

        theta = np.zeros(len(basis))
        for _ in range(MAX_NEWTON_STEPS):
            hessian = basis.T @ centred.compute_hessian(ALL_ROWS, theta) @ basis
            if not exists and np.linalg.eigvalsh(hessian)[0] < MIN_RELATIVE_CURVATURE:
                break
            newton_step = np.linalg.lstsq(hessian, basis.T @ centred.compute_gradient(theta))[0]
            step, max_loss = basis @ newton_step, centred.compute_loss(theta) * (1 + 1e-12)
            while centred.compute_loss(theta - step) > max_loss:
                step /= 2
            theta = theta - step
            if np.linalg.norm(newton_step) < 1e-11:
                break
        return cls(objective, centring @ theta, exists)

    @cached_property
    def loss(self) -> float:
        return self.snap_to_zero(self.objective.compute_loss(self.theta))

    def snap_to_zero(self, loss: float) -> float:
        """Return 0 if `loss` is only float round-off, as for a perfect fit."""
        return (
            loss if loss > 1e-26 * self.objective.compute_loss(np.zeros_like(self.theta)) else 0.0
        )

    @cached_property
    def baseline_loss(self) -> float:
        """The loss of ignoring the features, and predicting the mean of y."""
        objective, mean = self.objective, float(self.objective.y.mean())
        if objective.classifies:
            return -sum(
                proportion * float(np.log(proportion))
                for proportion in (mean, 1 - mean)
                if proportion
            )
        squared_deviations = float(np.sum((objective.y - mean) ** 2))
        return float(objective.kind.get_scale_factor(objective.n)) * squared_deviations

    def compute_excess_loss(self, theta: Array) -> float:
        """Return the loss at `theta` minus the minimum, without cancellation if it is squared."""
        if self.objective.classifies:
            return max(0.0, self.objective.compute_loss(theta) - self.loss)
        return self._excess_objective.compute_loss(theta - self.theta)

    def estimate_excess_loss(self, gradient: Array) -> float:
        """Return the excess loss that `gradient` implies under a quadratic approximation."""
        return float(np.sum((gradient @ self._whitening_basis) ** 2)) / 2

    @cached_property
    def _whitening_basis(self) -> Array:
        return _compute_whitening_basis(
            self.objective.compute_hessian(ALL_ROWS, self.theta), len(self.theta)
        )

    @cached_property
    def _excess_objective(self) -> Objective:
        return replace(self.objective, y=np.zeros(self.objective.n))


def _compute_whitening_basis(hessian: Array, rank: int) -> Array:
    """Return `rank` directions of unit curvature, omitting the null space of `hessian`."""
    scales = np.sqrt(np.diag(hessian))
    scales[scales == 0] = 1
    eigenvalues, eigenvectors = np.linalg.eigh(hessian / np.outer(scales, scales))
    top_eigenvalues = eigenvalues[-rank:].clip(np.finfo(float).eps)
    return np.asarray(eigenvectors[:, -rank:] / np.sqrt(top_eigenvalues) / scales[:, None])
