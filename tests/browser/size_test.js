// What a player downloads.

import assert from "node:assert/strict";
import { readdirSync, readFileSync, statSync } from "node:fs";
import { test } from "node:test";
import { gzipSync } from "node:zlib";
import { build } from "./visit.js";

// The first game misses its target of 300,000, so its limit only keeps it from growing.
for (const [game, limit] of Object.entries({ arena: 550_000, first_game: 310_000 })) {
    test(`the code and the site of ${game} keep to their limits of size @short`, (t) => {
        const site = `${build}/site/${game}`;
        const files = readdirSync(site, { recursive: true }).map((name) => `${site}/${name}`);
        const sum = (/** @type {number[]} */ sizes) => sizes.reduce((a, b) => a + b);
        // Only a browser that needs a fallback downloads it.
        const downloaded = files.filter((file) => /\.(js|wasm)$/.test(file) && !file.includes("-fallback-"));
        const code = sum(downloaded.map((file) => gzipSync(readFileSync(file)).length));
        const whole = sum(files.map((file) => statSync(file).size));
        t.diagnostic(`code: ${code} bytes gzipped; site: ${whole} bytes`);
        assert.ok(code <= limit, `${code} bytes`);
        assert.ok(whole <= 3_000_000, `${whole} bytes`);
    });
}
