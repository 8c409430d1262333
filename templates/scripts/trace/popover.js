// At a number, the line that it came from. That line's numbers can be followed in turn.

import { createButton, createElement } from "../parts/dom.js";
import { clamp } from "../parts/geometry.js";
import { NumberSelector } from "./number-selector.js";

/** @import { ResultMask } from "./result-mask.js" */
/** @import { Line, Step } from "./step.js" */

const MARGIN = 8;

export class Popover {
  /** @param {Step} step @param {ResultMask} mask @param {(line: Line) => void} goToLine */
  constructor(step, mask, goToLine) {
    const { catalog } = step;
    this.step = step;
    this.mask = mask;
    /** @type {string[]} The keys that have been followed. */
    this.keyHistory = [];
    /** @type {HTMLElement | undefined} */
    this.origin = undefined;
    this.title = createElement("div", "sw-trace-title");
    this.body = createElement("div", "sw-trace-line");
    this.back = createButton("", catalog.formatText("back"));
    this.go = createButton("", catalog.formatText("go"));
    const close = createButton("sw-trace-close", "×", catalog.formatText("close"));
    const navigation = createElement("div", "sw-trace-ways", this.back, this.go);
    const element = (this.element = createElement(
      "div",
      "sw-trace",
      this.title,
      this.body,
      navigation,
      close,
    ));
    Object.assign(element, { popover: "auto", role: "dialog", tabIndex: -1 });
    step.root.append(element);
    this.selector = new NumberSelector(this.body, step, ({ dataset: { from = "" } }) => {
      if (from !== this.key) this.showSource([...this.keyHistory, from]);
    });
    this.back.onclick = () => this.showSource(this.keyHistory.slice(0, -1));
    close.onclick = () => element.hidePopover();
    this.go.onclick = () => {
      const line = step.lines.get(this.key);
      element.hidePopover();
      if (line) goToLine(line);
    };
    element.addEventListener("beforetoggle", () => this.highlight([]));
    new ResizeObserver(() => this.updatePosition()).observe(step.root);
  }

  get key() {
    return this.keyHistory[this.keyHistory.length - 1];
  }

  get isOpen() {
    return this.element.matches(":popover-open");
  }

  /** @param {HTMLElement} number */
  open(number) {
    this.origin = number;
    if (!this.isOpen) this.element.showPopover();
    this.showSource([number.dataset.from ?? ""]);
  }

  showSource(keyHistory = this.keyHistory) {
    const { step, element, body, title } = this;
    this.keyHistory = keyHistory;
    const line = step.lines.get(this.key);
    this.highlight([]);
    step.catalog.render(title, step.getMessage(this.key));
    element.setAttribute("aria-label", title.textContent);
    const copies = line?.cells.map((cell) => cell.cloneNode(true)) ?? [];
    const equation = createElement(
      "div",
      "sw-equation",
      createElement("span", "sw-aligned", ...copies),
    );
    body.replaceChildren(this.selector.tabStop, equation);
    if (this.mask.hasHiddenInput(this.key)) body.append(step.catalog.formatText("waiting"));
    body.hidden = this.go.hidden = !line;
    this.back.hidden = keyHistory.length < 2;
    this.selector.refresh();
    const given = step.references
      .filter(({ key }) => key === this.key)
      .map(({ container }) => container);
    this.highlight(line?.cells ?? given);
    this.origin?.classList.add("sw-asked");
    this.updatePosition();
    element.focus({ preventScroll: true });
  }

  /** @param {Element[]} source */
  highlight(source) {
    for (const old of this.step.queryAll(".sw-source, .sw-asked"))
      old.classList.remove("sw-source", "sw-asked");
    for (const part of source) part.classList.add("sw-source");
  }

  /** Under the number, since its source is above it, unless only above has room. */
  updatePosition() {
    const { element, origin } = this;
    if (!origin || !this.isOpen) return;
    // The number may have been a ?, and gone.
    const at = (
      origin.getClientRects().length ? origin : origin.closest("td, .sw-maths")
    )?.getBoundingClientRect();
    if (!at) return;
    element.style.left = "0";
    const { offsetWidth: width, offsetHeight: height } = element;
    const maxLeft = document.documentElement.clientWidth - width - MARGIN;
    const left = clamp((at.left + at.right - width) / 2, MARGIN, maxLeft);
    const topIfAbove = at.top - MARGIN - height;
    const fits = at.bottom + MARGIN + height < innerHeight || topIfAbove < 0;
    element.style.left = `${scrollX + left}px`;
    element.style.top = `${scrollY + (fits ? at.bottom + MARGIN : topIfAbove)}px`;
  }
}
