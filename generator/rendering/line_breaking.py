"""Breaks long equations into rows, independently of how a viewer would wrap or shrink them."""

import math
from dataclasses import dataclass

from generator.rendering.text_metrics import estimate_maths_width, estimate_row_height


@dataclass(frozen=True)
class BreakRule:
    signs: tuple[str, ...]
    max_depth: float = 0  # How many round brackets may be open at a break.

    def split_latex(self, latex: str) -> list[str]:
        """Split `latex` before each of `signs` that is outside groups and within `max_depth`."""
        parts = [""]
        for token in latex.split():
            if token in self.signs and parts[-1] and self._can_break_after(" ".join(parts)):
                parts.append("")
            parts[-1] = f"{parts[-1]} {token}".lstrip()
        return parts

    def _can_break_after(self, before: str) -> bool:
        limits = ("{", "}", 0), (r"\left", r"\right", 0), ("(", ")", self.max_depth)
        return all(before.count(start) - before.count(end) <= limit for start, end, limit in limits)


RELATION = BreakRule(("=", r"\approx"))
# In order of preference, as in print.
BREAK_RULES = (
    RELATION,
    BreakRule(("+", "-")),
    BreakRule((r"\times",)),
    BreakRule(("+", "-"), max_depth=1),
    BreakRule(("+", "-"), max_depth=math.inf),
)
GUTTER = 1  # Pandoc writes the rows as a matrix, which has an em between its columns.


@dataclass(frozen=True)
class MultilineEquation:
    name: str
    rows: list[str]

    @property
    def latex(self) -> str:
        if len(self.rows) == 1:
            return f"{self.name} {self.rows[0]}"
        rows = r" \\ &".join(self.rows)
        return rf"\begin{{aligned}} {self.name} &{rows} \end{{aligned}}"

    @property
    def width(self) -> float:
        gutter = GUTTER if len(self.rows) > 1 else 0
        return estimate_maths_width(self.name) + gutter + max(map(estimate_maths_width, self.rows))

    @property
    def height(self) -> float:
        return sum(map(estimate_row_height, [self.name + self.rows[0], *self.rows[1:]]))


def break_equation(latex: str, max_width: float) -> MultilineEquation:
    name, *steps = RELATION.split_latex(latex)
    rest = " ".join(steps)
    single_row = MultilineEquation(name, [rest])
    if single_row.width <= max_width:
        return single_row
    row_width = max_width - estimate_maths_width(name) - GUTTER
    return MultilineEquation(name, _break_rows(rest, row_width, BREAK_RULES))


def break_aligned_rows(body: str, max_width: float) -> str:
    """Break the rows in the `body` of an `aligned` environment to fit `max_width` ems."""
    rows = [row.partition("&")[::2] for row in body.split(r"\\")]
    right_width = max_width - max(estimate_maths_width(left) for left, _ in rows)
    return " \\\\\n".join(
        f"{left.strip()} &" + r" \\ &".join(_break_rows(right.strip(), right_width, BREAK_RULES))
        for left, right in rows
    )


def omit_intermediate_steps(latex: str) -> str:
    """Return the left-hand side and the final result only."""
    name, *_, result = RELATION.split_latex(latex)
    return f"{name} {result}"


def _break_rows(latex: str, max_width: float, rules: tuple[BreakRule, ...]) -> list[str]:
    if not rules or estimate_maths_width(latex) <= max_width:
        return [latex]
    rows: list[str] = []
    can_extend_row = False  # Never extend a split part, or "+ 121 = 285" reads as an equation.
    for part in rules[0].split_latex(latex):
        if can_extend_row and estimate_maths_width(f"{rows[-1]} {part}") <= max_width:
            rows[-1] += f" {part}"
        else:
            rows += _break_rows(part, max_width, rules[1:])
            can_extend_row = rows[-1] == part
    return rows
