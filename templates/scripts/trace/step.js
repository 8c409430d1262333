// Reads a step off its page, and marks each number with the key of what it came from.

import { createElement, queryAllIn } from "../parts/dom.js";
import { MessageCatalog } from "../parts/messages.js";
import { findNumbers, splitSides } from "./numbers.js";

/**
 * @typedef {object} Line One worked equation.
 * @property {string} key
 * @property {Element[]} cells Left and right, for each row that it takes.
 * @property {string[]} inputKeys The keys of the numbers that go into it.
 * @property {Element[]} question What shows those numbers.
 * @property {Element[]} answer What follows them.
 * @property {HTMLElement} result
 */
/** A result printed again, away from its line.
 * @typedef {{key: string, container: Element, parts: Element[]}} ResultReference */

/** The cell, wrapped if need be so that it can take more than maths. @param {Element} cell */
function wrapCell(cell) {
  if (cell.localName !== "math") return cell;
  const pieces = createElement("span", "sw-pieces");
  cell.replaceWith(pieces);
  pieces.append(cell);
  return pieces;
}

/** @param {HTMLElement} container Its data-sources is from generator/pages/sources.py. */
function parseLines(container) {
  const listed = (container.dataset.sources ?? "").split(", ").map((line) => line.split(/:? /));
  const block = queryAllIn(container, ":scope > .sw-equation > .sw-aligned").at(-1);
  const allCells = [...(block?.children ?? [])].map(wrapCell);
  const cellsPerLine = allCells.length / listed.length;
  return listed.map(([key, ...sources], index) => {
    const cells = allCells.slice(index * cellsPerLine, (index + 1) * cellsPerLine);
    const rights = cells.filter((_, i) => i % 2);
    // A formula may come first, with numbers of its own.
    const numbers = findNumbers(rights).slice(-sources.length);
    numbers.forEach((number, i) => (number.dataset.from = sources[i]));
    const sides = splitSides(rights);
    const first = sides.findIndex((side) => side.some((part) => part.contains(numbers[0])));
    const [question, ...answer] = numbers[1] ? sides.slice(first) : [[], sides[first]];
    const inputKeys = sources.filter((source) => source !== key);
    const result = numbers[numbers.length - 1];
    return { key, cells, inputKeys, question, answer: answer.flat(), result };
  });
}

/** A table has the rows that are written out, any others in one row, and their sums.
 * @param {HTMLElement} container @param {(key: string) => boolean} hasLabel
 * @returns {ResultReference[]} */
function parseTableCells(container, hasLabel) {
  const columns = (container.dataset.columns ?? "").split(" ");
  const rows = queryAllIn(container, "tbody tr");
  return rows.flatMap(({ children: [name, ...cells] }) =>
    cells.flatMap((cell, i) => {
      const [column, row] = [columns[i], Number(name.textContent)];
      const total = name.parentElement === rows.at(-1) ? "sum" : "others";
      const key = row ? `${column}.${row}` : `${total}.${column}`;
      if (!hasLabel(key)) return [];
      const number = createElement("span", "", ...cell.childNodes);
      number.dataset.from = key;
      cell.append(number);
      return { key, container: cell, parts: [number] };
    }),
  );
}

/** @param {HTMLElement} container Its data-numbers lists the keys of its numbers.
 * @returns {ResultReference[]} */
function parseAnswers(container) {
  const keys = (container.dataset.numbers ?? "").split(" ");
  findNumbers([container]).forEach((number, i) => (number.dataset.from = keys[i]));
  return queryAllIn(container, ".sw-maths").map((answer, i) => ({
    key: keys[i],
    container: answer,
    parts: splitSides([answer]).flat(),
  }));
}

export class Step {
  /** @param {HTMLElement} root @param {Element} messageRoot */
  constructor(root, messageRoot) {
    this.root = root;
    this.catalog = new MessageCatalog(messageRoot);
    const [equations, tables, answers] = ["sources", "columns", "numbers"].map((name) =>
      this.queryAll(`[data-${name}]`),
    );
    /** @type {Map<string, Line>} In the order that they are worked. */
    this.lines = new Map(equations.flatMap(parseLines).map((line) => [line.key, line]));
    const hasLabel = (/** @type {string} */ key) =>
      this.catalog.templates.has(this.getMessage(key).messageKey);
    this.references = [
      ...tables.flatMap((table) => parseTableCells(table, hasLabel)),
      ...answers.flatMap(parseAnswers),
    ];
    /** Each is one stop for the Tab key. */
    this.blocks = [...equations, ...tables, ...answers];
  }

  /** @param {string} selector */
  queryAll(selector) {
    return queryAllIn(this.root, selector);
  }

  /** @param {string} key */
  getLabel(key) {
    const { messageKey, values } = this.getMessage(key);
    return this.catalog.formatText(messageKey, values);
  }

  /** The message that says what a number is. @param {string} key */
  getMessage(key) {
    const [, quantity, row] = /^(.*)\.(\d+)$/.exec(key) ?? [];
    const isForRow = row && !this.catalog.templates.has(key);
    return isForRow ? { messageKey: quantity, values: { row } } : { messageKey: key };
  }
}
