// The file that the page's menu exports. This needs no browser.

import assert from "node:assert/strict";
import { test } from "node:test";
import { readExport, writeExport } from "../../web/page/exported.js";

const files = new Map([
    ["data/profile.json", new TextEncoder().encode("{}")],
    ["data/slots/a.slot", Uint8Array.of(0, 255, 128)],
]);
// Players keep these, so every later version must read this one.
const version1 = `{"format": "rondo player data", "version": 1, "game": "old", "date": "2026-01-02T03:04:05.000Z",
"checksum": 1199169675, "files": {"data/slots/a.slot": "AP+A", "data/profile.json": "e30="}}`;

test("version 1 is read, under an id that the game once had too @short", () => {
    const date = new Date(Date.UTC(2026, 0, 2, 3, 4, 5));
    assert.deepEqual(readExport("a.json", version1, ["new", "old"]), { files, date });
    assert.deepEqual(JSON.parse(writeExport("old", files, date)), JSON.parse(version1));
});

test("a newer version, and a file outside the data folder, are refused @short", () => {
    assert.throws(() => readExport("a.json", version1.replace('n": 1', 'n": 2'), ["old"]), /a newer version/);
    const stray = writeExport("old", new Map([["replaced/1/data/a", Uint8Array.of(1)]]), new Date());
    assert.throws(() => readExport("a.json", stray, ["old"]), /is not exported data/);
});

test("whatever is changed in it, it gives the same files or names itself in an error @short", () => {
    let seed = 1;
    const below = (/** @type {number} */ limit) => {
        seed = (seed * 48271) % 0x7fffffff;
        return seed % limit;
    };
    const pieces = ["", "null", "[]", "{}", '"', "A", "0", ",", "é", "1e999"];
    for (let round = 0; round < 5000; ++round) {
        const at = below(version1.length);
        const text = version1.slice(0, at) + pieces[below(pieces.length)] + version1.slice(at + below(12));
        let outcome;
        try {
            outcome = readExport("a.json", text, ["old"]).files;
        } catch (error) {
            assert.match(String(error), /^Error: a\.json: /, text);
            continue;
        }
        assert.deepEqual(outcome, files, text);
    }
});
