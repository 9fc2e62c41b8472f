// Puts the examples' sites together in SITES/gallery: `node build.js SITES GAMES.txt THUMBNAILS`. GAMES.txt names those
// that are built for the browser.

import { createHash } from "node:crypto";
import { cpSync, existsSync, mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { basename, join } from "node:path";
import { gradesIn } from "./listing.js";
import { examplePage, indexPage } from "./pages.js";

const [sites, gamesFile, thumbnails] = process.argv.slice(2);
const root = join(import.meta.dirname, "../..");
const gallery = join(sites, "gallery");

const read = (/** @type {string[]} */ ...path) => readFileSync(join(...path), "utf8");

/**
 * A site's files are named for their contents, so in one folder all who have the same one share it.
 * @param {string} name
 */
function addPlayer(name) {
    cpSync(join(sites, name, "files"), join(gallery, "files"), { recursive: true });
    writeFileSync(
        join(gallery, name, "play.html"),
        read(sites, name, "index.html").replaceAll('"files/', '"../files/'),
    );
}

/**
 * Adds a file of the gallery's own likewise, and gives its path from the gallery's folder.
 * @param {string} file
 */
function addFile(file) {
    const hash = createHash("sha256").update(readFileSync(file)).digest("hex");
    const path = `files/${hash.slice(0, 12)}-${basename(file)}`;
    cpSync(file, join(gallery, path));
    return path;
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
    rmSync(gallery, { recursive: true, force: true });
    const pictureOf = (/** @type {string} */ file) => (existsSync(file) ? addFile(file) : "");
    const shown = grades.map(({ title, examples }) => ({
        title,
        exhibits: examples.map((example) => ({
            ...example,
            source: read(root, "examples", example.name, "main.cpp"),
            plays: games.includes(example.name),
            picture: pictureOf(join(thumbnails, `${example.name}.png`)),
        })),
    }));

    const style = addFile(join(import.meta.dirname, "gallery.css"));
    writeFileSync(join(gallery, "index.html"), indexPage(style, shown));

    const all = shown.flatMap((grade) => grade.exhibits);
    for (const [index, exhibit] of all.entries()) {
        const folder = join(gallery, exhibit.name);
        mkdirSync(folder);
        writeFileSync(join(folder, "index.html"), examplePage(style, exhibit, all[index - 1], all[index + 1]));
        if (exhibit.plays) addPlayer(exhibit.name);
    }
}

try {
    build();
} catch (error) {
    console.error(`error: ${error instanceof Error ? error.message : error}`);
    process.exitCode = 1;
}
