// Arena as a player meets it. All that these know of it: Enter or a tap on "Play" starts a game, Escape pauses, standing still
// ends in "game over", and the profile holds the high score.

import assert from "node:assert/strict";
import { readFileSync, writeFileSync } from "node:fs";
import { test } from "node:test";
import { inChromium } from "./browser.js";
import { desktop } from "./desktop.js";
import { out, Visit } from "./visit.js";

/**
 * Has the desktop play the run so far.
 * @param {Visit} visit
 * @param {string} name
 * @param {string[]} flags
 */
async function replayRun(visit, name, ...flags) {
    writeFileSync(`${out}/${name}.replay`, await visit.take("Download this run"));
    return desktop("arena", "--replay", `${name}.replay`, ...flags);
}

/** Runs in the page. @returns {Promise<string>} */
function storedProfile() {
    return new Promise((resolve) => {
        const opening = indexedDB.open("rondo/Arena");
        opening.onsuccess = () => {
            const reading = opening.result.transaction("files").objectStore("files").get("data/profile.json");
            reading.onsuccess = () => resolve(new TextDecoder().decode(reading.result));
        };
    });
}

test("keys play it from the menu to game over, aloud; the desktop replays that; a reload keeps the score", async (t) => {
    const visit = await Visit.begin(t);
    const { page } = visit;
    await visit.open("arena/?seed=7");
    assert.equal(await page.title(), "Arena");
    await visit.picture("menu");

    await page.keyboard.press("Enter");
    await page.keyboard.down("Space");
    await visit.hearsSound(0);
    await visit.pace(200);
    for (const [turn, key] of [..."DSAWDSAWDSAW"].entries()) {
        await page.keyboard.down(`Key${key}`);
        await page.mouse.move(320 + 150 * Math.cos(turn), 180 + 150 * Math.sin(turn));
        await visit.frames(5);
        await page.keyboard.up(`Key${key}`);
    }
    await visit.pace(0);
    await visit.picture("playing");
    await page.keyboard.up("Space");
    await visit.pace(250);
    const score = (await visit.hears(/^game over: /)).match(/\d+/)?.[0] ?? "0";
    assert.notEqual(score, "0");
    await visit.frames(8);
    await visit.pace(0);
    await visit.picture("game-over");

    assert.match(await replayRun(visit, "by-keys"), /^tick=\d{3,} /);

    await visit.open("arena/");
    await visit.pace(250);
    await visit.frames(8); // time to have written over it, had the game not read it
    await visit.picture("reloaded");
    assert.match(await page.evaluate(storedProfile), new RegExp(`: ${score}\\b`));
    // This run begins with that profile, and a desktop's must too.
    await replayRun(visit, "reloaded");
});

test("fingers play it on a phone", inChromium("touch"), async (t) => {
    const phone = { viewport: { width: 844, height: 390 }, isMobile: true, hasTouch: true };
    const visit = await Visit.begin(t, phone);
    await visit.open("arena/?seed=7");
    const devtools = await visit.page.context().newCDPSession(visit.page);
    /** @type {(type: "touchStart" | "touchMove" | "touchEnd", ...places: number[][]) => Promise<void>} */
    const touch = async (type, ...places) => {
        await devtools.send("Input.dispatchTouchEvent", {
            type,
            touchPoints: places.map(([x, y], id) => ({ x, y, id })),
        });
        await visit.frames(2);
    };
    await visit.pace(250);
    await visit.frames(4);
    await touch("touchStart", [400, 80]); // on "Play"
    await touch("touchEnd");
    await visit.frames(8);
    await touch("touchStart", [200, 280], [660, 280]);
    await touch("touchMove", [230, 255], [620, 260]);
    await visit.pace(0);
    await visit.picture("phone");
    await touch("touchEnd");
    await visit.page.setViewportSize({ width: 195, height: 422 }); // upright, and cheaper to draw
    await visit.pace(250);
    await visit.hears(/^game over: /);
    assert.match(await replayRun(visit, "by-touch"), /^tick=\d{3,} /);
});

test("the page's menu pauses a fight, and a reload in mid-fight leaves a saved game", async (t) => {
    const visit = await Visit.begin(t);
    const savedGames = async () => {
        /** @type {{ files: Record<string, string> }} */
        const { files } = JSON.parse(String(await visit.take("Export saved data")));
        return Object.keys(files).filter((path) => path.endsWith(".slot"));
    };
    await visit.open("arena/?seed=7");
    assert.deepEqual(await savedGames(), []);
    await visit.page.keyboard.press("Enter");
    await visit.pace(250);
    await visit.frames(12);
    await visit.page.locator("summary").click();
    await visit.page.keyboard.press("Escape");
    await visit.frames(4);
    await visit.picture("paused-by-page");

    await replayRun(visit, "paused", "--dump-state", "paused.json");
    assert.deepEqual(Object.keys(JSON.parse(readFileSync(`${out}/paused.json`, "utf8")).scenes), ["Playing", "Paused"]);
    await visit.open("arena/");
    assert.notDeepEqual(await savedGames(), []);
});

test("it goes on after its context is lost and restored", async (t) => {
    const visit = await Visit.begin(t);
    await visit.open("arena/?seed=7");
    await visit.page.keyboard.press("Enter");
    await visit.pace(250);
    await visit.frames(12);
    await visit.page.keyboard.press("Escape");
    await visit.frames(4);
    await visit.pace(0.001); // so that whatever pulses on the pause screen holds still
    const before = await visit.picture();
    await visit.loseContext(async () => {});
    const after = await visit.picture("restored");
    const far = before.data.filter((value, at) => Math.abs(value - after.data[at]) > 8);
    assert.equal(far.length, 0);
    assert.ok(new Set(after.data).size > 50);
    await replayRun(visit, "restored");
});
