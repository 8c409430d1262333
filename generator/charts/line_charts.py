"""Charts of lines over the data."""

from collections.abc import Sequence
from dataclasses import dataclass
from decimal import Decimal
from fractions import Fraction

from generator.charts.chart import (
    MAX_LARGE_MARKERS,
    PRIMARY_STYLE,
    SECONDARY_STYLE,
    Chart,
    Mark,
    Shape,
    join_subpaths,
)
from generator.charts.data_plot import DataPlot, NamedLine
from generator.charts.frame import Axis, Frame, format_equality
from generator.charts.parabola import Parabola
from generator.charts.squares import plot_squared_errors
from generator.charts.trajectory import select_intermediate_lines
from generator.lesson.lesson import Lesson
from generator.models.line import Line
from generator.symbolic.palette import Colour
from generator.symbolic.precision import to_decimal
from generator.training.exact_descent import Epoch, ExactHistory
from generator.training.history import Outcome

MAX_STEPS = 5
EARLIER_EPOCH_SHAPES = Shape.DOTTED, Shape.DASH_DOT, Shape.DASHED
EPOCH_STYLES = *((shape, Colour.GHOST) for shape in EARLIER_EPOCH_SHAPES), PRIMARY_STYLE


@dataclass(frozen=True)
class LineFigures(DataPlot):
    lesson: Lesson[ExactHistory]

    def plot_data(self) -> Chart:
        return self._create_chart(self._create_frame([]), [])

    def plot_line(self, line: Line, label: str) -> Chart:
        """Plot `line`, which is in the data's units, with its errors."""
        lines = [NamedLine(line, label)]
        frame = self._create_frame(lines)
        errors = () if self.lesson.rows.others else (self._create_error_mark(frame, line),)
        return self._create_chart(frame, lines, *errors)

    def plot_overview(self) -> Chart:
        """Plot the first and last lines of the run, and up to MAX_STEPS intermediate ones."""
        run, to_raw_line = self.lesson.history, self.lesson.to_raw_line
        first, last = to_raw_line(run.descent.start), to_raw_line(run.line)
        lines = [NamedLine(first, "first line", SECONDARY_STYLE), NamedLine(last, "last line")]
        intermediate_lines = map(to_raw_line, select_intermediate_lines(run, MAX_STEPS))
        nearby_lines = list(filter(self._is_within_limits, intermediate_lines))
        frame = self._create_frame(lines, *nearby_lines)
        path = join_subpaths(frame.clip_line(line.w, line.b) for line in nearby_lines)
        return self._create_chart(frame, lines, Mark(Shape.FAINT, Colour.LINE, path))

    def plot_squares(self) -> Chart:
        """Plot the initial line, with non-overlapping squares on the written rows' errors."""
        line = self.lesson.to_raw_line(self.lesson.history.descent.start)
        return plot_squared_errors(self.lesson, self.points, line)

    def plot_iteration(self, iteration: Epoch) -> Chart:
        lesson = self.lesson
        before, after = map(lesson.to_raw_line, (iteration.line, iteration.next))
        # Unless the run diverges, all iterations share one frame, so that they can be compared.
        is_stable = lesson.history.outcome is not Outcome.DIVERGED
        worked_lines = (Line(*step.after.values()) for step in lesson.steps)
        other_lines = [lesson.history.descent.start, *worked_lines] if is_stable else []
        lines = [NamedLine(before, "before", SECONDARY_STYLE), NamedLine(after, "after")]
        frame = self._create_frame(lines, *map(lesson.to_raw_line, other_lines))
        return self._create_chart(frame, lines, self._create_error_mark(frame, before, "error"))

    def plot_epochs(self, epochs: Sequence[Epoch]) -> Chart:
        lines = [
            NamedLine(self.lesson.to_raw_line(epoch.line), f"epoch {epoch.number:,}", style)
            for epoch, style in zip(epochs, EPOCH_STYLES[-len(epochs) :], strict=True)
        ]
        frame, predictions = self._create_frame(lines), []
        for line, _, (_, colour) in lines:
            points = ((x, line.predict(x)) for x, _ in self.lesson.rows.written)
            visible_points = filter(frame.contains_point, points)
            predictions.append(frame.create_mark(Shape.DIAMONDS, colour, visible_points))
        return self._create_chart(frame, lines, *predictions)

    def plot_prediction(self) -> Chart:
        lesson, run, sums = self.lesson, self.lesson.history, self.lesson.rows.sums
        is_trained = lesson.settings.teaches_descent
        line = Line.from_fractions(lesson.trained) if is_trained else sums.best_line
        lines = [NamedLine(line, "our line")]
        if is_trained and sums.least_squares and not run.descent.has_converged(run.line):
            lines.append(NamedLine(sums.least_squares, "best line", SECONDARY_STYLE))
        predicted = [(x, line.predict(x)) for (x,) in lesson.prediction_inputs]
        y_values = [y for named_line in lines for y in self._predict_endpoints(named_line.line)]
        frame = Frame(
            Axis.from_values(lesson.x_label, [*lesson.x_ranges[0], *(x for x, _ in predicted)]),
            Axis.from_values(lesson.y_label, [*y_values, *(y for _, y in self.points + predicted)]),
        )
        stars = frame.create_mark(Shape.STAR, Colour.LINE, predicted, "prediction")
        guides = join_subpaths(((x, 0), (x, y), (0, y)) for x, y in stars.positions[:1])
        return self._create_chart(frame, lines, Mark(Shape.FAINT, Colour.LINE, guides), stars)

    def plot_fixed_bias(self) -> Chart:
        """Plot the line at the initial weight and at the best weight, with the bias fixed."""
        lesson, parabola = self.lesson, Parabola(self.lesson.history.descent)
        styles = {parabola.best_weight: SECONDARY_STYLE, parabola.start: PRIMARY_STYLE}
        lines = []
        for w, style in styles.items():
            label = format_equality(lesson.notation.letters.w, w, lesson.evaluator.digits)
            lines.append(NamedLine(lesson.to_raw_line(parabola.create_line(w)), label, style))
        frame = self._create_frame(lines)
        errors = self._create_error_mark(frame, lines[-1].line, "error")
        return self._create_chart(frame, lines, errors)

    def plot_residuals(self) -> Chart:
        """Plot actual minus predicted y for the least-squares line."""
        lesson = self.lesson
        slope, intercept = lesson.rows.sums.best_parameters
        points = [(x, Fraction(y) - slope * Fraction(x) - intercept) for x, y in self.points]
        max_residual = max(abs(residual) for _, residual in points)
        frame = Frame(
            Axis.from_values(lesson.x_label, lesson.x_ranges[0]),
            Axis.from_values(f"residual in {lesson.y_label}", (-max_residual, max_residual)),
        )
        positions = frame.to_positions(points)
        stem_tips = positions if len(positions) <= MAX_LARGE_MARKERS else ()
        stems = join_subpaths(((x, 0.5), (x, y)) for x, y in stem_tips)
        return frame.create_chart(
            Mark(Shape.THIN, Colour.ERROR, stems),
            Mark(Shape.SOLID, Colour.LINE, frame.clip_line(0, 0), "best line"),
            Mark(Shape.DOTS, Colour.INK, positions),
        )

    def plot_against_mean(self, line: Line, label: str) -> Chart:
        """Plot `line` and the horizontal line at the mean of y, with the residuals of each."""
        sums = self.lesson.rows.sums
        mean_line = Line(Decimal(0), to_decimal(sums.y / sums.n))
        lines = [NamedLine(mean_line, "mean", SECONDARY_STYLE), NamedLine(line, label)]
        frame = self._create_frame(lines)
        if self.lesson.rows.others:
            return self._create_chart(frame, lines)
        # Offset in x, or the longer residual would hide the shorter.
        positions = self._create_error_mark(frame, mean_line).positions
        offset_positions = tuple((x - 2.5 / frame.width, y) for x, y in positions)
        from_mean = Mark(Shape.THIN, Colour.GHOST, offset_positions)
        return self._create_chart(frame, lines, from_mean, self._create_error_mark(frame, line))

    def plot_parameter_effect(self, name: str) -> Chart:
        """Plot lines that differ only in the parameter `name`, which is "w" or "b"."""
        frame = Frame(Axis("x", Fraction(0), Fraction(9, 2)), Axis("y", Fraction(-3), Fraction(8)))
        letter = getattr(self.lesson.notation.letters, name)
        colour = Colour.WEIGHT if name == "w" else Colour.BIAS
        lines = {"w": ((-1, 2), (0, 2), (1, 2)), "b": ((1, -1), (1, 1), (1, 3))}[name]
        marks = []
        for (w, b), shape in zip(lines, (Shape.DOTTED, Shape.DASHED, Shape.SOLID), strict=True):
            label = format_equality(letter, w if name == "w" else b)
            marks.append(Mark(shape, colour, frame.clip_line(w, b), label))
        return frame.create_chart(*marks)
