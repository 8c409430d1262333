const MIN_SCALE_PERCENT = 30; // Per cent.

/**
 * Lines are already paginated, but a long fraction or a wide table cannot be split.
 * @param {Element} element
 */
export function shrinkToFit(element) {
  for (let size = 100; size >= MIN_SCALE_PERCENT; size -= 4) {
    element.setAttribute("style", `--sw-fit: ${size / 100}`);
    if (element.scrollHeight <= element.clientHeight && element.scrollWidth <= element.clientWidth)
      return;
  }
}
