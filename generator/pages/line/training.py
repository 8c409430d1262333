"""The training page: the epoch table and charts of the whole run."""

from decimal import Decimal
from functools import cached_property

from generator.charts.chart import Chart
from generator.lesson.table import choose_decimal_places
from generator.pages.downloads import format_epochs_csv
from generator.pages.line.page import LinePage
from generator.rendering.claims import Change, Sign
from generator.training.exact_descent import Epoch
from generator.training.history import Outcome

MAX_PREDICTION_ROWS = 8
MIN_OVERSHOOT_RATIO = Decimal("1.02")


class RunPage(LinePage):
    """A page that shows the run's table and its two charts."""

    @cached_property
    def charts(self) -> dict[str, Chart]:
        return {
            "lines": self.lines.plot_epochs(self.plotted_epochs),
            "loss": self.losses.plot_loss_curve(),
        }

    @cached_property
    def plotted_epochs(self) -> list[Epoch]:
        """The first epoch, the last, and two between them that show the line's progress."""
        run, epochs = self.lesson.history, self.lesson.history.epochs
        if run.outcome is Outcome.DIVERGED:
            indices = [1, 2]
        elif run.length == 15:
            indices = [4, 9]
        else:
            total_decrease = epochs[0].loss - epochs[-1].loss
            excess_losses = [epoch.loss - epochs[-1].loss for epoch in epochs]
            early, late = (
                sum(excess * divisor > total_decrease for excess in excess_losses)
                for divisor in (4, 100)
            )
            indices = [max(early, 1), max(late, early + 1, 2)]
        return [
            epochs[index] for index in sorted({0, *indices, len(epochs) - 1}) if index < len(epochs)
        ]

    @property
    def loss_change(self) -> Change:
        """The loss at the start of the first epoch and at the start of the last."""
        return self.create_change(
            self.lesson.history.epochs[0].loss, self.lesson.history.epochs[-1].loss
        )


class TrainingPage(RunPage):
    @property
    def downloads(self) -> dict[str, str]:
        return {
            "epochs.csv": format_epochs_csv(self.lesson.table, self.lesson.history.recorded_updates)
        }

    @cached_property
    def predictions(self) -> dict[int, list[Decimal]]:
        """The predictions by epoch. Empty above MAX_PREDICTION_ROWS rows."""
        lesson, points = self.lesson, self.lesson.rows.written
        decimal_places = choose_decimal_places((y for _, y in points), decimals=2)

        def predict_rows(epoch: Epoch) -> list[Decimal]:
            line = lesson.to_raw_line(epoch.line)
            return [lesson.table.round_value(line.predict(x), decimal_places) for x, _ in points]

        is_small = lesson.rows.n <= MAX_PREDICTION_ROWS
        epochs = (Epoch.from_values(*row) for row in lesson.table.rows.items())
        return {epoch.number: predict_rows(epoch) for epoch in epochs if is_small}

    @property
    def overshoot(self) -> Epoch | None:
        """The epoch at which the weight is furthest past its optimum, or None.

        Only for a run that does not oscillate: the weight then overshoots to compensate for the
        bias, and must return.
        """
        run, sums = self.lesson.history, self.quadratic_loss.sums
        best, start = sums.best_line, run.descent.start
        if run.descent.rate * self.quadratic_loss.curvatures[0] >= 1 or not sums.spread_x:
            return None
        direction = Sign.from_value(best.w - start.w).value
        furthest = max(run.epochs, key=lambda epoch: direction * epoch.next.w)
        has_overshot = direction * (furthest.next.w - start.w) > MIN_OVERSHOOT_RATIO * abs(
            best.w - start.w
        )
        return furthest if has_overshot and direction else None
