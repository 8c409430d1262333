"""The context of a rule: a lesson's Truth and the page under test."""

from fractions import Fraction


class PageTruth:
    """Adds what the lesson chose or drew, which is the same for every model, to a Truth."""

    def __init__(self, truth, pages, page_name):
        self.truth, self.pages, self.page_name = truth, pages, page_name

    def __getattr__(self, name):
        return getattr(self.truth, name)

    @property
    def charts(self):
        return self.pages[self.page_name].charts

    @property
    def digits(self):
        return self.lesson.evaluator.digits

    @property
    def is_standardized(self):
        return bool(self.lesson.scalings)

    @property
    def points(self):
        return [tuple(map(Fraction, point)) for point in self.lesson.dataset.points]

    def standardize(self, features):
        pairs = zip(features, self.lesson.scalings, strict=False)
        return [(x - Fraction(one.mean)) / Fraction(one.sd) for x, one in pairs]

    def has_outcome(self, outcome):
        return self.outcome == outcome

    def is_step_value(self, key, value):
        return value == self.get_printed(key)

    def get_subtotal(self, key):
        """The step's table prints it too, and that is checked against the data."""
        return self.get_printed(key.replace("sum.", "others."))
