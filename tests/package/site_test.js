// Plays the site that ship_test.cpp has unzipped. EXPECTED is what the desktop printed for the same recording.

import assert from "node:assert/strict";
import { test } from "node:test";
import { Visit } from "../browser/visit.js";

test("the packaged site ends the desktop's recording with the same hash", async (context) => {
    const visit = await Visit.begin(context);
    await visit.open("packaged/?replay=short.replay");
    assert.equal(await visit.hears(/^tick=240 /), process.env.EXPECTED?.trim());
});
