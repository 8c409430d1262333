"""Evaluates a printed formula, given a scalar or vector binding for each symbol."""

import re

import numpy as np

COLOUR = re.compile(r"\\(?:weight|bias|error|loss)\{((?:[^{}]|\{(?:[^{}]|\{\w*\})*\})*)\}")
SPACING = re.compile(r"\\(?:left|right|displaystyle|,|(?:begin|end)\{aligned\})|\s")


def iter_statements(markdown):
    """Each a = b ≈ c as [a, b, c], with no colour or spacing."""
    for display, inline in re.findall(r"(?s)\$\$(.+?)\$\$|\$([^$\n]+)\$", markdown):
        latex = SPACING.sub("", COLOUR.sub(r"\1", display or inline))
        for statement in re.split(r"\\\\(?!&)", latex):
            sides = re.split(r"=(?!\d+\}\^)|\\approx", re.sub(r"\\\\|&", "", statement))
            if sides[1:]:
                yield sides


def evaluate_latex(latex, bindings):
    names = sorted(bindings, key=len, reverse=True)
    tokens = "|".join([*map(re.escape, names), r"[\d.]+", r"\\(?:frac|sqrt|sum|cdot|times)", "."])
    stack = re.findall(tokens, latex)[::-1]

    def accept_token(*expected):
        return stack.pop() if stack and stack[-1] in expected else None

    def parse_sum():
        value = -parse_product() if accept_token("-") else parse_product()
        while sign := accept_token("+", "-"):
            value = value + (parse_product() if sign == "+" else -parse_product())
        return value

    def parse_product():
        if accept_token(r"\sum"):
            return np.sum(parse_product() * np.ones(bindings["n"]))
        value = parse_atom()
        value = value ** parse_atom() if accept_token("^") else value
        if not stack or stack[-1] in ("+", "-", ")", "}"):
            return value
        if accept_token("/"):
            return value / parse_product()
        accept_token(r"\cdot", r"\times")
        return value * parse_product()

    def parse_atom():
        if accept_token(r"\frac"):
            return parse_atom() / parse_atom()
        if accept_token(r"\sqrt"):
            return np.sqrt(parse_atom())
        if accept_token("(", "{"):
            value = parse_sum()
            assert accept_token(")", "}"), f"unbalanced: {latex}"
            return value
        token = stack.pop()
        assert token in bindings or token[0].isdigit(), f"{token} has no value in {latex}"
        return bindings[token] if token in bindings else float(token)

    value = parse_sum()
    assert not stack, f"cannot read: {latex}"
    return value
