"""The step panel, read back from the page and checked on a calculator."""

import pytest
from arithmetic import check_page, iter_relations
from examples import CARS, EDGE_CASES, create_lesson, render_markdown
from lab.reference_runs import ALL_OPTIONS, NOISY, build_link, run_descent

from generator.optimizers import OPTIMIZERS

AS_LATEX = r"""() => {
  const latex = (node) => {
    if (node.nodeType === Node.TEXT_NODE) return node.data.replace(/(?<=\d),(?=\d{3})/g, "");
    const parts = [...node.childNodes].map(latex);
    if (node.localName === "mfrac") return `\\frac{${parts[0]}}{${parts[1]}}`;
    if (node.localName === "msqrt") return `\\sqrt{${parts.join(" ")}}`;
    if (node.localName === "msup") return `${parts[0]}^{${parts[1]}}`;
    if (node.localName === "munderover") return `\\sum_{${parts[1]}}^{${parts[2]}}`;
    return parts.join(" ");
  };
  const tables = document.querySelectorAll(".sw-aligned:not(:empty, details[hidden] *)");
  return [...tables].map((table) => {
    const cells = [...table.children].map((cell, i) => latex(cell) + (i % 2 ? "\\\\" : "&"));
    return `$$${cells.join(" ")}$$`;
  }).join("\n").replaceAll("−", "-").replaceAll("×", "\\times ").replaceAll("≈", "\\approx ");
}"""
FIND_OVERFLOWS = """() => [...document.querySelectorAll(".sw-working math")]
  .filter((math) => math.getBoundingClientRect().right > innerWidth)
  .map((math) => math.textContent)"""
MANY = [[f"{x * 1.7 - 9:.1f}", (x * 37) % 23 - 5] for x in range(30)]


def extract_relations(latex):
    """Each numeric relation, without the braces that a reader does not see."""
    joined = ("".join([*left, sign, *right]) for left, sign, right in iter_relations(latex))
    return [text.replace("{", "").replace("}", "") for text in joined]


@pytest.mark.parametrize(
    "settings",
    [
        {"points": CARS, "loss": "mse"},
        {"points": MANY, "loss": "half-mse", "error": "actual-predicted"},
        {"points": MANY, "loss": "sse", "standardize": True},
        EDGE_CASES["tiny"] | {"standardize": False},
    ],
    ids=["few rows", "a subtotal", "standardized", "powers of ten"],
)
def test_the_first_step_is_the_iteration_page_line_for_line(open_lesson_lab, settings):
    settings = settings | {"w0": "-1.23456", "b0": "0.7", "digits": 7}
    panel = open_lesson_lab(**settings).open_pane("Working").page.evaluate(AS_LATEX)
    assert check_page(panel) >= 18
    lesson = create_lesson(**settings)
    pages = render_markdown(lesson, "iteration-1", "scaling")
    *sums, next_w, next_b = extract_relations(panel)
    assert set(sums) <= set(extract_relations(pages["scaling"] + pages["iteration-1"]))
    # The page gives each update a middle stage, so compare where they end.
    updates = lesson.steps[0]["new.w"], lesson.steps[0]["new.b"]
    for actual, update in zip((next_w, next_b), updates, strict=True):
        sign = "=" if update.is_exact else r"\approx"
        assert [actual] == extract_relations(f"${update.substituted} {sign} {update.answer}$")


def test_large_numbers_are_grouped_or_take_a_power_of_ten_as_on_the_pages(open_lesson_lab):
    points = [[1, 150_000], ["2", "-20000.5"], [3, 4000]]
    student = open_lesson_lab(points=points, digits=7, standardize=False).open_pane("Working")
    errors, squares = (
        student.page.locator(f'[data-formula="{key}.i"]:visible').text_content()
        for key in ("error", "square")
    )
    assert "=0−150,000=−150,000" in errors and "=0−(−20,000.5)=20,000.5" in errors
    assert "=0−4000=−4000" in errors
    assert "=2.25×1010" in squares and "=1.6×107" in squares


@pytest.mark.parametrize(("x", "checks"), [("0.5", 3), ("0.1234567", 1)])
def test_a_subtotal_is_offered_for_checking_only_if_a_calculator_takes_it(
    open_lesson_lab, x, checks
):
    # Σx² has 14 decimals in the second case, and the sum of the errors does not need it.
    settings = {"points": [*MANY, [x, 1]], "standardize": False}
    page = open_lesson_lab(**settings).open_pane("Working").page
    written = render_markdown(create_lesson(**settings), "iteration-1")["iteration-1"]
    assert written.count("Check this subtotal") == checks
    assert page.locator(".sw-working details:visible").count() == checks
    assert page.get_by_text("The other rows add up").locator("visible=true").count() == 3


def test_every_sum_in_a_subtotal_has_its_limits(open_lesson_lab):
    page = open_lesson_lab(points=MANY).open_pane("Working").page
    rows = page.evaluate(AS_LATEX).replace(" ", "").split("$$")
    formulas = [row.split("\\\\")[0] for row in rows if row.startswith(r"\sum_{i=9}^{30}")]
    assert [formula.count(r"\sum_{i=9}^{30}") for formula in formulas] == [7, 4, 4]
    assert "∑" not in "".join(formulas)


def test_later_steps_hold_on_a_calculator_with_both_signs_in_use(visit):
    student = visit().open_pane("Working")
    for step in 1, 4, 30, 1221:
        student.follow_link(f"step={step}")
        assert check_page(student.page.evaluate(AS_LATEX)) == 28
    assert r"\approx" in student.page.evaluate(AS_LATEX)
    student.follow_link("step=2")
    panel = student.page.evaluate(AS_LATEX)
    assert r"\approx" not in panel
    assert r"\frac15\times96.8865056=19.37730112" in extract_relations(panel)


