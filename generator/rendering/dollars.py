"""Pandoc's rule that a dollar sign followed by a digit does not close inline maths."""

from re import Match

from markdown.inlinepatterns import InlineProcessor
from markdown.util import ETX, STX

CONTENT = r"(?:\\.|[^\\$])++"
# Escapes and valid maths match too, so that the scan never takes a closing $ for an opening one.
PATTERN = rf"\\.|\$(?!\s){CONTENT}(?<!\s)\$(?!\d)|(?P<currency>\$)(?={CONTENT}\$\d)"


class CurrencyProcessor(InlineProcessor):
    """Escapes the first $ of "$9 or US$12". Arithmatex applies the rest of pandoc's rule."""

    def __init__(self) -> None:
        super().__init__(PATTERN)

    def handleMatch(  # type: ignore[override]
        self, match: Match[str], data: str
    ) -> tuple[str, int, int] | tuple[None, None, None]:
        if not match["currency"]:
            return None, None, None
        return f"{STX}{ord('$')}{ETX}", match.start(), match.end()
