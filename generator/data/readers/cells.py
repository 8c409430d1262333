"""Classifies the text of a cell."""

import re
from enum import Enum, auto
from functools import lru_cache

from generator.data.formatting import quote_text

CURRENCY = r"(?:[A-Z]{0,2}\$|[£€¥₹₩₽₺₪₫₱₦฿]|USD|EUR|GBP|CHF|JPY|CNY|INR|CAD|AUD|kr\.?|zł|Kč|Rs\.?)"
MINUSES = "−–‐‑－"
SPACES = " \u00a0\u2009\u202f"


def _build_number_pattern(decimal: str, thousands: str) -> str:
    point, sign, space = re.escape(decimal), f"[-+{MINUSES}]", f"[{SPACES}]?"
    # "5." and ".5" are numbers, but the comma in "5," or ",5" is a separator.
    mantissa = r"\d+\.?\d*|\.\d+" if decimal == "." else r"\d+(?:,\d+)?"
    plain = rf"(?>{mantissa})(?:[eE]{sign}?\d{{1,4}})?"
    threes = rf"[1-9]\d{{0,2}}(?:(?:[{thousands}]\d{{3}})+|(?:['’{SPACES}]\d{{3}})+)"
    lakhs = r"|[1-9]\d?(?:,\d\d)+,\d{3}" if thousands == "," else ""
    digits = rf"(?:{plain}|(?:{threes}{lakhs})(?:{point}\d++)?)"
    before, after = f"(?:{CURRENCY}{space})", f"(?:{space}(?:%|{CURRENCY}))"
    return (
        rf"{before}{sign}?{digits}|{sign}?{space}(?:{digits}{after}?|{before}{digits})"
        rf"|{before}\({digits}\)|\((?:{before}{digits}|{digits}{after}?)\)|\({digits}\){after}"
    )


# A number as written with each decimal mark.
NUMBER_PATTERNS = {
    ".": re.compile(_build_number_pattern(".", ","), re.ASCII),
    ",": re.compile(_build_number_pattern(",", "."), re.ASCII),
}
# Stands in a workbook's cell for a formula whose result was not saved.
UNCALCULATED = "=?"
_MISSING = re.compile(
    r"(?i)|-+|[–—−?.…]|n[./]?a\.?|n\.?d\.|<na>|nan|null|none|nil|missing|unknown|\\N|#n/?[av]|#[\w/]+[!?]"
)
_DATE = re.compile(
    r"(?:\d{4}([-/.])\d\d?\1\d\d?|\d\d?([-/.])\d\d?\2\d{2,4}|\d+:\d\d)(?!\d).*"
    r"|\d{4}[- ]?[-/QM]\d\d?|\d\d?\.?[ -][^\W\d]{3,9}\.?[ -]\d{2,4}"
    r"|[^\W\d]{3,9}\.? \d\d?, \d{4}|(?:Jan|Feb|Mar|Apr|May|Ju[nl]|Aug|Sep|Oct|Nov|Dec)[ -]\d+"
)
# No letters but those that get typed for 0 and 1. O2 and I0 are names.
_TYPO = re.compile(r"(?=.*\d)(?:[^\w#]|\d|[OoIl]\d*[.,])[\W\d_OoIl]*")


class CellType(Enum):
    NUMBER = auto()
    TYPO = auto()  # Such as 5O, which was meant for a number and must not pass as a name.
    MISSING = auto()
    DATE = auto()
    TEXT = auto()


@lru_cache(maxsize=2**14)
def classify_cell(cell: str) -> CellType:
    if NUMBER_PATTERNS["."].fullmatch(cell) or NUMBER_PATTERNS[","].fullmatch(cell):
        return CellType.NUMBER
    if _MISSING.fullmatch(cell):
        return CellType.MISSING
    if _DATE.fullmatch(cell):
        return CellType.DATE
    return CellType.TYPO if cell == UNCALCULATED or _TYPO.fullmatch(cell) else CellType.TEXT


def is_number(cell: str) -> bool:
    return classify_cell(cell) is CellType.NUMBER


def is_numeric(cell: str) -> bool:
    """Return True for a number, or a mistyped one."""
    return classify_cell(cell) in (CellType.NUMBER, CellType.TYPO)


def is_text(cell: str) -> bool:
    return classify_cell(cell) is CellType.TEXT


def is_quantity(cell: str) -> bool:
    """Also return True for 5 kg, which is typed as text since 2020 sales is a heading."""
    return is_numeric(cell) or bool(re.fullmatch(r"[\d.,]+ [a-z]+", cell))


def is_label(cell: str) -> bool:
    return classify_cell(cell) in (CellType.TEXT, CellType.TYPO)


def is_missing(cell: str) -> bool:
    return classify_cell(cell) is CellType.MISSING


def has_comment_marker(text: str) -> bool:
    """A lone # and "# of rooms" are column names, and #N/A and #### are cells."""
    return bool(re.match(r"//|(?!#+(?:[,;|\t]|$)|# of |#N/?[AV]\b|#[A-Z/0]+[!?])#", text))


def describe_error(cell: str) -> str:
    if cell == UNCALCULATED:
        return "is a formula with no stored value; open the file in a spreadsheet and save it"
    problem = f"{quote_text(cell)} is not a number"
    if classify_cell(cell) is CellType.DATE:
        return f"{problem}: its column holds dates or times; add a column of numbers, such as days"
    return f"{problem}; correct it, or write NA to leave it out"
