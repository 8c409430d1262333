"""The simple linear regression run as a program."""

from generator.pages.line.training import RunPage
from generator.pages.notebook import NotebookPage


class CodePage(RunPage, NotebookPage):
    @property
    def has_log_scale(self) -> bool:
        return self.losses.is_logarithmic
