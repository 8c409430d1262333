// A table or matrix that scrolls: numbers that an edge cuts are marked, and the stylesheet blurs
// them.

/** @param {Element} container */
export function watchOverflow(container) {
  const numbers = [...container.querySelectorAll("td")].flatMap(splitIntoNumbers);
  numbers.push(...container.querySelectorAll("mtd mn"));
  const isAlwaysFocusable = container.hasAttribute("tabindex");
  const contents = document.createRange();

  function markClippedNumbers() {
    const strip = parseFloat(getComputedStyle(container).getPropertyValue("--sw-strip"));
    const edges = container.getBoundingClientRect();
    const stickyCells = [...container.querySelectorAll("tr > :first-child")].filter(
      (cell) => getComputedStyle(cell).position === "sticky",
    );
    const left = stickyCells[0]?.getBoundingClientRect().right ?? edges.left + strip;
    const right = edges.right - strip;
    const clippedFlags = numbers.map((number) => {
      contents.selectNodeContents(number);
      const text = contents.getBoundingClientRect();
      // What could never be shown whole is left to be read by scrolling.
      if (stickyCells.includes(number) || text.width > right - left) return false;
      return [left - 1, right + 1].some((edge) => text.left < edge && edge < text.right);
    });
    numbers.forEach((number, index) => number.classList.toggle("sw-cut", clippedFlags[index]));
    // Not every browser lets a keyboard reach a scroll container that has no tabindex.
    if (container.scrollWidth > container.clientWidth) container.setAttribute("tabindex", "0");
    else if (!isAlwaysFocusable) container.removeAttribute("tabindex");
  }

  container.classList.add("sw-watched");
  container.addEventListener("scroll", markClippedNumbers, { passive: true });
  const observer = new ResizeObserver(markClippedNumbers);
  for (const part of [container, ...container.querySelectorAll("table, math")])
    observer.observe(part);
}

/**
 * The cell itself or, if it holds a list, an element for each item.
 * @param {Element} cell
 * @returns {Element[]}
 */
function splitIntoNumbers(cell) {
  const items = cell.textContent.split(/(?<=, )/);
  if (cell.children.length || items.length < 2) return [cell];
  const createSpan = () => document.createElement("span");
  cell.replaceChildren(...items.map((textContent) => Object.assign(createSpan(), { textContent })));
  return [...cell.children];
}
