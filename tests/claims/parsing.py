"""Extracts the marked claims from a page's HTML, with their numbers and directions."""

import html
import re
from dataclasses import dataclass
from decimal import Decimal
from fractions import Fraction
from functools import cache
from itertools import groupby, pairwise
from operator import itemgetter

import markdown
from arithmetic import parse_printed_number
from claims.markers import ENCODED_ID, END, START, decode_id, remove_markers
from mkdocs.config import load_config
from runners import ROOT

NUMBER = re.compile(r"(?<![\w.])(?:- ?)?\d(?:[\d,]*\d)?(?:\.\d+)?(?:e-?\d+)?")
# By name: the words for +1, and those for -1.
ANTONYMS = {
    "rise": (
        "rise rises rising rose raise raises raising increases grow lift up uphill higher",
        "fall falls falling fell lower lowers lowering decreases shrink down downhill",
    ),
    "high": ("high above", "low below"),
    "positive": ("positive", "negative"),
    "right": ("right", "left"),
    "large": ("large larger largest more longer steeper steep", "small smaller less shorter flat"),
    "add": ("add adds added", "subtract subtracts subtracting"),
    "along": ("with", "against"),
    "better": ("better improved closes", "worse further"),
    "ahead": ("ahead", "behind"),
    "faster": ("faster quicker sooner", "slower"),
    "converged": ("converged converges", "diverged diverges diverging"),
    "weight": ("weight weights", "bias"),
}
_BLOCK_TAG = r"</?(?:p|li|div|h\d|t[dhr]|summary|figure|figcaption|aside|section|br|label)\b[^>]*>"


class PrintedNumber(Fraction):
    """A number that records the decimal place to which it may have been rounded."""

    from_float = Fraction.from_float  # Comparisons call it, and need a plain Fraction.

    def __new__(cls, text):
        number = Decimal(text.replace(",", "").replace(" ", ""))
        printed = super().__new__(cls, number)
        printed.half_place = Fraction(10) ** number.as_tuple().exponent / 2
        return printed

    def is_rounding_of(self, value, tolerance=0):
        """Return True if `value` rounds to this number. 2 means 2.00, and runs err by 1e-9."""
        size = abs(Fraction(value))
        return abs(self - value) <= min(self.half_place, size / 200) + size / 10**9 + tolerance


@dataclass
class Claim:
    id: str | None  # None for text with a number that no claim covers.
    text: str
    arguments: tuple = ()
    table: list | None = None  # The heading and then the rows.

    @property
    def values(self):
        return self.table or find_numbers(self.text)


def find_numbers(text):
    without_indices = re.sub(r"[_^](?:\{[^{}]*\}+|\w)", "", text)
    return list(map(PrintedNumber, NUMBER.findall(without_indices)))


def find_directions(text, name):
    """Return +1 or -1 for each of these antonyms in `text`, with repeats merged."""
    signs = {
        word: sign
        for sign, words in zip((1, -1), ANTONYMS[name], strict=True)
        for word in words.split()
    }
    directions = (signs[word] for word in re.findall("[a-z]+", text.lower()) if word in signs)
    return [sign for sign, _ in groupby(directions)]


def normalize_text(text):
    """Return one line without LaTeX's decoration, with each power of ten as an e suffix."""
    text = re.sub(r"(?:(\d) \\times |\b)10\^\{(-?\d+)\}", lambda m: f"{m[1] or 1}e{m[2]}", text)
    text = re.sub(r"(?<![a-z}])\{([-\d.]+e-?\d+)\}", r"\1", text)
    text = re.sub(r"\\(?:weight|bias|error|loss)\{((?:[^{}]|\{[^{}]*\})*)\}", r"\1", text)
    text = re.sub(
        r"−?[\d.]+\s×\s10[⁻⁰¹²³⁴⁵⁶⁷⁸⁹]+", lambda m: f"{parse_printed_number(m[0]):e}", text
    )
    text = re.sub(r"\b10[⁻⁰¹²³⁴⁵⁶⁷⁸⁹]+", lambda m: f"{parse_printed_number('1 × ' + m[0]):e}", text)
    text = re.sub(r"\\[()]|\\,|\\displaystyle", "", text).replace("−", "-").replace("e+", "e")
    return " ".join(text.split()).replace("-(", "-")


