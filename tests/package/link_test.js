// The tutorial's last steps, on the site that ship_test.cpp has packaged. Its relay is running.

import assert from "node:assert/strict";
import { test } from "node:test";
import { until, Visit } from "../browser/visit.js";

/**
 * @param {Visit} visit
 * @param {string[]} keys
 */
async function type(visit, ...keys) {
    for (const key of keys) {
        await visit.page.keyboard.press(key);
        await visit.frames(4);
    }
}

test("a friend joins from the link that the host has copied", async (context) => {
    const host = await Visit.begin(context, { permissions: ["clipboard-read", "clipboard-write"] });
    await host.open("invited/");
    await type(host, "Escape");
    const [socket] = await Promise.all([host.page.waitForEvent("websocket"), host.page.keyboard.press("Enter")]);
    // Until the match has opened, Enter would cancel it. The relay sends a challenge, a roster and a status.
    for (let answers = 0; answers < 3; ++answers) await socket.waitForEvent("framereceived");
    await host.frames(12);
    await type(host, "ArrowDown", "Enter");
    const link = await until(
        () => host.page.evaluate(() => navigator.clipboard.readText()),
        () => "the lobby copied nothing",
    );
    assert.ok(link.startsWith(host.urlOf("invited/#join=")), link);
    await host.picture("tutorial_lobby");
    await type(host, "ArrowUp", "Enter");

    const friend = await Visit.begin(context);
    await friend.open(link);
    await friend.hears(/plays as player 1/);
    await friend.page.keyboard.down("ArrowLeft");
    await friend.frames(20);
    await host.picture("tutorial_match");
});
