"""Each formula, as printed, holds when NumPy and finite differences give its symbols their values.

That covers the numbers put into a formula too, which the arithmetic checker takes on trust.
"""

import re
from itertools import combinations, product

import numpy as np
import pytest
from claims.algebra import evaluate_latex, iter_statements
from examples import create_lesson, render_markdown

# No two of these symbols have the same value, so that none can stand in for another.
X, Y = np.array([1.5, 2, 4, 7, 9.5]), np.array([3.1, 2.2, 8.5, 9.7, 16.3])
START, RATE, NEW_X = (0.7, -1.3), 0.003, 12.5
N, BEST = len(X), np.polyfit(X, Y, 1)
PAGES = "model loss gradients descent iteration-1 fit prediction least-squares learning-rate"
PAGES += " scaling summary"


def compute_derivative(function, size=1e-2):
    """A central difference, which on a parabola is exact."""
    return (function(size) - function(-size)) / (2 * size)


def evaluate_chain(line, x, loss, error, nudged="", by=0):
    """Evaluate from the parameters to the loss, adding `by` to the quantity `nudged`."""
    links = {}

    def record_link(name, value):
        links[name] = value + by * (name == nudged)
        return links[name]

    prediction = record_link(
        r"\hat{y}_i", record_link("w", line[0]) * x + record_link("b", line[1])
    )
    e = record_link("e_i", prediction - Y if error == "predicted-actual" else Y - prediction)
    record_link(
        "J", record_link("e_i^2", e**2).sum() / {"mse": N, "half-mse": 2 * N, "sse": 1}[loss]
    )
    return links


def bind_line_symbols(line, x, *notation):
    bindings = evaluate_chain(line, x, *notation)
    for by, of in combinations(list(bindings), 2):
        slope = compute_derivative(
            lambda h, of=of, by=by: evaluate_chain(line, x, *notation, by, h)[of]
        )
        bindings[rf"\frac{{\partial{of}}}{{\partial{by}}}"] = slope
    for name in "wb":
        bindings[name + r"^{\text{new}}"] = bindings[name] - RATE * bindings[format_gradient(name)]
    return bindings


def compute_gradients(line, x, *notation):
    return np.array(
        [
            compute_derivative(lambda h, p=p: evaluate_chain(line, x, *notation, p, h)["J"])
            for p in "wb"
        ]
    )


def format_gradient(name):
    return rf"\frac{{\partialJ}}{{\partial{name}}}"


def bind_data_symbols():
    (xx, xy), (_, yy) = np.cov(X, Y) * (N - 1)
    return {
        **{"n": N, "x_i": X, "y_i": Y, "z_i": (X - X.mean()) / X.std(), r"\alpha": RATE},
        **{r"\bar{x}": X.mean(), r"\bar{y}": Y.mean(), "S_{xx}": xx, "S_{xy}": xy, "S_{yy}": yy},
        **{r"\text{sd}": X.std(), "s_x": X.std(), "s_y": Y.std(), "r": np.corrcoef(X, Y)[0, 1]},
        **{r"w^{\text{best}}": BEST[0], r"b^{\text{best}}": BEST[1]},
    }


def bind_hessian_symbols(x, *notation):
    hessian = [
        compute_derivative(lambda h, q=q: compute_gradients(START + h * q, x, *notation))
        for q in np.eye(2)
    ]
    (ww, wb), (_, bb) = hessian
    min_curvature, max_curvature = np.linalg.eigvalsh(hessian)
    return {
        **{"H_{ww}": ww, "H_{wb}": wb, "H_{bb}": bb, "H_{+}": (max_curvature + min_curvature) / 2},
        **{"H_{-}": (ww - bb) / 2, r"H_{\text{sq}}": ((max_curvature - min_curvature) / 2) ** 2},
        **{r"\lambda_{\text{max}}": max_curvature, r"\text{limit}": 2 / max_curvature},
    }


def bind_metric_symbols(line, *notation):
    residuals = np.polyval(line, X) - Y
    return bind_line_symbols(line, X, *notation) | {
        r"\text{RMSE}": np.sqrt(np.mean(residuals**2)),
        r"\text{RMSE}^{\text{mean}}": Y.std(),
        "R^2": 1 - np.mean(residuals**2) / Y.var(),
    }


def bind_prediction_symbols(line, x, feature="x"):
    return {"w": line[0], "b": line[1], feature: x, r"\hat{y}": line[0] * x + line[1]}


