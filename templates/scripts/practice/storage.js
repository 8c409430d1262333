// A student's entries, stored in the browser for one page path.

import { readStored, writeStored } from "../parts/storage.js";

/**
 * @typedef {object} Progress On one problem.
 * @property {Record<string, string>} entries By field key.
 * @property {string[]} draftKeys Of the entries that are not committed, and may be half typed.
 * @property {Record<string, string>} cleared What Undo restores.
 * @property {boolean} solved Now, or at any time before.
 */

/** The first format was a list: a column for each row quantity, and then the other keys. */
const V1_ROW_QUANTITIES = ["prediction", "error"];
const V1_OTHER_KEYS = "sum.square loss sum.product grad.w sum.error grad.b new.w new.b".split(" ");

/** @param {unknown} record @returns {Record<string, string>} */
const filterStrings = (record) =>
  Object.fromEntries(Object.entries(record ?? {}).filter(([, text]) => typeof text === "string"));

/** @param {string} key */
const readItem = (key) => readStored("localStorage", key);

export class ProgressStore {
  /** @param {string} path */
  constructor(path) {
    this.path = path;
    /** What localStorage rejected, until the page is closed. @type {Map<string, Progress>} */
    this.fallback = new Map();
  }

  /** @param {string} name */
  getStorageKey(name) {
    return `slopewalk-practice-2:${this.path}:${name}`;
  }

  /** @param {string} name @returns {Progress} */
  loadProgress(name) {
    const { entries, draftKeys, cleared, solved } =
      this.fallback.get(name) ?? readItem(this.getStorageKey(name)) ?? {};
    return {
      entries: filterStrings(entries),
      draftKeys: Array.isArray(draftKeys) ? draftKeys : [],
      cleared: filterStrings(cleared),
      solved: solved === true,
    };
  }

  /** Reads the stored value first, to keep what another tab has entered.
   * @param {string} name @param {(progress: Progress) => Partial<Progress>} getChanges */
  updateProgress(name, getChanges) {
    const progress = this.loadProgress(name);
    Object.assign(progress, getChanges(progress));
    if (writeStored("localStorage", this.getStorageKey(name), progress)) this.fallback.delete(name);
    else this.fallback.set(name, progress);
  }

  /** Copies entries in the first format, unless the problem has any in the second.
   * @param {string} name @param {string} firstFormatName @param {number} rowCount */
  migrateEntries(name, firstFormatName, rowCount) {
    const texts = readItem(`slopewalk-practice:${this.path}:${firstFormatName}`);
    if (!Array.isArray(texts) || readItem(this.getStorageKey(name))) return;
    const listRowKeys = (/** @type {string} */ quantity) =>
      Array.from({ length: rowCount }, (_, i) => `${quantity}.${i + 1}`);
    const keys = [...V1_ROW_QUANTITIES.flatMap(listRowKeys), ...V1_OTHER_KEYS];
    this.updateProgress(name, () => ({
      entries: Object.fromEntries(keys.map((key, i) => [key, texts[i]])),
    }));
  }

  /** Of the problem that this tab has open. Without storage, a reload opens the lesson's step. */
  get problemIndex() {
    return Number(readStored("sessionStorage", this.getStorageKey("open")));
  }

  set problemIndex(index) {
    writeStored("sessionStorage", this.getStorageKey("open"), index);
  }
}
