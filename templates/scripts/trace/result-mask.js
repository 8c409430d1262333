// Hides a step's results, and content that implies them, until the reader reveals each.

import { createButton, createElement } from "../parts/dom.js";

/** @import { Step } from "./step.js" */

/** @param {Element[]} parts @param {boolean} isMasked */
const setMasked = (parts, isMasked) =>
  parts.forEach((part) => part.classList.toggle("sw-covered", isMasked));

/** What shows in place of a hidden result. @param {(Node | string)[]} parts */
const createPlaceholder = (...parts) => createElement("span", "sw-stand-in", ...parts);

export class ResultMask {
  /** @param {Step} step */
  constructor(step) {
    this.step = step;
    /** @type {Set<string>} */
    this.hidden = new Set();
    const { catalog } = step;
    this.prompts = [...step.lines.values()].map((line) => {
      const revealButton = createButton(
        "sw-ask",
        "?",
        catalog.formatText("reveal", { name: step.getLabel(line.key) }),
      );
      revealButton.dataset.reveals = line.key;
      // Even the brackets round a hidden number would tell its sign, so the whole line is masked.
      const [prompt, ellipsis] = [revealButton, "…"].map((end) => createPlaceholder("= ", end));
      line.cells.at(-1)?.append(prompt, ellipsis);
      return { line, prompt, ellipsis };
    });
    const results = step.references.filter(({ key }) => step.lines.has(key));
    this.placeholders = results.map((reference) => {
      const mark = createElement("span", "sw-unknown", "?");
      mark.dataset.from = reference.key;
      const placeholder = createPlaceholder(reference.container.matches("td") ? "" : "= ", mark);
      reference.container.append(placeholder);
      return { reference, placeholder };
    });
    for (const picture of step.queryAll(".sw-picture"))
      picture.dataset.covered = catalog.formatText("covered");
    this.draw();
  }

  /** @param {boolean} isHidden */
  hideAll(isHidden) {
    this.hidden = new Set(isHidden ? this.step.lines.keys() : []);
    this.draw();
  }

  /** @param {string} key */
  reveal(key) {
    this.hidden.delete(key);
    this.draw();
  }

  /** @param {string} key */
  hasHiddenInput(key) {
    return this.step.lines.get(key)?.inputKeys.some((need) => this.hidden.has(need)) ?? false;
  }

  draw() {
    const { hidden, step } = this;
    for (const { line, prompt, ellipsis } of this.prompts) {
      const hasHiddenInput = this.hasHiddenInput(line.key);
      setMasked(line.question, hasHiddenInput);
      setMasked(line.answer, hidden.has(line.key));
      setMasked([prompt], hasHiddenInput || !hidden.has(line.key));
      setMasked([ellipsis], !hasHiddenInput);
      // An empty row would leave a gap.
      line.cells.forEach((cell, i) => {
        const right = line.cells[i | 1];
        const shown = right.querySelector("math > :not(.sw-covered)");
        setMasked([cell], !shown && right !== line.cells.at(-1));
      });
    }
    for (const { reference, placeholder } of this.placeholders) {
      setMasked(reference.parts, hidden.has(reference.key));
      setMasked([placeholder], !hidden.has(reference.key));
    }
    const [first] = hidden;
    const next = step.lines.get(first)?.result;
    for (const spoiler of step.queryAll(".sw-spoiler")) {
      const position = next?.compareDocumentPosition(spoiler) ?? 0;
      setMasked([spoiler], Boolean(position & Node.DOCUMENT_POSITION_FOLLOWING));
    }
    step.root.classList.toggle("sw-unfinished", hidden.size > 0);
  }
}
