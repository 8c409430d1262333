// Persists values in sessionStorage across reloads and navigation.

import { readStored, writeStored } from "../parts/storage.js";
import { signal } from "./page.js";

/** The index of `frame` in each of its ancestors, which is readable across origins.
 * @param {Window} frame @returns {number[]} */
function getFramePath(frame) {
  const { parent } = frame;
  if (parent === frame) return [];
  const siblings = Array.from({ length: parent.length }, (_, i) => parent[i]);
  return [...getFramePath(parent), siblings.indexOf(frame)];
}

/** True if a host page has just loaded this `?embed` lab from its frame's `src`. */
export const isNewFrame =
  parent !== window && new URLSearchParams(location.search).has("embed") && !history.state?.source;

// Frames in one tab share sessionStorage, so the key identifies the frame and the link that it
// opened. The fragment changes as the student works, so the history entry keeps the first one.
if (isNewFrame)
  history.replaceState({ ...history.state, source: document.referrer + location.hash }, "");
const FRAME_ID = `${getFramePath(window)}${history.state?.source ?? ""}`;
const KEY = `slopewalk-lab-1:${location.pathname}${location.search}${FRAME_ID}`;

const savedValues = readStored("sessionStorage", KEY) ?? {};
/** @type {Record<string, () => unknown>} */
const getters = {};

/** Registers `getValue` to be saved on leaving. Returns the previously saved value.
 * @template T @param {string} name @param {() => T} getValue @returns {T | undefined} */
export function persistValue(name, getValue) {
  getters[name] = getValue;
  return savedValues[name];
}

function saveSession() {
  const values = Object.entries(getters).map(([name, getValue]) => [name, getValue()]);
  // If this fails, the address still holds all that was typed.
  writeStored("sessionStorage", KEY, Object.fromEntries(values));
}

addEventListener("pagehide", saveSession, { signal });
// A phone may close a hidden tab.
document.addEventListener("visibilitychange", saveSession, { signal });
signal.addEventListener("abort", saveSession);
