// On a step's page: trace any number to its line, and hide the results. See pages/trace.md.j2.

import { NumberSelector } from "./number-selector.js";
import { ResultMask } from "./result-mask.js";
import { listVisibleNumbers } from "./numbers.js";
import { Popover } from "./popover.js";
import { Step } from "./step.js";

/** @import { Line } from "./step.js" */

const [root, tools, messageRoot] = [".sw-steps", ".sw-trace-tools", ".sw-trace-words"].map(
  (selector) => /** @type {HTMLElement} */ (document.querySelector(selector)),
);
const step = new Step(root, messageRoot);
const mask = new ResultMask(step);
const popover = new Popover(step, mask, (line) => {
  line.cells[0].scrollIntoView({ block: "center" });
  focusLine(line);
  popover.highlight(line.cells);
});
const selectors = step.blocks.map(
  (block) => new NumberSelector(block, step, (number) => popover.open(number)),
);
const refreshSelectors = () => selectors.forEach((selector) => selector.refresh());

/** On its result, or else on the button that shows it. @param {Line} line */
function focusLine({ result, cells }) {
  const selector = selectors.find(({ block }) => block.contains(result));
  if (selector && listVisibleNumbers(selector.block).includes(result)) selector.focus(result);
  else cells.at(-1)?.querySelector("button")?.focus();
}

root.addEventListener("click", ({ target }) => {
  const line = target instanceof HTMLElement && step.lines.get(target.dataset.reveals ?? "");
  if (!line) return;
  mask.reveal(line.key);
  refreshSelectors();
  if (popover.isOpen) popover.showSource();
  else focusLine(line);
});

const [hint, toggle] = [tools.children[1], tools.getElementsByTagName("input")[0]];
const defaultHint = hint.textContent;
toggle.onchange = () => {
  mask.hideAll(toggle.checked);
  refreshSelectors();
  hint.textContent = toggle.checked ? step.catalog.formatText("rounding") : defaultHint;
};
refreshSelectors();
tools.hidden = false;
