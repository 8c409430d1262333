"""One colour per quantity, in equations, figures and the lab. Each is legible as small text."""

import re
from enum import Enum


class Colour(Enum):
    """A (light, dark) pair.

    The dark value is the result of the stylesheet's figure filter on the light value, so change the
    two together.
    """

    WEIGHT = "#0068A5", "#65C2F9"
    BIAS = "#A85200", "#EC9F59"
    ERROR = "#BE1E4E", "#FFA1CD"
    LOSS = "#007354", "#62C8AE"
    LINE = "#5238B5", "#CAB3FF"
    INK = "#26231F", "#E2DFDC"
    GHOST = "#6B665E", "#A7A39D"
    GRID = "#E6E1D6", "#39342F"

    def __init__(self, light: str, dark: str) -> None:
        self.light, self.dark = light, dark

    def wrap_latex(self, latex: str) -> str:
        """Wrap `latex` in this colour's macro, such as \\weight{0.5}."""
        return rf"\{self.name.lower()}{{{latex}}}"


# Each has a LaTeX macro of its own name.
QUANTITY_COLOURS = Colour.WEIGHT, Colour.BIAS, Colour.ERROR, Colour.LOSS
_MACRO = re.compile("|".join(rf"\\{colour.name.lower()}(?=\{{)" for colour in QUANTITY_COLOURS))


def strip_colour_macros(latex: str) -> str:
    """Remove the colour macros, for a renderer in which they cannot be defined."""
    return _MACRO.sub("", latex)
