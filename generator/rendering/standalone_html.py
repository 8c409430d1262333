"""Markdown to HTML, for self-contained printable pages and for quiz text."""

import re
from collections.abc import Mapping
from functools import cache, lru_cache

from markdown import Markdown

from generator.rendering.environment import get_environment, read_template, render_stylesheet
from generator.rendering.theme import load_markdown_extensions
from generator.symbolic.palette import QUANTITY_COLOURS, strip_colour_macros

LATEX_EXTENSIONS = "tables", "pymdownx.arithmatex"
MATHML_EXTENSIONS = *LATEX_EXTENSIONS, "slopewalk"
# So that the Markdown typesets without Slopewalk, as through pandoc.
MACRO_NAMES = [colour.name.lower() for colour in QUANTITY_COLOURS]
MACROS = "".join(f"\\newcommand{{\\{name}}}[1]{{#1}}\n" for name in MACRO_NAMES) + "\n"


def render_html(markdown: str) -> str:
    """Each ## heading starts a section, and what follows the heading is in a div."""
    sections = []
    for source in re.split(r"\n(?=## )", markdown):
        heading, end_tag, body = _convert_markdown(source, MATHML_EXTENSIONS).rpartition("</h2>")
        sections.append(f"<section>{heading}{end_tag}<div>{body}</div></section>\n")
    return "".join(sections)


def render_mathjax_html(markdown: str) -> str:
    """For a course platform, which typesets LaTeX itself and has none of our styles."""
    html = _convert_markdown(strip_colour_macros(markdown), LATEX_EXTENSIONS)
    return html.replace("<table>", '<table border="1" cellpadding="6">')


def render_document(title: str, kind: str, worksheets: Mapping[str, str]) -> str:
    """`worksheets` maps each worksheet ID to its HTML, which starts on a new page."""
    template = get_environment().get_template("worksheets/document.html.j2")
    return template.render(title=title, kind=kind, worksheets=worksheets, css=_load_css())


def _convert_markdown(markdown: str, extensions: tuple[str, ...]) -> str:
    return "".join(_convert_block(block, extensions) for block in re.split(r"\n{2,}", markdown))


@lru_cache(maxsize=2000)
def _convert_block(markdown: str, extensions: tuple[str, ...]) -> str:
    """Cached, since most paragraphs and formulas are the same on every worksheet."""
    return _get_converter(extensions).reset().convert(markdown) + "\n"


@cache
def _get_converter(extensions: tuple[str, ...]) -> Markdown:
    options = {name: load_markdown_extensions()[name] for name in extensions}
    return Markdown(extensions=extensions, extension_configs=options)


@cache
def _load_css() -> str:
    return render_stylesheet() + read_template("worksheets/paper.css")
