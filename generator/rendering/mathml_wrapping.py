"""MathML does not wrap, so long equations are split into several <math> elements."""

from itertools import chain
from xml.etree.ElementTree import Element, tostring

# In order of preference, as in print: before a relation, then a sign, then a product.
BREAK_OPERATORS = "=≈", "+−", "×"
# In characters: about what fits beside a left-hand side on a phone, and on a line of prose.
MAX_DISPLAY_LENGTH = 20
MAX_INLINE_LENGTH = 28


def serialize_wrappable_math(math: Element) -> str:
    display = math.get("display") == "block"
    if len(math) == 1 and _is_aligned(math[0]):
        cells = "".join(_serialize_segments(list(cell), display) for cell in chain(*math[0]))
        return f'<span class="sw-aligned">{cells}</span>'
    return _serialize_segments(list(math), display)


def _is_aligned(table: Element) -> bool:
    """An `aligned` block with one & in each row."""
    return table.tag == "mtable" and all(
        len(row) == 2 and "text-align: right" in row[0].get("style", "") for row in table
    )


def _serialize_segments(
    nodes: list[Element], display: bool, breaks: tuple[str, ...] = BREAK_OPERATORS
) -> str:
    if not nodes:
        return "<span></span>"
    length = sum(map(_estimate_length, nodes))
    if not breaks or length <= (MAX_DISPLAY_LENGTH if display else MAX_INLINE_LENGTH):
        if _is_infix_operator(nodes[0], "".join(BREAK_OPERATORS)):
            nodes[0].set("form", "infix")  # Or it would be spaced as the sign of a number.
        math = Element("math", {"displaystyle": "true"} if display else {})
        if length > MAX_INLINE_LENGTH:  # A fraction or a root, which can only be set smaller.
            math.set("style", f"--sw-length: {length}")
        math.extend(nodes)
        return tostring(math, encoding="unicode", short_empty_elements=False)
    groups: list[list[Element]] = []
    for index, node in enumerate(nodes):
        if not groups or (_is_infix_operator(node, breaks[0]) and not _is_bracketed(nodes, index)):
            groups.append([])
        groups[-1].append(node)
    segments = "".join(_serialize_segments(group, display, breaks[1:]) for group in groups)
    return f'<span class="sw-pieces">{segments}</span>' if len(groups) > 1 else segments


def _is_infix_operator(node: Element, signs: str) -> bool:
    return node.tag == "mo" and (node.text or " ") in signs and node.get("lspace") != "0"


def _is_bracketed(nodes: list[Element], index: int) -> bool:
    """Whether nodes[index] is the operator of a short group such as (1 − β)."""
    return [node.text for node in nodes[max(0, index - 2) : index + 3 : 4]] == ["(", ")"]


def _estimate_length(node: Element) -> int:
    if node.tag in ("mfrac", "mtable"):
        return max(map(_estimate_length, node))
    return (2 if node.tag == "mo" else len(node.text or "")) + sum(map(_estimate_length, node))
