"""The arithmetic checker rejects false relations."""

import re

import pytest
from arithmetic import check_page
from examples import create_lesson, render_markdown


@pytest.mark.parametrize(
    "latex",
    [
        r"0.5 \times 2 + 0.14 = 1.14",
        r"\frac{2}{3} \approx 0.667",
        r"-\frac{1}{8} \approx -0.13",
        r"(-3)^2 - 2^2 = 5",
        r"\sqrt{2} \approx 1.414",
        r"\exp(1) \approx 2.718",
        r"\ln 10 \approx 2.303",
        r"0.5 < \frac{2}{3}",
        r"1234^2 \approx {1.52 \times 10^{6}}",
        r"\begin{aligned} J &= a \\ &= 1 + 1 \\ &= 2 \\ K &= 3 \end{aligned}",
    ],
)
def test_true_arithmetic_passes(latex):
    assert check_page(f"$${latex}$$") == 1


@pytest.mark.parametrize(
    "latex",
    [
        r"0.33 + 0.33 = 0.67",
        r"\frac{2}{3} = 0.667",
        r"\frac{2}{3} \approx 0.666",
        r"\frac{1}{8} \approx 0.12",
        r"\frac{1}{4} \approx 0.25",
        r"-3^2 = 9",
        r"\exp(1) \approx 9.9",
        r"0.7 < \frac{2}{3}",
        r"5.2264^2 = 27.31424896",
        r"\begin{aligned} J &= 1 + 1 \\ &= 3 \end{aligned}",
    ],
)
def test_false_arithmetic_fails(latex):
    with pytest.raises(AssertionError, match="false"):
        check_page(f"Some words, ${latex}$.")


@pytest.mark.parametrize(
    "latex",
    [r"\sin(1) \approx 0.841", r"6 \div 3 = 2", "3! = 6", "|-2| = 2", "4^{0.5} = 2", "2 + = 2"],
)
def test_arithmetic_that_it_cannot_read_fails(latex):
    with pytest.raises(AssertionError, match="cannot read"):
        check_page(f"$1 + 1 = 2$, and ${latex}$")


def test_a_page_with_nothing_to_check_fails():
    with pytest.raises(AssertionError, match="no arithmetic"):
        check_page("# A title\n\n$y = w x + b$")


def test_changing_one_digit_of_any_result_on_a_real_page_fails():
    page = render_markdown(create_lesson())["iteration-4"]
    last_digits = [
        match.start()
        for block in re.finditer(r"\\begin\{aligned\}.*?\\end\{aligned\}", page, re.DOTALL)
        for match in re.compile(r"(?<=[.\d])\d(?=\}?(?: \\\\)?\n)").finditer(page, *block.span())
    ]
    assert len(last_digits) > 30
    for at in last_digits:
        with pytest.raises(AssertionError, match="false"):
            check_page(f"{page[:at]}{(int(page[at]) + 1) % 10}{page[at + 1 :]}")


def test_a_product_of_matrices_is_checked_entry_by_entry():
    def format_product(relation, result):
        matrices = r"1 & 2 \\ -3 & 1", r"\weight{0.25} \\ 1", result
        left, right, shown = (rf"\begin{{bmatrix}} {one} \end{{bmatrix}}" for one in matrices)
        return rf"$${left} \times {right} {relation} {shown}$$"

    assert check_page(format_product("=", r"2.25 \\ 0.25")) == 1
    assert check_page(format_product(r"\approx", r"2.3 \\ 0.25")) == 1
    for false in ("=", r"2.3 \\ 0.25"), (r"\approx", r"2.25 \\ 0.25"), (r"\approx", r"2.3 \\ 0.2"):
        with pytest.raises(AssertionError, match="false"):
            check_page(format_product(*false))
