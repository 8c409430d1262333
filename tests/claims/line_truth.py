"""Reference values that the linear regression rules need in addition to PageTruth."""

from fractions import Fraction

from claims.page_truth import PageTruth
from claims.parsing import find_numbers
from claims.predicates import is_line
from claims.tables import is_error_table
from claims.truth import B, W, get_sign


class LinePageTruth(PageTruth):
    is_batched = False

    @property
    def batch(self):
        return range(self.n)

    @property
    def step_inputs(self):
        return self.current_line

    @property
    def step_settings(self):
        return (self.rate,)

    @property
    def step_counts(self):
        return (self.n,)

    @property
    def diverges(self):
        return self.rate_limit_sign >= 0 and not self.has_converged(self.end)

    @property
    def final_line(self):
        return self.convert_to_raw(self.end if self.lesson.settings.teaches_descent else self.best)

    @property
    def plotted_count(self):
        return len(self.pages[self.page_name].lines.points)

    @property
    def nudged_slope(self):
        return Fraction(self.pages["gradients"].finite_difference.slope.result)

    @property
    def outcome(self):
        return (
            "converged"
            if self.has_converged(self.end)
            else "diverged"
            if self.diverges
            else "converging"
        )

    def is_final_parameter(self, index, printed):
        return printed.is_rounding_of(self.end[index], sum(map(abs, self.end)) / 10**20)

    def is_run_row(self, number, cells, offset):
        line = self.compute_line_after(number - 1)
        exact, initial = (
            (*line, self.compute_loss(line)),
            (*self.compute_line_after(1), self.compute_loss(self.start)),
        )
        triples = zip(cells, exact[offset:], initial[offset:], strict=False)
        return all(
            abs(c - value) <= c.half_place + (abs(value) + abs(size)) / 10**9
            for c, value, size in triples
        )

    def get_nudged_line(self, direction):
        step = getattr(self.pages["gradients"].finite_difference, direction)
        return tuple(map(Fraction, step.before.values()))

    def get_labelled_values(self, chart_name):
        labels = (label.replace("−", "-") for label in self.charts[chart_name].labels)
        return sorted(find_numbers(label)[-1] for label in labels)

    def is_overflow_iteration(self, number, limit):
        return (
            self.compute_loss(self.compute_line_after(number - 1))
            > limit
            > self.compute_loss(self.compute_line_after(number - 2))
        )

    def is_printed_move(self, values, rise):
        """Judge the weight's move and then the bias's. One that stays prints one number."""
        moves = [(self.current_line[p], self.next_line[p]) for p in (W, B)]
        signs = [get_sign(new - old) for old, new in moves if new != old]
        expected = [value for move in moves for value in dict.fromkeys(move)]
        return [*values] == expected and rise == list(dict.fromkeys(signs))

    def is_trained_on_z(self, values):
        run = self.standardized if self.page_name == "scaling" else self
        steps = (
            min(max(run.steps_to_converge, 1), 10_000)
            if self.page_name == "scaling"
            else self.length
        )
        return is_line(run.compute_line_after(steps), *values)

    def is_worked_table(self, feature, w, b, *table):
        line = Fraction(w), Fraction(b)
        if self.page_name == "gradients":
            assert line in map(self.get_nudged_line, ("up", "down"))
        elif self.page_name != "fit":  # There, the headline's RMSE is from this table.
            assert line == self.current_line
        return is_error_table(self, line, self.inputs if feature == "z" else self.xs, *table)
