// The player's files as text: the file that the menu exports, and the journal of a page that is closing.

import { say } from "./words.js";

/** @typedef {import("./database.js").Changes} Changes */

export const largestExport = 256 << 20;
const format = "rondo player data";
const version = 1;

/** @param {Uint8Array} bytes */
function toBase64(bytes) {
    let text = "";
    for (let at = 0; at < bytes.length; at += 8192) text += String.fromCharCode(...bytes.subarray(at, at + 8192));
    return btoa(text);
}

/** @param {string} base64 */
function fromBase64(base64) {
    const text = atob(base64);
    return new Uint8Array(text.length).map((_, at) => text.charCodeAt(at));
}

/** @param {Changes} files */
export function encodeFiles(files) {
    return Object.fromEntries([...files].map(([path, bytes]) => [path, bytes && toBase64(bytes)]));
}

/**
 * @param {Record<string, string | null>} encoded
 * @returns {Changes}
 */
export function decodeFiles(encoded) {
    return new Map(Object.entries(encoded).map(([path, text]) => [path, text === null ? null : fromBase64(text)]));
}

/**
 * FNV-1a of each path and its text, each followed by a line feed, in the order of the paths.
 * @param {Record<string, string | null>} encoded
 */
function checksumOf(encoded) {
    let hash = 0x811c9dc5;
    for (const path of Object.keys(encoded).sort()) {
        const text = `${path}\n${encoded[path]}\n`;
        for (let at = 0; at < text.length; ++at) hash = Math.imul(hash ^ text.charCodeAt(at), 0x01000193);
    }
    return hash >>> 0;
}

/**
 * @param {string} game Its id.
 * @param {Changes} data
 * @param {Date} date
 */
export function writeExport(game, data, date) {
    const files = encodeFiles(data);
    return JSON.stringify({ format, version, game, date, checksum: checksumOf(files), files }, null, 2);
}

/**
 * Throws unless it is whole, and is this game's.
 * @param {string} file Its name, for messages.
 * @param {string} text
 * @param {string[]} ids The game's, and those that it once had.
 */
export function readExport(file, text, ids) {
    /** @type {import("./words.js").Word} */
    let refusal = "not_export";
    let game = "";
    try {
        const read = JSON.parse(text);
        const date = new Date(read.date);
        if (read.format === format && read.version > version) {
            refusal = "newer_export";
        } else if (read.format === format && read.version === version && read.checksum === checksumOf(read.files)) {
            const files = decodeFiles(read.files);
            const sound = [...files].every(([path, bytes]) => bytes && path.startsWith("data/")) && date.getTime() > 0;
            if (sound && ids.includes(read.game)) return { files, date };
            if (sound) [refusal, game] = ["other_game", String(read.game)];
        }
    } catch {
        // It is no JSON, or not of this shape.
    }
    throw new Error(say(refusal, { file, game }));
}
