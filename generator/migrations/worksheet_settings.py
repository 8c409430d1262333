"""The settings of worksheet directories that earlier releases wrote."""

import html
import re
from collections.abc import Mapping
from typing import Any


def infer_settings_from_key(markdown: str, sheet_count: int) -> dict[str, Any]:
    """Slopewalk 0.1 stored no settings file, but each answer key contains every setting."""
    key = re.sub(r"\{\\color\[RGB\]\{[\d,]+\}", "{", markdown)
    heading, title, start, table = key.split("\n\n")[:4]
    w, b, rate = re.findall(r"\$\{?(\\?[A-Za-z]+(?:_\{\d+\})?)\}? = ", start)
    loss = table.split("$")[1][1:-1]
    factor = re.findall(rf"\n\{{{re.escape(loss)}\}} &= (.*?)\s*\\sum", key)[0]
    return {
        "seed": int(re.findall(r"\d+", heading)[0]),
        "count": sheet_count,
        "iterations": key.count("\n## Iteration "),
        "title": html.unescape(title),
        "symbols": [w, b, rate, loss],
        "loss": "half-mse" if "2" in factor else "mse" if factor else "sse",
        "error": "actual-predicted" if r"y_i - \hat{y}_i" in key else "predicted-actual",
    }


def has_filtered_problems(record: Mapping[str, Any]) -> bool:
    """Before 0.4 no problems were stored, and only 0.3 skipped those that hide a mistake."""
    return bool(record.get("sifted"))
