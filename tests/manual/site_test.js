// The manual's site. A visit fails at any error, at a missing file, and at any request to another host.

import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { test } from "node:test";
import { build, Visit } from "../browser/visit.js";

const site = `${build}/site/docs`;
const wide = { viewport: { width: 1440, height: 900 } };

test("no page loads anything from another server", () => {
    const pages = readdirSync(site, { recursive: true, encoding: "utf8" }).filter((file) => /\.(html|css)$/.test(file));
    assert.ok(pages.includes("tutorial.html"));
    const outside = /(<link [^>]*href=|\s(src|srcset|poster)=|url\(|@import )["']?(https?:)?\/\/[^\s"')]*/;
    for (const page of pages)
        assert.equal(readFileSync(`${site}/${page}`, "utf8").match(outside)?.[0], undefined, page);
});

test("the search finds a topic in the manual, and a call in the reference", async (t) => {
    const visit = await Visit.begin(t, wide);
    const { page } = visit;
    await page.goto(visit.urlOf("docs/"));
    await visit.picture("docs_home");
    const search = page.getByRole("textbox", { name: "Search" });
    const result = (/** @type {string} */ address) => page.locator(`.md-search-result a[href*="${address}"]`).first();

    await search.pressSequentially("raylib");
    await result("from-raylib.html").waitFor();
    await search.clear();
    await search.pressSequentially("rewindable");
    await result("recordings.html").waitFor();
    await visit.picture("docs_search");
    await page.locator('.md-search-result a[href*="api/scene.html"][href$="#Tick"]').click();
    await page.getByText("How many ticks").first().waitFor();
    await visit.picture("docs_api");
});

test("the reference has what Sim inherits, and no internal name", () => {
    assert.match(readFileSync(`${site}/api/seat.html`, "utf8"), /tick_until/);
    const index = readFileSync(`${site}/api/index.html`, "utf8");
    for (const name of ["run", "RigidBody", "DialogueRunner", "Transport", "replies::SlotSaved", "RONDO_ASSERT"]) {
        assert.ok(index.includes(`<code>${name}</code>`), `it lacks ${name}`);
    }
    assert.doesNotMatch(index, /detail::|platform::|SimBase/);
});

test("a page leads to its example in the gallery, which plays", async (t) => {
    const visit = await Visit.begin(t, wide);
    const { page } = visit;
    await page.goto(visit.urlOf("docs/examples.html"));
    await page.getByRole("link", { name: "requests", exact: true }).click();
    await page.frameLocator("iframe").locator("#menu").waitFor();
    await page.keyboard.press("Enter");
    await visit.hears(/the slowest frame took/);

    await page.goto(visit.urlOf("docs/rigid-bodies.html"));
    await visit.picture("docs_page");
    await page.getByRole("link", { name: "./dev run stack" }).click();
    await page.frameLocator("iframe").locator("#menu").waitFor();
    await visit.frames(10);
    await visit.picture("docs_example");
});
