"""Charts of the loss: against the epoch, against one parameter, and as a surface."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from decimal import Decimal
from fractions import Fraction
from functools import cached_property
from itertools import chain, pairwise, takewhile

from generator.charts import loss_axes
from generator.charts.chart import MAX_LARGE_MARKERS, Chart, Mark, Shape, join_subpaths
from generator.charts.contours import create_contour_chart
from generator.charts.frame import Axis, Frame, LogAxis, format_equality
from generator.charts.parabola import Parabola
from generator.charts.surface import create_surface_chart
from generator.charts.trajectory import MAX_DISTANCE_RATIO, downsample_epochs
from generator.lesson.lesson import Lesson
from generator.symbolic.palette import Colour
from generator.training.exact_descent import ExactHistory
from generator.training.history import Outcome

PARAMETER_EPOCH_COUNT = 12
FIXED_BIAS_STEP_COUNT = 6
MIN_ARROW_LENGTH = 70  # In points. On a shorter step, an arrow would blend into the curve.
MAX_LINEAR_RATIO = 10
LOSS_STYLE = Shape.SOLID, Colour.LOSS
RATE_STYLES = (
    (Shape.DOTTED, Colour.GHOST),
    LOSS_STYLE,
    (Shape.DASHED, Colour.LINE),
    (Shape.DASH_DOT, Colour.INK),
)


@dataclass(frozen=True)
class LossFigures:
    lesson: Lesson[ExactHistory]

    @property
    def is_logarithmic(self) -> bool:
        return isinstance(self._loss_axis, LogAxis)

    @property
    def parabola(self) -> Parabola:
        return Parabola(self.lesson.history.descent)

    def plot_loss_curve(self) -> Chart:
        losses = {e.number: e.loss for e in downsample_epochs(self.lesson.history.epochs)}
        frame = Frame(loss_axes.create_count_axis("epoch", losses), self._loss_axis)
        positions = frame.to_positions(losses.items())
        return frame.create_chart(*loss_axes.create_curve_marks(LOSS_STYLE, positions))

    def plot_learning_rates(self, names: Sequence[str], runs: Sequence[ExactHistory]) -> Chart:
        curves = [{epoch.number: epoch.loss for epoch in run.epochs} for run in runs]
        losses = [loss for curve in curves for loss in curve.values()]
        y_axis = loss_axes.create_loss_axis(self.lesson, losses, MAX_LINEAR_RATIO)
        return _plot_rate_curves(names, curves, y_axis)

    def plot_parameter(
        self, name: str, names: Sequence[str], runs: Sequence[ExactHistory]
    ) -> Chart:
        """Plot the parameter `name`, which is "w" or "b", against the epoch."""
        curves = [
            {e.number: getattr(e.line, name) for e in run.epochs[:PARAMETER_EPOCH_COUNT]}
            for run in runs
        ]
        values = [value for curve in curves for value in curve.values()]
        return _plot_rate_curves(names, curves, loss_axes.create_axis(self.lesson, name, values))

    def plot_loss_slice(self) -> Chart:
        """Plot the loss as a function of w, with its tangent at the initial weight."""
        parabola, letter = self.parabola, self.lesson.notation.letters.w
        start, slope = parabola.start, parabola.compute_gradient(parabola.start)
        frame, curve = self._frame_parabola([start])
        tangent = frame.clip_line(slope, parabola.compute_loss(start) - slope * start)
        marks = [curve, Mark(Shape.DASHED, Colour.WEIGHT, tangent, "tangent")]
        styles = {parabola.best_weight: (Shape.DOTS, Colour.GHOST)}
        styles[start] = Shape.RING, Colour.LINE
        for w, style in styles.items():
            label = format_equality(letter, w, self.lesson.evaluator.digits)
            marks.append(frame.create_mark(*style, [(w, parabola.compute_loss(w))], label))
        return frame.create_chart(*marks)

    def plot_descent_steps(self) -> Chart:
        """Plot updates on the parabola, up to the first that exceeds MAX_DISTANCE_RATIO."""
        parabola, best_weight = self.parabola, self.parabola.best_weight
        weights = parabola.simulate_descent(FIXED_BIAS_STEP_COUNT)
        max_distance = MAX_DISTANCE_RATIO * abs(parabola.start - best_weight)
        nearby_weights = list(takewhile(lambda w: abs(w - best_weight) <= max_distance, weights))
        last_step = len(nearby_weights) - 1
        frame, curve = self._frame_parabola(nearby_weights)
        points = [(w, parabola.compute_loss(w)) for w in weights]
        positions = frame.to_positions(points[: last_step + 1])
        marks = [
            curve,
            Mark(Shape.FAINT, Colour.LINE, join_subpaths(((x, y), (x, 0)) for x, y in positions)),
            Mark(Shape.RING, Colour.LINE, positions[:1], "start"),
        ]
        for step, (tail, tip) in enumerate(pairwise(positions), 1):
            if frame.measure_distance(tail, tip) > MIN_ARROW_LENGTH:
                marks.append(Mark(Shape.ARROW, Colour.LINE, (tail, tip)))
            label = f"step {step}" if step in (1, last_step) else ""
            marks.append(Mark(Shape.DOTS, Colour.LINE, (tip,), label))
        if last_step < FIXED_BIAS_STEP_COUNT:
            start, end = points[last_step : last_step + 2]
            marks += frame.create_step_marks(Colour.LINE, start, end, f"step {last_step + 1}")
        return frame.create_chart(*marks)

    def plot_contours(self, run: ExactHistory) -> Chart:
        return create_contour_chart(self.lesson, run)

    def plot_surface(self, run: ExactHistory) -> Chart | None:
        return create_surface_chart(self.lesson, run)

    @cached_property
    def _loss_axis(self) -> Axis:
        run = self.lesson.history
        losses = [epoch.loss for epoch in downsample_epochs(run.epochs)]
        allows_log = run.length > MAX_LARGE_MARKERS or run.outcome is Outcome.DIVERGED
        max_linear_ratio = MAX_LINEAR_RATIO if allows_log else math.inf
        return loss_axes.create_loss_axis(self.lesson, losses, max_linear_ratio)

    def _frame_parabola(self, weights: Sequence[Fraction]) -> tuple[Frame, Mark]:
        """Return a frame centred on the minimum that contains `weights`, and the curve."""
        best_weight = self.parabola.best_weight
        max_distance = max(abs(w - best_weight) for w in weights) or abs(best_weight) or 1
        ws = [best_weight + max_distance * Fraction(index, 25) for index in range(-30, 31)]
        losses = list(map(self.parabola.compute_loss, ws))
        x_axis = loss_axes.create_axis(self.lesson, "w", ws, margin=3)
        frame = Frame(x_axis, loss_axes.create_axis(self.lesson, "loss", losses, margin=12))
        return frame, frame.create_mark(*LOSS_STYLE, zip(ws, losses, strict=True))


def _plot_rate_curves(names: Sequence[str], curves: list[dict[int, Decimal]], y: Axis) -> Chart:
    """Each of `curves` maps epochs to values, for one learning rate."""
    frame = Frame(loss_axes.create_count_axis("epoch", chain(*curves)), y)
    series = zip(names, curves, RATE_STYLES, strict=False)
    marks = (frame.create_mark(*style, curve.items(), name) for name, curve, style in series)
    return frame.create_chart(*marks)