@cache
def _create_converter():
    """The site's own extensions, except that maths stays LaTeX."""
    config = load_config(
        str(ROOT / "templates/theme.yml"), site_name="x", docs_dir=str(ROOT / "docs")
    )
    names = [name for name in config.markdown_extensions if name not in ("slopewalk", "toc")]
    return markdown.Markdown(extensions=names, extension_configs=config.mdx_configs)


def find_accidental_list_items(page_markdown):
    """Return lines that start like "30. ", whose number Markdown drops, outside a 1, 2... list."""
    items = re.findall(r"(?m)^( *)(?:- )?((\d+)\.(?: .*)?)$", remove_markers(page_markdown))
    items.sort(key=itemgetter(0))  # A nested list has its own sequence.
    accidental, expected = [], 1
    for (_, line, number), (*_, following) in pairwise([*items, ("",)]):
        if (number, following) == ("1", "2") or int(number) == expected > 1:
            expected = int(number) + 1
        else:
            accidental.append(line)
    return accidental


def _remove_unclaimed_equation(match):
    return match[0] if START in match[0] else "\n".join(match[1] + s for s in ("$$", "=", "$$"))


def convert_to_html(page_markdown):
    """Unclaimed display equations are left to arithmetic.py. Front matter becomes paragraphs."""
    accidental = find_accidental_list_items(page_markdown)
    assert not accidental, f"Markdown would drop the number that starts {accidental}"
    front_matter = re.match(r"(?s)(---\n.*?\n---\n)?", page_markdown)[0]
    body = re.sub(
        r"(?ms)^( *)\$\$\n.*?\$\$$", _remove_unclaimed_equation, page_markdown[len(front_matter) :]
    )
    metadata = re.findall(r'(?m)^\w+: "(.*)"$', front_matter)
    return "".join(f"<p>{text}</p>" for text in metadata) + _create_converter().reset().convert(
        body
    )


def _extract_text(fragment):
    fragment = re.sub(r'<img\b[^>]*\balt="([^"]*)"[^>]*>', r"<p>\1</p>", fragment)
    return html.unescape(re.sub(r"<[^>]*>", "", re.sub(_BLOCK_TAG, "\0", fragment)))


def _create_claim(encoded_id, text, table=None):
    claim_id, *arguments = decode_id(encoded_id).split()
    return Claim(claim_id, normalize_text(text.replace("\0", " ")), tuple(arguments), table)


def _parse_cell(fragment):
    text = normalize_text(re.sub(f"{START}{ENCODED_ID}|{END}", "", _extract_text(fragment)))
    return PrintedNumber(text) if NUMBER.fullmatch(text) else text


def parse_claims(page_html):
    claims = []

    def extract_table_claim(match):
        cells = (
            re.findall(r"(?s)<t[dh]\b[^>]*>(.*?)</t[dh]>", row) for row in match[0].split("<tr>")
        )
        claims.append(
            _create_claim(match[1], "", [[*map(_parse_cell, row)] for row in cells if row])
        )
        return ""

    def extract_text_claim(match):
        claims.append(_create_claim(*match.groups()))
        return ""

    page_html = re.sub(r"(?s)<(script|style|pre)\b.*?</\1>", "", page_html)
    table = rf"(?s)<table>\s*<thead>\s*<tr>\s*<th[^>]*>{START}({ENCODED_ID}).*?</table>"
    text, count = _extract_text(re.sub(table, extract_table_claim, page_html)), 1
    while count:  # Innermost first, so that an enclosing claim has only its own text.
        text, count = re.subn(
            f"{START}({ENCODED_ID})([^{START}{END}]*){END}", extract_text_claim, text
        )
    assert START not in text and END not in text, "a claim's markers do not pair up"
    for block in text.split("\0"):
        is_equation = not re.sub(r"(?s)\\\(.*?\\\)|\\\[.*?\\\]|\s", "", block)
        if not is_equation and find_numbers(normalize_text(block)):
            claims.append(Claim(None, normalize_text(block)))
    return claims
