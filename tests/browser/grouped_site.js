// A site whose assets a test makes, cooked, split and filled as a build does it.

import { execFileSync } from "node:child_process";
import { createHash } from "node:crypto";
import { cpSync, mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname } from "node:path";
import { PNG } from "pngjs";
import { build } from "./visit.js";

/**
 * Bytes that do not compress, and are the same for the same seed.
 * @param {string} seed
 * @param {number} size
 */
export const noise = (seed, size) => createHash("shake256", { outputLength: size }).update(seed).digest();

/** @param {number[]} color Red, green and blue. */
export function square(color) {
    const picture = new PNG({ width: 64, height: 64 });
    picture.data.fill(Buffer.from([...color, 255]));
    return PNG.sync.write(picture);
}

export class GroupedSite {
    folder = mkdtempSync(`${tmpdir()}/rondo-groups-`);
    site = `${this.folder}/site`;
    /** @type {Set<string>} */
    #groups = new Set();
    /** @type {Record<string, { size: number, path: string }>} */
    listing = {};

    /**
     * @param {import("node:test").TestContext} test
     * @param {string} game Whose code it has.
     */
    constructor(test, game) {
        this.game = game;
        test.after(() => rmSync(this.folder, { recursive: true }));
    }

    /**
     * @param {string} name Under assets/.
     * @param {Buffer | string} contents
     * @param {boolean} grouped Whether its folder is a group.
     */
    put(name, contents, grouped = true) {
        mkdirSync(dirname(`${this.folder}/assets/${name}`), { recursive: true });
        writeFileSync(`${this.folder}/assets/${name}`, contents);
        if (grouped) this.#groups.add(dirname(name));
    }

    /** @param {{ whole?: boolean }} options With `whole`, the pak is one file. */
    fill({ whole } = {}) {
        const { folder, game } = this;
        const files = Object.fromEntries([...this.#groups].map((group) => [`${group}/`, { group }]));
        this.put("rondo.json", JSON.stringify({ files }), false);
        const rondo = (/** @type {string[]} */ ...words) => execFileSync(`${build}/release/bin/rondo`, words);
        rondo("cook", `${folder}/assets`, "-o", `${folder}/assets.pak`, "--quiet");
        rondo("split", `${folder}/assets.pak`, "-o", `${folder}/parts`);
        const inputs = {
            SITE: this.site,
            PAGE: `${build}/../web/page`,
            SCRIPTS: `${build}/web/rondo_page_scripts`,
            GAME: `${build}/web/games/${game}/${game}.js`,
            MIXER: `${build}/web/engine/rondo/audio/mixer.wasm`,
            TEXT_LICENCES: `${build}/web/lib/cmake/rondo/licences`,
            PAK: `${folder}/${whole ? "" : "parts/"}assets.pak`,
        };
        const definitions = Object.entries(inputs).map(([name, value]) => `-D${name}=${value}`);
        execFileSync("cmake", [...definitions, "-P", `${build}/../cmake/RondoFillSite.cmake`]);
        const page = readFileSync(`${this.site}/index.html`, "utf8");
        this.listing = JSON.parse(page.split('id="site" type="text/plain">')[1].split("</script>")[0]);
        return this;
    }

    /** @param {string} group */
    pathOf(group) {
        return this.listing[`group-${[...this.#groups].sort().indexOf(group)}.pak`].path;
    }

    /**
     * Runs the game on the desktop with the whole pak, and gives its `tick=N hash=H`.
     * @param {string[]} flags
     */
    onDesktop(...flags) {
        const program = `${this.folder}/${this.game}`;
        cpSync(`${build}/release/games/${this.game}/${this.game}`, program);
        return String(execFileSync(program, ["--headless", ...flags], { stdio: "pipe" })).trim();
    }
}
