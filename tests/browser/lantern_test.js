// Lantern, played in the browser.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { test } from "node:test";
import { build, Visit } from "./visit.js";

test("the recording that finishes Lantern ends in the desktop's hash", async (t) => {
    const file = `${build}/../games/lantern/replays/to_the_end.replay`;
    const end = execFileSync(`${build}/release/bin/lantern`, ["--headless", "--replay", file], { stdio: "pipe" });
    assert.match(String(end), /^tick=\d{4,} hash=/);

    const visit = await Visit.begin(t, { viewport: { width: 320, height: 180 } });
    await visit.page.route("**/runs/lantern.replay", (route) => route.fulfill({ path: file }));
    await visit.open("lantern/?replay=runs/lantern.replay");
    await visit.pace(250);
    await visit.frames(100);
    await visit.picture("lantern");
    await visit.frames(400);
    await visit.hears(String(end).trim());
});
