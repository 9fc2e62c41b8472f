// A browser may cut off the transactions of a page that is closing. localStorage is small but is written at once, so
// it holds the changes that are still on their way, and the next visit finishes them.

import { decodeFiles, encodeFiles } from "./exported.js";

// As text this is near the 5 MB that a site may keep there.
const mostBytes = 3 << 20;

/** @typedef {import("./database.js").Changes} Changes */

/**
 * @param {string} name
 * @returns {Changes}
 */
export function readJournal(name) {
    try {
        return decodeFiles(JSON.parse(localStorage.getItem(name) ?? "{}"));
    } catch {
        return new Map();
    }
}

/**
 * It holds all of these or else nothing, and never older ones, which would undo what was stored since.
 * @param {string} name
 * @param {Changes} changes
 */
export function writeJournal(name, changes) {
    const size = [...changes.values()].reduce((sum, bytes) => sum + (bytes?.length ?? 0), 0);
    try {
        localStorage.removeItem(name);
        if (changes.size > 0 && size <= mostBytes) localStorage.setItem(name, JSON.stringify(encodeFiles(changes)));
    } catch {
        // There are still the transactions.
    }
}
