"""A symbol as the instructor types it (`theta_1`), and its spelling in LaTeX, prose and Python."""

import keyword
import re
import unicodedata
from dataclasses import dataclass

LOWERCASE_GREEK = "alpha beta gamma delta epsilon zeta eta theta iota kappa lambda mu nu xi pi rho"
LOWERCASE_GREEK += " sigma tau upsilon phi chi psi omega"
UPPERCASE_GREEK = "Gamma Delta Theta Lambda Xi Pi Phi Psi Omega"
GREEK = dict(
    zip(
        f"{LOWERCASE_GREEK} {UPPERCASE_GREEK}".split(),
        "αβγδϵζηθικλμνξπρστυϕχψωΓΔΘΛΞΠΦΨΩ",
        strict=True,
    )
)
GREEK_NAMES = {unicodedata.normalize("NFKC", letter): name for name, letter in GREEK.items()}
SUBSCRIPTS = str.maketrans("0123456789", "₀₁₂₃₄₅₆₇₈₉")
LETTER_PATTERN = re.compile(r"\\?([^\W\d_]+)_?\{?([0-9]{0,2})\}?")


@dataclass(frozen=True)
class Letter:
    base: str
    subscript: str = ""

    @classmethod
    def parse(cls, text: str) -> Letter | None:
        """Parse `m`, `eta`, `theta_1`, `\\theta_{1}` or `θ₁`. Return None for other text."""
        match = LETTER_PATTERN.fullmatch(unicodedata.normalize("NFKC", text.strip()))
        if not match:
            return None
        base = GREEK_NAMES.get(match[1], match[1])
        return cls(base, match[2]) if base in GREEK or re.fullmatch("[A-Za-z]", base) else None

    @classmethod
    def parse_name(cls, text: str) -> Letter | None:
        """Like `parse`, but also accept a word of 2 to 5 letters, such as MSE."""
        word = text.strip()
        return cls.parse(word) or (cls(word) if re.fullmatch("[A-Za-z]{2,5}", word) else None)

    def __str__(self) -> str:
        return GREEK.get(self.base, self.base) + self.subscript.translate(SUBSCRIPTS)

    @property
    def latex(self) -> str:
        if len(self.base) > 1 and self.base not in GREEK:
            return rf"\text{{{self.base}}}"
        base = f"\\{self.base}" if self.base in GREEK else self.base
        return f"{base}_{{{self.subscript}}}" if self.subscript else base

    @property
    def python(self) -> str:
        name = f"{self.base}_{self.subscript}" if self.subscript else self.base
        return f"{name}_" if keyword.iskeyword(name) else name
