"""Judges a claim by the rule for its ID.

A rule takes a PageTruth, the claim's arguments, and the numbers that it prints in reading order, or
a table's rows. A keyword-only parameter gets the claim's `text`, or the directions of the antonyms
of that name.
"""

import inspect
from importlib import import_module
from pathlib import Path

from claims.parsing import ANTONYMS, find_directions

RULES = {}
for path in sorted(Path(__file__).with_name("rules").glob("*.py")):
    rules = import_module(f"claims.rules.{path.stem}").RULES
    assert not RULES.keys() & rules.keys(), f"{path.name} repeats an ID"
    RULES |= rules


def find_claim_error(claim, truth):
    """Return why `claim` is unjudged or false, or None if it is true."""
    if claim.id is None:
        return "has a number and no claim ID"
    for name in ANTONYMS:
        expected, printed = (find_directions(text, name) for text in (claim.id, claim.text))
        if expected and printed and expected != printed:
            return f'contradicts the "{name}" words of its ID'
    rule = RULES[claim.id]
    keywords = {
        name: claim.text if name == "text" else find_directions(claim.text, name)
        for name in inspect.getfullargspec(rule).kwonlyargs
    }
    try:
        return None if rule(truth, *claim.arguments, *claim.values, **keywords) else "is false"
    except Exception as error:  # Such as the wrong number of values, which is a false claim too.
        return f"is false ({error!r})"
