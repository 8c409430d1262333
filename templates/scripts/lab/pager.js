// Shows a long table a page at a time, so that 500 rows redraw as quickly as 10.

import { bindButton, getPart, renderOutputs } from "./page.js";

const PAGE_SIZE = 10;

export class Pager {
  /** @param {string} name @param {() => void} redraw */
  constructor(name, redraw) {
    this.name = name;
    this.page = 0;
    this.body = getPart(`${name}-rows`, HTMLTableSectionElement);
    this.rowTemplate = this.body.rows[0];
    this.body.replaceChildren();
    this.controls = getPart(`${name}-pager`);
    const createPageHandler = (/** @type {number} */ pages) => () => {
      this.page += pages;
      redraw();
    };
    this.setPreviousEnabled = bindButton(`${name}-earlier`, createPageHandler(-1));
    this.setNextEnabled = bindButton(`${name}-later`, createPageHandler(1));
  }

  /** @param {number} index */
  selectPageOfRow(index) {
    this.page = Math.floor(index / PAGE_SIZE);
  }

  /** @param {number} count @param {(row: HTMLTableRowElement, index: number) => void} renderRow */
  draw(count, renderRow) {
    if (this.page * PAGE_SIZE >= count) this.selectPageOfRow(count - 1);
    const first = this.page * PAGE_SIZE;
    const visibleCount = Math.min(PAGE_SIZE, count - first);
    while (this.body.rows.length > visibleCount) this.body.deleteRow(-1);
    while (this.body.rows.length < visibleCount) this.body.append(this.rowTemplate.cloneNode(true));
    [...this.body.rows].forEach((row, i) => renderRow(row, first + i));
    this.controls.hidden = count <= PAGE_SIZE;
    this.setPreviousEnabled(first > 0);
    this.setNextEnabled(first + visibleCount < count);
    const values = { first: first + 1, last: first + visibleCount, count };
    renderOutputs({ [`${this.name}-page`]: [{ messageKey: "page", values }] });
  }
}
