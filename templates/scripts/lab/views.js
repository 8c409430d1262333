// Which of the lab's panes is open, and on a narrow screen which picture.

import { queryAll, getPart } from "./page.js";

/** @import { Lab } from "./lab.js" */
/** @import { LabState } from "./state.js" */

export class Views {
  /** @param {Lab} lab */
  constructor(lab) {
    this.lab = lab;
    this.container = getPart("bench");
    /** Only the open one is drawn. @type {Record<string, (labState: LabState) => void>} */
    this.panes = {};
    for (const radio of /** @type {HTMLInputElement[]} */ (queryAll("[data-opens]")))
      radio.onchange = () => this.open(radio.dataset.opens ?? "", radio.value);
    lab.listeners.push(() => this.draw());
  }

  get pane() {
    return this.container.dataset.pane ?? "";
  }

  draw() {
    this.panes[this.pane]?.(this.lab.state);
  }

  /** @param {string} viewType "pane", or on a narrow screen "picture". @param {string} name */
  open(viewType, name) {
    const [radio] = queryAll(`[data-opens="${viewType}"][value="${name}"]`);
    if (!(radio instanceof HTMLInputElement)) return;
    radio.checked = true;
    this.container.dataset[viewType] = name;
    this.draw();
  }

  /** Opens whatever holds this anchor. @param {string} anchor */
  reveal(anchor) {
    const target = anchor && document.getElementById(anchor);
    if (!target || !this.container.contains(target)) return;
    for (const viewType of ["pane", "picture"]) {
      const name = target.closest(`[data-in-${viewType}]`)?.getAttribute(`data-in-${viewType}`);
      if (name) this.open(viewType, name);
    }
    const { leadsTo } = target.dataset;
    (leadsTo ? queryAll(leadsTo)[0] : target).scrollIntoView();
    // Where the pane scrolls by itself, the whole lab can stay in view.
    if (this.container.offsetHeight < innerHeight)
      this.container.scrollIntoView({ block: "nearest" });
  }
}
