// JSON in Web Storage, which a browser may refuse or may have filled.

/** @typedef {"localStorage" | "sessionStorage"} StorageName Even reading the global can throw. */

/** Returns null if there is no readable value. @param {StorageName} name @param {string} key */
export function readStored(name, key) {
  try {
    return JSON.parse(window[name].getItem(key) ?? "null");
  } catch {
    return null;
  }
}

/** Returns whether it was stored.
 * @type {(name: StorageName, key: string, value: unknown) => boolean} */
export function writeStored(name, key, value) {
  try {
    window[name].setItem(key, JSON.stringify(value));
    return true;
  } catch {
    return false;
  }
}
