"""The errors that are reported to users without a traceback."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple


class InputError(Exception):
    """Names the file, row or setting at fault, the value found, and what to do."""


class Choice(NamedTuple):
    """One interpretation of ambiguous input, and the settings that select it."""

    condition: str  # Completes "if ...", as in "row 4 is data".
    settings: Mapping[str, object]


class AmbiguityError(InputError):
    """A terminal prompts with the problem and `choices`. Elsewhere `advice` lists their flags."""

    def __init__(self, problem: str, choices: Sequence[Choice], advice: str) -> None:
        super().__init__(problem)
        self.choices, self.advice = choices, advice

    def __str__(self) -> str:
        return f"{self.args[0]}; {self.advice}"
