// A site that is updated on a host whose files browsers cache.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { appendFileSync, cpSync, existsSync, readdirSync, readFileSync, rmSync, statSync } from "node:fs";
import { createServer } from "node:http";
import { extname } from "node:path";
import { test } from "node:test";
import { inChromium } from "./browser.js";
import { build, Visit } from "./visit.js";

const work = `${build}/browser/update`;
const site = `${work}/site`;

/** Fills the site as a build does, and gives each file's contents by its address. */
function fill() {
    const probe = `${build}/web/games/browser_probe`;
    const inputs = {
        SITE: site,
        PAGE: `${build}/../web/page`,
        SCRIPTS: `${work}/scripts`,
        GAME: `${probe}/browser_probe.js`,
        MIXER: `${build}/web/engine/rondo/audio/mixer.wasm`,
        TEXT_LICENCES: `${build}/web/lib/cmake/rondo/licences`,
        PAK: `${probe}/assets.pak`,
    };
    const definitions = Object.entries(inputs).map(([name, value]) => `-D${name}=${value}`);
    execFileSync("cmake", [...definitions, "-P", `${build}/../cmake/RondoFillSite.cmake`]);
    const paths = readdirSync(site, { recursive: true, encoding: "utf8" });
    const files = paths.filter((path) => statSync(`${site}/${path}`).isFile());
    return new Map(files.map((path) => [path, readFileSync(`${site}/${path}`)]));
}

test(
    "an update gives each changed file a new address, and a browser with a full cache plays it",
    inChromium("the cache left on"),
    async (t) => {
        rmSync(work, { recursive: true, force: true });
        cpSync(`${build}/web/rondo_page_scripts`, `${work}/scripts`, { recursive: true });
        const before = fill();

        const visit = await Visit.begin(t); // first, so that the page is closed before its host
        /** @type {Record<string, string>} */
        const types = { ".html": "text/html", ".js": "text/javascript", ".css": "text/css" };
        const server = createServer((request, response) => {
            const file = site + (request.url === "/" ? "/index.html" : request.url);
            if (!existsSync(file)) return response.writeHead(404).end();
            const type = types[extname(file)] ?? "application/octet-stream";
            response.writeHead(200, { "content-type": type, "cache-control": "max-age=86400" }).end(readFileSync(file));
        });
        await new Promise((listening) => server.listen(0, "127.0.0.1", () => listening(true)));
        t.after(() => server.close().closeAllConnections());
        const url = `http://localhost:${/** @type {import("node:net").AddressInfo} */ (server.address()).port}/`;

        await visit.open(url);
        await visit.hears("visits 0");
        await visit.page.goto("about:blank");

        appendFileSync(`${work}/scripts/main.js`, ';console.log("the update");');
        const after = fill();
        const changed = [...after].filter(([path, bytes]) => before.get(path)?.equals(bytes) === false);
        assert.deepEqual(
            changed.map(([path]) => path),
            ["index.html"],
        );
        assert.equal(after.size, before.size);
        assert.ok([...after.keys()].some((path) => path.endsWith("game.wasm") && before.has(path)));

        await visit.page.goto(url, { waitUntil: "commit" });
        await visit.hears("the update");
        await visit.hears("visits 0");
    },
);
