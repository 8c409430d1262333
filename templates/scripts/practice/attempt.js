// A student's attempt at one problem. Text is a draft, and is not graded, until it is committed.
// No DOM.

import { Grader, isCorrect } from "./grader.js";

/** @import { Problem } from "./problem.js" */

export class Attempt {
  /** By key. @type {Map<string, string>} */
  #drafts = new Map();

  /** @param {Problem} problem @param {{key: string, isAnswer: boolean}[]} fields */
  constructor(problem, fields) {
    this.fields = fields;
    this.grader = new Grader(
      problem,
      fields.map(({ key }) => key),
    );
  }

  /** @param {string} key @param {string} text */
  editDraft(key, text) {
    this.#drafts.set(key, text);
  }

  /** Returns whether `key` had a draft. @param {string} key */
  commitDraft(key) {
    const text = this.#drafts.get(key);
    if (text !== undefined) this.grader.setText(key, text);
    return this.#drafts.delete(key);
  }

  /** @param {{entries: Record<string, string>, draftKeys: string[]}} progress */
  restoreProgress({ entries, draftKeys }) {
    this.#drafts.clear();
    for (const { key } of this.fields) {
      const text = entries[key] ?? "";
      const isDraft = text !== "" && draftKeys.includes(key);
      this.grader.setText(key, isDraft ? "" : text);
      if (isDraft) this.editDraft(key, text);
    }
  }

  /** Null for a draft. @param {string} key */
  getVerdict(key) {
    return this.#drafts.has(key) ? null : this.grader.getVerdict(key);
  }

  /** `key` is that of the first entry to revise.
   * @returns {{status: "blank" | "incomplete" | "revise" | "solved", key?: string}} */
  getOutcome() {
    if (this.#drafts.size) return { status: "incomplete" };
    const pending = this.fields.filter(({ key }) => !isCorrect(this.grader.getVerdict(key)));
    const rejected = pending.find(({ key }) => this.grader.getText(key));
    if (rejected) return { status: "revise", key: rejected.key };
    if (!pending.some((field) => field.isAnswer)) return { status: "solved" };
    return { status: pending.length === this.fields.length ? "blank" : "incomplete" };
  }
}
