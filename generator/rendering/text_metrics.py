"""Conservative size estimates, in ems, for maths and text on a slide or in a quiz."""

import re
from functools import lru_cache
from html import unescape
from xml.etree.ElementTree import Element, fromstring

from generator.charts.chart import FONT_SIZE, estimate_text_width
from generator.rendering.mathml import to_mathml

# Cambria Math, which PowerPoint sets equations in, is wider than our own font.
DIGIT_WIDTH = 0.56
PUNCTUATION_WIDTH = 0.22
BRACKET_WIDTH = 0.42
OPERATOR_WIDTH = 0.75
SPACE_WIDTH = 0.25
SCRIPT_SCALE = 0.73
PROSE_SCALE = 0.87  # The slides' font is narrower than the charts'.
ROW_HEIGHT, TALL_ROW_HEIGHT = 1.3, 2.65


@lru_cache(maxsize=2000)
def estimate_maths_width(latex: str) -> float:
    # After an empty group, a leading sign is spaced as a binary operator.
    html = to_mathml(f"{{}}{latex}", display=False)
    elements = map(fromstring, re.findall("<math.*?</math>", html))
    return sum(map(_estimate_node_width, elements))


def estimate_word_widths(markdown: str) -> list[float]:
    """An inline maths span counts as one word."""
    words = re.findall(r"(?:\$([^$]+)\$|(?=\S))([^\s$]*)", markdown.replace("*", ""))
    return [
        estimate_maths_width(latex) + PROSE_SCALE * estimate_text_width(unescape(text)) / FONT_SIZE
        for latex, text in words
    ]


def estimate_row_height(row: str) -> float:
    """A row with a fraction, or a sum with limits, is about twice as high."""
    return TALL_ROW_HEIGHT if r"\frac" in row or r"\sum_" in row else ROW_HEIGHT


def _estimate_node_width(node: Element) -> float:
    parts, text = list(map(_estimate_node_width, node)), node.text or ""
    match node.tag:
        case "mfrac":
            return max(parts) + SPACE_WIDTH
        case "msqrt":
            return sum(parts) + OPERATOR_WIDTH
        case "msub" | "msup" | "msubsup" | "munderover":
            return parts[0] + SCRIPT_SCALE * max(parts[1:])
        case "mspace":
            return SPACE_WIDTH
        case "mo" if text in "()":
            return BRACKET_WIDTH
        case "mo" if len(text) == 1:
            return OPERATOR_WIDTH if node.get("rspace") == "0" else OPERATOR_WIDTH + 2 * SPACE_WIDTH
    character_widths = (PUNCTUATION_WIDTH if char in ".," else DIGIT_WIDTH for char in text)
    return sum(parts) + sum(character_widths)
