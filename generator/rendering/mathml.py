"""The `slopewalk` Markdown extension: LaTeX to MathML at build time, after pymdownx.arithmatex."""

import html
import unicodedata
from contextlib import suppress
from functools import lru_cache
from xml.etree.ElementTree import Element, fromstring

from markdown import Extension, Markdown
from markdown.treeprocessors import Treeprocessor
from math_core import LatexError, LatexToMathML

from generator.errors import InputError
from generator.rendering.dollars import CurrencyProcessor
from generator.rendering.mathml_wrapping import serialize_wrappable_math
from generator.symbolic.palette import QUANTITY_COLOURS
from generator.symbolic.rounding import group_thousands

MACROS = {
    colour.name.lower(): r"{{\color[RGB]{{{},{},{}}}#1}}".format(*bytes.fromhex(colour.light[1:]))
    for colour in QUANTITY_COLOURS
}
COMBINING = {"ˆ": "\N{COMBINING CIRCUMFLEX ACCENT}", "¯": "\N{COMBINING MACRON}"}
CONVERTER = LatexToMathML(macros=MACROS, fancy_error=False)


@lru_cache(maxsize=10_000)
def to_mathml(latex: str, *, display: bool) -> str:
    try:
        markup = CONVERTER.convert_with_local_state(latex, displaystyle=display)
    except LatexError as error:
        raise InputError(f"Cannot typeset the maths {latex.strip()}: {error}") from None
    # It follows \exp and \ln with an entity that HTML knows, and XML does not.
    math = fromstring(markup.replace("&ApplyFunction;", "\N{FUNCTION APPLICATION}"))
    for accented in math.findall(".//mover"):
        _join_accent(accented)
    for enclosure in math.findall(".//menclose"):
        _replace_enclosure(enclosure)
    for number in math.iter("mn"):
        number.text = group_thousands(number.text or "")
    return serialize_wrappable_math(math)


def _join_accent(mover: Element) -> None:
    """WebKit floats an accent far above its letter, unless the two are one piece of text."""
    letter, accent = mover
    text = letter.text or ""
    if letter.tag == "mi" and len(text) == 1 and accent.text in COMBINING:
        mover.clear()
        mover.tag = "mi"
        mover.text = (text if letter.attrib else _italicize_letter(text)) + COMBINING[accent.text]


def _italicize_letter(letter: str) -> str:
    """A browser slants an <mi> only if it holds one character."""
    name = unicodedata.name(letter, "").replace("LETTER ", "").partition(" ")[2]
    with suppress(KeyError):
        return unicodedata.lookup(f"MATHEMATICAL ITALIC {name}")
    return "\N{PLANCK CONSTANT}" if letter == "h" else letter


def _replace_enclosure(menclose: Element) -> None:
    """Chromium draws nothing for \\boxed or \\cancel, so the stylesheet does, in every browser."""
    menclose.tag = "mrow"
    notations = menclose.attrib.pop("notation").split()
    menclose.set("class", " ".join(f"sw-{notation}" for notation in notations))


class _Typesetter(Treeprocessor):
    def run(self, root: Element) -> None:
        for element in root.iter():
            if element.get("class") != "arithmatex" or not element.text:
                continue
            display = element.tag == "div"
            # Arithmatex wraps the LaTeX in \( \) or \[ \], and escapes it in blocks.
            latex = html.unescape(element.text[2:-2]) if display else element.text[2:-2]
            element.text = self.md.htmlStash.store(to_mathml(latex, display=display))
            # Under its old class, a host site's MathJax or KaTeX would try to typeset it again.
            element.set("class", "sw-equation" if display else "sw-maths")
            if display:
                element.set("data-search-exclude", "")
            elif element.tail and element.tail[0] in ".,:;?)":
                # Inside the span, where it cannot wrap onto a line of its own.
                element.text, element.tail = element.text + element.tail[0], element.tail[1:]


class MathMLExtension(Extension):
    def extendMarkdown(self, md: Markdown) -> None:
        # After code spans (190), and before arithmatex (189.9).
        md.inlinePatterns.register(CurrencyProcessor(), "slopewalk-currency", 189.95)
        # Just after inline patterns (20), which find the maths.
        md.treeprocessors.register(_Typesetter(md), "slopewalk", 19)