def test_the_panel_is_written_in_the_lessons_symbols_and_sign(open_lesson_lab):
    student = open_lesson_lab(symbols="m,c,eta,L", error="actual-predicted", loss="sse").open_pane(
        "Working"
    )
    update = student.page.locator('[data-formula="new.w"]:visible').text_content()
    assert "".join(update.split()).startswith("mnew=m−η∂L∂m")
    student.open_pane("Fit")
    assert student.read_outputs("loss", "average-error", "grad-w") == [
        "285.000",
        "7.000",
        "−250.000",
    ]
    assert "Loss (sum of squared errors)" in student.page.locator(".sw-lab").inner_text()


def test_edge_case_data_stays_true_and_fits_a_phone(visit):
    student = visit(phone=True).open_pane("Working")
    for name in (
        *("one row", "all x equal", "all y equal", "all zero", "years", "raw years", "tiny"),
        *("huge", "far from zero", "at the limits", "overflowing", "on the limit"),
    ):
        lesson = create_lesson(**EDGE_CASES[name])
        x, y = (",".join(map(str, column)) for column in (lesson.dataset.xs, lesson.dataset.ys))
        link = (
            f"v=1&loss=mse&rate={lesson.history.descent.rate}&w=0&b=0&x={x}&y={y}&n={lesson.rows.n}"
        )
        if lesson.scalings:
            link += f"&mean={lesson.scalings[0].mean}&sd={lesson.scalings[0].sd}"
        for rest in "&step=0&errors=squares", "&step=500&axis=log":
            student.follow_link(link.replace("+", "") + rest)
            assert (name, student.read_outputs("notice"), student.find_invalid_text()) == (
                name,
                "",
                [],
            )
            check_page(student.page.evaluate(AS_LATEX))
            assert student.page.evaluate("document.documentElement.scrollWidth") == 375, name


@pytest.mark.parametrize("optimizer", ["plain", "momentum", "adam"])
def test_the_working_holds_on_a_calculator_and_ends_where_the_step_does(visit, optimizer):
    student = visit().open_pane("Working")
    for points, step, fields in (
        (NOISY, 0, {"loss": "half-sse"}),
        (NOISY, 8, {"batch": 2, "ridge": 1.5}),
        (NOISY, 3, {"loss": "sse", "ridge": 4}),
        (MANY, 3, {"loss": "half-mse", "batch": 14, "ridge": 2}),
        (MANY, 1202, {"batch": 14}),
    ):
        points = [[float(x), y] for x, y in points]
        fields |= {"rate": 0.0001, "optimizer": optimizer, "beta": 0.8}
        student.follow_link(build_link(points, step=step, **fields))
        panel = student.page.evaluate(AS_LATEX)
        # Step 8 has a batch of one row, whose three totals have nothing to add.
        assert check_page(panel) >= (10 if step == 8 else 13)
        line = student.read_results("new.w", "new.b")
        assert line == pytest.approx(run_descent(points, step + 1, **fields)[-1], rel=1e-7)


def test_adams_last_step_is_counted_whole_and_its_roots_are_exact_when_they_can_be(open_lesson_lab):
    student = open_lesson_lab(build_link(NOISY, rate=0.1, **ALL_OPTIONS, step=100_000), digits=4)
    assert "100001+1=100002" in extract_relations(
        student.open_pane("Working").page.evaluate(AS_LATEX)
    )
    student.follow_link(build_link([[1, 0]], rate=1, optimizer="adam"))
    panel = student.page.evaluate(AS_LATEX)
    assert check_page(panel) and r"\approx" not in panel
    student.follow_link(build_link([["1e-100", "3e-100"]], rate=1, optimizer="adam"))
    assert check_page(student.page.evaluate(AS_LATEX))


def test_edge_case_data_stays_true_with_every_model_option(visit):
    student = visit(phone=True).open_pane("Working")
    for name in "one row", "all x equal", "all zero", "raw years", "tiny", "huge", "far from zero":
        columns = create_lesson(**EDGE_CASES[name]).dataset
        points = list(zip(columns.xs, columns.ys, strict=True))
        for optimizer in "momentum", "adam":
            student.follow_link(
                build_link(points, rate=0.01, step=40, **ALL_OPTIONS | {"optimizer": optimizer})
            )
            assert (name, student.read_outputs("notice"), student.find_invalid_text()) == (
                name,
                "",
                [],
            )
            check_page(student.page.evaluate(AS_LATEX))
            assert student.page.evaluate("document.documentElement.scrollWidth") == 375, name
    student.follow_link(build_link(NOISY, rate=0.1, step=4, **ALL_OPTIONS))
    assert student.page.evaluate(FIND_OVERFLOWS) == []


@pytest.mark.parametrize("key", OPTIMIZERS)
def test_every_registered_optimizer_is_in_the_menu_the_link_and_the_working(visit, key):
    student = visit(build_link(NOISY, rate=0.01, step=3)).open_pane("Working")
    student.get_part("optimizer").select_option(key)
    settings = {"points": NOISY, "learning_rate": "0.01", "standardize": False, "digits": 10}
    lesson = create_lesson(optimizer=key, **settings)
    assert student.read_results("new.w", "new.b") == pytest.approx(
        [float(value) for value in lesson.steps[3].table_row[-2:]], rel=1e-6
    )
    assert check_page(student.page.evaluate(AS_LATEX)) >= 28
    link = student.copy_link().partition("#")[2]
    student.follow_link("step=1")
    student.follow_link(link)
    assert student.get_part("optimizer").input_value() == key
