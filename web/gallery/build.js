// Puts the examples' sites together in SITES/gallery: `node build.js SITES GAMES.txt THUMBNAILS`. GAMES.txt names those
// that are built for the browser.

import { cpSync, existsSync, mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { gradesIn } from "./listing.js";
import { examplePage, indexPage } from "./pages.js";

const [sites, gamesFile, thumbnails] = process.argv.slice(2);
const root = join(import.meta.dirname, "../..");
const gallery = join(sites, "gallery");

const read = (/** @type {string[]} */ ...path) => readFileSync(join(...path), "utf8");

/**
 * Copies a site's files to where each is named for its contents, so that all who have the same one share it.
 * @param {string} name
 */
function addPlayer(name) {
    /** @type {Record<string, { version: string, path?: string }>} */
    const listing = JSON.parse(read(sites, name, "site.json"));
    for (const [file, entry] of Object.entries(listing)) {
        entry.path = `../files/${entry.version}-${file}`;
        cpSync(join(sites, name, file), join(gallery, name, entry.path));
    }
    writeFileSync(join(gallery, name, "site.json"), JSON.stringify(listing));
    writeFileSync(join(gallery, name, "play.html"), read(sites, name, "index.html").replaceAll('"page/', '"../page/'));
}

function build() {
    const grades = gradesIn(read(root, "docs/examples.md"));
    const listed = grades.flatMap((grade) => grade.examples.map((example) => example.name));
    for (const name of readdirSync(join(root, "examples"))) {
        if (existsSync(join(root, "examples", name, "main.cpp")) && !listed.includes(name)) {
            throw new Error(`docs/examples.md: has no row for ${name}; add one under its grade`);
        }
    }
    const games = read(gamesFile).split("\n");
    const shown = grades.map(({ title, examples }) => ({
        title,
        exhibits: examples.map((example) => ({
            ...example,
            source: read(root, "examples", example.name, "main.cpp"),
            plays: games.includes(example.name),
            pictured: existsSync(join(thumbnails, `${example.name}.png`)),
        })),
    }));

    rmSync(gallery, { recursive: true, force: true });
    cpSync(join(root, "web/page"), join(gallery, "page"), { recursive: true });
    rmSync(join(gallery, "page/index.html"));
    cpSync(join(import.meta.dirname, "gallery.css"), join(gallery, "gallery.css"));
    writeFileSync(join(gallery, "index.html"), indexPage(shown));

    const all = shown.flatMap((grade) => grade.exhibits);
    for (const [index, exhibit] of all.entries()) {
        const folder = join(gallery, exhibit.name);
        mkdirSync(folder);
        writeFileSync(join(folder, "index.html"), examplePage(exhibit, all[index - 1], all[index + 1]));
        if (exhibit.pictured) cpSync(join(thumbnails, `${exhibit.name}.png`), join(folder, "thumbnail.png"));
        if (exhibit.plays) addPlayer(exhibit.name);
    }
}

try {
    build();
} catch (error) {
    console.error(`error: ${error instanceof Error ? error.message : error}`);
    process.exitCode = 1;
}
