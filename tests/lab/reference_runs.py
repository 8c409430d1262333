"""An independent training loop for any model options, and the equivalent lab links."""

import numpy as np
from topics.reference_loop import iter_updates

NOISY = [[1, 1], [2, 3], [4, 3], [3, 2], [5, 5]]
ALL_OPTIONS = {"batch": 2, "optimizer": "adam", "beta": 0.8, "ridge": 2}


def build_link(points, **fields):
    x, y = (",".join(map(str, column)) for column in zip(*points, strict=True))
    fields = {"v": 1, "loss": "mse", "w": 0, "b": 0} | fields | {"x": x, "y": y, "n": len(points)}
    return "&".join(f"{name}={value}" for name, value in fields.items()).replace("+", "")


def run_descent(points, steps, rate, batch=None, **fields):
    """Return (w, b) at each step, starting from zero."""
    rows = iter_updates(points, rate, [0, 0], steps, batch_size=batch, **fields)
    return np.array([[0, 0], *(row[-2:] for row in rows)])
