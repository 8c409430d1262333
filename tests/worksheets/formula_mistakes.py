"""Each mistake as a substitution in a question's printed formulas. It uses no generator code."""

import re

from worksheets.platforms import solve_question

GRADIENT = r"\\frac\{\\partial \{J\}\}\{\\partial \{\w(?:_\{\d\})?\}\}"
NEW = r"\{[wb](?:_\{\d\})?\^\{\\text\{new\}\}\}"
MEAN = rf"^((?:\{{J\}}|{GRADIENT}) = -?\\frac\{{\d\}})\{{(2 \\, )?[nk]\}}"

# By a prefix of the mistake's name: the pattern and replacement for each formula.
SUBSTITUTIONS = {
    "Error sign flipped": (r"^(\{e_i\}) = (.*) - (.*)", r"\1 = \3 - \2"),
    "Error not squared": (r"\{e_i\^2\}", "{e_i}"),
    "Not divided by": (MEAN, r"\1{\g<2>1}"),
    "Divided by n": (MEAN, r"\1{\g<2>n}"),
    "Factor 2 dropped": (rf"^({GRADIENT}) = (.*)", r"\1 = \\frac{\2}{2}"),
    "Factor 2 added": (rf"^({GRADIENT}) = (.*)", r"\1 = 2 \\, (\2)"),
    "The ½ forgotten": (rf"^(\{{J\}}|{GRADIENT}) = (.*)", r"\1 = 2 \\, (\2)"),
    "Bare sum": (r"^\{J\} = .*(\\sum.*)", r"{J} = \1"),
    "x left out": (r"(\\sum \{e_i\}) \\, x_(?:i|\{i,\d\})", r"\1"),
    "The first feature used": (r"(\\sum \{e_i\} \\, x_\{i,)\d", r"\g<1>1"),
    "Gradient added": (rf"^({NEW} = \S+) -", r"\1 +"),
    "Velocity added": (rf"^({NEW} = \S+) -", r"\1 +"),
    "Step added": (rf"^({NEW} = \S+) -", r"\1 +"),
    "Penalty left out": (r" \+ (\\frac\{k\}\{n\} \\, )?\\lambda \\, \{w(_\{\d\})?\}", ""),
    "Bias penalised": (
        r"(\\partial \{b\}\} = )(-?)(\\frac\{\d\}\{(\w)\} \\, )(.*)",
        r"\1\3(\2\5 + \\frac{\4}{n} \\, \\lambda \\, {b})",
    ),
    "Whole penalty": (r"\\frac\{k\}\{n\}", "1"),
    "Minus left out of the sigmoid": (r"\(-s_i\)", "(s_i)"),
    "Score used for the probability": (r"^(\{e_i\} = .*)\\hat\{y\}_i", r"\1s_i"),
    "log used for ln": (r"^(\{\\ell_i\}) = (.*)", r"\1 = \\frac{\2}{\\ln(10)}"),
    "Class ignored": (r"\\ln\(.*", r"\\ln(\\hat{y}_i)"),
    "Old velocity forgotten": (r"= \\beta \\, \S+ \+", "="),
    "Gradient scaled by": (r"(= \\beta \\, \S+ \+)", r"\1 (1 - \\beta) \\,"),
    "Stepped with the old velocity": (r"(\\alpha \\, \{v_\S+)\^\{\\text\{new\}\}", r"\1"),
    "1 − β₁ left out": (r"\(1 - \\beta_1\) \\, ", ""),
    "1 − β left out": (r"\(1 - \\beta\) \\, ", ""),
    "Old average forgotten": (r"= \\beta \\, \S+ \+", "="),
    "β₁ used for both": (r"\\beta_2(?!\^)", r"\\beta_1"),
    "Averages not corrected": (r"1 - \\beta_\d\^\{t\}", "1"),
    "Square root left out": (r"\\sqrt\{(\S+)\} \+", r"\1 +"),
}
SEQUENTIAL_UPDATE = "b updated with the new"
MISTAKES = *SUBSTITUTIONS, SEQUENTIAL_UPDATE


def solve_with_mistake(text, mistake, significant_digits):
    """Return the results of solving the question `text` with `mistake`."""
    if mistake != SEQUENTIAL_UPDATE:
        return solve_question(
            text, significant_digits, lambda formula: re.sub(*SUBSTITUTIONS[mistake], formula)
        )
    correct, bias_gradient = (
        solve_question(text, significant_digits),
        r"\frac{\partial {J}}{\partial {b}}",
    )

    def format_fraction(value):
        return rf"(\frac{{{value.numerator}}}{{{value.denominator}}})"

    def substitute_new_weights(formula):
        weight = r"\{(w(?:_\{\d\})?)\}(?= \\, x)"
        return re.sub(weight, lambda w: format_fraction(correct[w[1] + r"^{\text{new}}"]), formula)

    sequential = solve_question(text, significant_digits, substitute_new_weights)
    mistaken_formula = f"{bias_gradient} = {format_fraction(sequential[bias_gradient])}"
    return solve_question(
        text,
        significant_digits,
        lambda formula: mistaken_formula if formula.startswith(bias_gradient) else formula,
    )
