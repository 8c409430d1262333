"""The Jinja environment, with its filters for formatting numbers and escaping users' text."""

import base64
import html
import json
import re
from decimal import Decimal
from functools import cache
from importlib.resources import files

from jinja2 import Environment, FunctionLoader, StrictUndefined, pass_context
from jinja2.runtime import Context, LoopContext

from generator.models.line import format_line_equation
from generator.rendering.claims import Claim
from generator.symbolic import rounding
from generator.symbolic.equations import format_symbol_value
from generator.symbolic.palette import Colour

TEMPLATES = files("generator.templates")


def read_template(name: str) -> str:
    return TEMPLATES.joinpath(name).read_text(encoding="utf-8")


def escape_markdown(text: str) -> str:
    """Escape the characters that are special in Markdown, HTML or maths."""
    return re.sub(r"""[\\`*_{}\[\]<>&|$#!~^"']""", lambda match: f"&#{ord(match[0])};", text)


def escape_for_theme(text: str) -> str:
    """Escape a title or description, but only where a browser would misparse it.

    MkDocs themes insert it verbatim and Zensical escapes it again, so "R&D" must stay unchanged.
    """
    text = re.sub(
        r"&#?\w+;?", lambda m: m[0] if html.unescape(m[0]) == m[0] else html.escape(m[0]), text
    )
    return re.sub(r'"|<(?=[\w/!?])', lambda match: html.escape(match[0]), text)


def collapse_whitespace(text: str) -> str:
    """Join `text` into one line. Unlike str.split, this keeps no-break spaces."""
    return re.sub(r"\s+", " ", text, flags=re.ASCII).strip()


def format_front_matter(markdown: str) -> str:
    text = html.unescape(" ".join(markdown.split()))
    return json.dumps(escape_for_theme(text), ensure_ascii=False)


def get_list_separator(loop: LoopContext) -> str:
    """Return the separator after the current item, as in "a, b and c"."""
    return {0: "", 1: " and "}.get(loop.revindex0, ", ")


@pass_context
def round_for_display(context: Context, value: Decimal | float) -> Decimal:
    return Decimal(context["lesson"].round_for_display(value))


@pass_context
def format_approximation(context: Context, value: Decimal) -> str:
    displayed = round_for_display(context, value)
    return ("" if displayed == value else "about ") + rounding.format_as_text(displayed)


@cache
def render_stylesheet() -> str:
    """The maths font is inlined, so that equations do not shift when it loads."""
    font = base64.b64encode(TEMPLATES.joinpath("assets/maths-font.woff2").read_bytes()).decode()
    return get_environment().get_template("assets/lesson.css.j2").render(font=font, colours=Colour)


@cache
def get_environment() -> Environment:
    jinja = Environment(
        loader=FunctionLoader(read_template),
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        keep_trailing_newline=True,
        optimized=False,  # Most templates are rendered once, so folding constants does not pay.
        finalize=lambda value: (
            rounding.format_as_text(value) if isinstance(value, Decimal) else value
        ),
    )
    jinja.filters |= {
        "collapse_whitespace": collapse_whitespace,
        "format_approximation": format_approximation,
        "round_for_display": round_for_display,
        "format_count": rounding.format_count,
        "format_front_matter": format_front_matter,
        "group_digits": "{:,}".format,
        "wrap_maths": "${}$".format,
        "escape_markdown": escape_markdown,
        "quote_python": lambda text: json.dumps(text, ensure_ascii=False),
        "round_limit_down": rounding.round_limit_down,
        "format_step_count": rounding.format_step_count,
        "format_as_text": rounding.format_as_text,
        "normalize_decimal": rounding.normalize_decimal,
        "format_as_literal": rounding.format_as_literal,
    }
    jinja.globals.update(
        get_list_separator=get_list_separator,
        format_symbol_value=format_symbol_value,
        format_line_equation=format_line_equation,
    )
    jinja.tests.update(claimed=Claim.is_claimed)
    return jinja