def bind_section_symbols(section, markdown, standardize, *notation):
    """Return the value of each symbol in `section` of a page."""
    bindings = bind_data_symbols()
    x, z = bindings["z_i" if standardize else "x_i"], bindings["z_i"]
    bindings |= bind_line_symbols(START, x, *notation) | bind_prediction_symbols(
        START, x, "z" if standardize else "x"
    )
    bindings[r"\text{residual}"] = Y[0] - bindings[r"\hat{y}_i"][0]
    trained = np.array(START)
    for _ in range(5):
        trained -= RATE * compute_gradients(trained, x, *notation)
    raw = np.polyfit(X, np.polyval(trained, x), 1)

    match section.split("#"):
        case ["model", "line"]:
            bindings |= bind_prediction_symbols(START, X)
        case ["model", "start"]:
            bindings["x"] = X
        case ["model", "questions"]:
            bindings |= bind_line_symbols([float(f"{value:.2g}") for value in BEST], X, *notation)
        case ["loss", "questions"]:
            bindings[r"J^{\text{new}}"] = bindings["J"] * np.sum((bindings["e_i"] / 2) ** 2)
            bindings[r"J^{\text{new}}"] /= bindings["e_i^2"].sum()
        case ["gradients", "nudge"]:
            size = abs(float(re.search(r"With .*?= .weight\{(.+?)\}", markdown)[1]) - START[0])
            for direction, by in ("up", size), ("down", -size):
                nudged = evaluate_chain(START, x, *notation, "w", by)
                bindings |= {rf"{name}^{{\text{{{direction}}}}}": nudged[name] for name in "wJ"}
            bindings[r"\text{slope}"] = bindings[format_gradient("w")]
            direction = "up" if "nudged up" in markdown else "down"
            bindings |= {name: bindings[rf"{name}^{{\text{{{direction}}}}}"] for name in "wJ"}
        case ["descent", "questions"]:
            bindings[r"\alpha"] = RATE / 2
            bindings[r"b^{\text{new}}"] = START[1] - RATE / 2 * bindings[format_gradient("b")]
        case ["iteration-1", "result"]:
            new = bindings[r"w^{\text{new}}"], bindings[r"b^{\text{new}}"]
            bindings[r"\hat{y}"] = np.polyval(new, x)
        case ["fit", _]:
            bindings |= bind_metric_symbols(raw, *notation) | bind_prediction_symbols(raw, X)
        case ["prediction", "line"]:
            bindings |= bind_prediction_symbols(raw, X) | {"w": trained[0], "b": trained[1]}
            bindings |= {r"w^{\text{raw}}": raw[0], r"b^{\text{raw}}": raw[1]}
        case ["prediction", "new"]:
            bindings |= bind_prediction_symbols(raw, NEW_X)
        case ["least-squares", "correlation"]:
            bindings |= bind_prediction_symbols(BEST, X) | {"a": BEST[1], "b": BEST[0]}
        case ["least-squares", _] | ["prediction", "trust"]:
            bindings |= bind_prediction_symbols(BEST, X)
        case ["learning-rate", _]:
            bindings |= bind_hessian_symbols(x, *notation)
        case ["scaling", "back"]:
            bindings |= bind_prediction_symbols(BEST, X) | dict(
                zip("wb", np.polyfit(z, Y, 1), strict=True)
            )
            bindings |= {r"w^{\text{raw}}": BEST[0], r"b^{\text{raw}}": BEST[1]}
        case ["summary", _]:
            bindings |= bind_metric_symbols(START, *notation) | bind_prediction_symbols(START, X)
            for name in "f(x)", r"h_\theta(x)", "a+bx":
                bindings[name] = bindings[r"\hat{y}"]
            for letter in r"\theta", r"\hat{\beta}":
                bindings |= {f"{letter}_0": START[1], f"{letter}_1": START[0]}

    columns = "x_i", "y_i", "z_i", "e_i", r"\hat{y}_i"
    return bindings | {
        f"{name[:-1]}{i + 1}": bindings[name][i] for name in columns for i in range(N)
    }


def iter_sections(name, markdown):
    _, *parts = re.split(r"\n##? .*?(?:\{ #([\w-]+) \})?\n", markdown)
    for anchor, text in zip(parts[::2], parts[1::2], strict=True):
        # Each nudge gives the weight another value.
        for part in re.split(r"\n(?=With \$)", text) if anchor == "nudge" else [text]:
            yield f"{name}#{anchor}", part


@pytest.mark.parametrize(
    ("loss", "error", "standardize"),
    [
        *product(["mse", "half-mse", "sse"], ["predicted-actual", "actual-predicted"], [False]),
        ("mse", "predicted-actual", True),
    ],
)
def test_every_side_of_every_equation_has_the_same_value(loss, error, standardize):
    lesson = create_lesson(
        points=np.column_stack([X, Y]).astype(str).tolist(),
        **{"w0": START[0], "b0": START[1], "learning_rate": RATE, "epochs": 5, "predict": NEW_X},
        **{"loss": loss, "error": error, "standardize": standardize, "digits": 8},
    )
    for name, page in render_markdown(lesson, *PAGES.split()).items():
        assert list(iter_statements(page)), name
        for section, markdown in iter_sections(name, page):
            if not (equations := list(iter_statements(markdown))):
                continue
            bindings = bind_section_symbols(section, markdown, standardize, loss, error)
            # A run that has converged is near the best line, and not on it.
            close = {"rtol": 5e-4, "atol": 1e-2 if section == "scaling#back" else 1e-4}
            for first, *others in equations:
                for other in others:
                    left, right = evaluate_latex(first, bindings), evaluate_latex(other, bindings)
                    assert np.allclose(left, right, **close), f"{section}: {first} = {other}"


def test_the_formulas_that_are_not_equations_are_true():
    pages = render_markdown(create_lesson(), "learning-rate", "summary", "scaling", "fit")
    bindings = bind_data_symbols() | bind_hessian_symbols(X, "mse", "predicted-actual") | {"x": X}

    def evaluate_match(page, pattern):
        return evaluate_latex(re.sub(r"\s|\\,", "", re.search(pattern, pages[page])[1]), bindings)

    multiplier = evaluate_match("learning-rate", r"That multiplier is \$(.+?)\$")
    assert multiplier == pytest.approx(1 - RATE * bindings[r"\lambda_{\text{max}}"])
    assert evaluate_match("learning-rate", r"\\alpha < (.+)") == pytest.approx(
        bindings[r"\text{limit}"]
    )
    assert evaluate_match("summary", r"\$S_\{xy\}\$ is \$(.+?)\$") == pytest.approx(
        bindings["S_{xy}"]
    )
    assert evaluate_match("scaling", r"Now \$z\$ is \$(.+?)\$") == pytest.approx(bindings["z_i"])
    assert evaluate_match("fit", r", of \$(.+?)\$ and of").sum() == pytest.approx(
        bindings["S_{xx}"]
    )
    assert evaluate_match("fit", r"\$ and of \$(.+?)\$").sum() == pytest.approx(bindings["S_{xy}"])
