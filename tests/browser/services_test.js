import assert from "node:assert/strict";
import { test } from "node:test";
import { until, Visit } from "./visit.js";

const probe = "browser_probe/";
const [left, right] = /** @type {const} */ ([0, 1]);

test("at the first gesture the music plays and the old shots do not; a group brings its sound @short", async (t) => {
    const visit = await Visit.begin(t);
    // Nothing is evaluated in the page until the click, since that would count as a gesture.
    await visit.page.goto(visit.urlOf(probe));
    await visit.hears("2000 shots");
    await visit.page.mouse.click(10, 10);
    await visit.hearsSound(right);
    // It is a tenth of a second long, so after this it is heard only if it loops.
    await visit.page.waitForTimeout(1500);
    await visit.hearsSound(right);
    assert.ok((await visit.page.evaluate(() => instruments.peaks[0])) < 0.001);

    await Promise.all([visit.hearsSound(left), visit.frames(2).then(() => visit.page.keyboard.press("KeyG"))]);
    await visit.hears("group loaded");
});

test("a hidden tab runs no ticks, owes none, and has stored its profile", async (t) => {
    const visit = await Visit.begin(t);
    await visit.open(probe);
    await visit.pace(1); // too slow for the profile's turn to come
    await visit.page.keyboard.press("KeyV");
    await visit.hears("visits 1");
    const before = await visit.ticks();
    await visit.setHidden(true);
    await visit.pace(1000);
    await visit.frames(10);
    await visit.pace(1);
    await visit.setHidden(false);
    assert.ok((await visit.ticks()) - before < 5);

    await visit.setHidden(true);
    await visit.frames(10);
    await visit.open(probe);
    assert.equal(await visit.hears(/^visits/), "visits 1");
});

test("the clear and a quad are one colour; a lost context stops the game, and gives the same pixels back @short", async (t) => {
    const visit = await Visit.begin(t);
    await visit.open(probe);
    await visit.pace(1);
    const before = await visit.picture("probe");
    for (let y = 90; y < 210; ++y) {
        for (let x = 90; x < 310; ++x) {
            const at = 4 * (before.width * y + x);
            assert.deepEqual([...before.data.subarray(at, at + 4)], [41, 41, 41, 255]);
        }
    }
    assert.ok(new Set(before.data).size > 10);

    for (let round = 0; round < 2; ++round) {
        const start = await visit.ticks();
        await visit.loseContext(async () => {
            await visit.pace(1000);
            await visit.frames(10);
            await visit.pace(1);
        });
        assert.ok((await visit.ticks()) - start < 5);
        assert.ok((await visit.picture()).data.equals(before.data));
    }
});

test("flat values are taken from the first vertex, in a restored context too", async (t) => {
    const visit = await Visit.begin(t);
    await visit.page.addInitScript(() => {
        const { prototype } = WebGL2RenderingContext;
        const provoking = {
            FIRST_VERTEX_CONVENTION_WEBGL: 0x8e4d,
            provokingVertexWEBGL: (/** @type {number} */ mode) => console.log(`provoking ${mode.toString(16)}`),
        };
        prototype.getExtension = new Proxy(prototype.getExtension, {
            apply: (real, gl, [name]) => (name === "WEBGL_provoking_vertex" ? provoking : real.call(gl, name)),
        });
    });
    await visit.open(probe);
    await visit.hears("provoking 8e4d");
    await visit.loseContext(async () => {});
    await visit.hears("provoking 8e4d");
});

test("sound stops under a hidden tab and under the menu, and comes back", async (t) => {
    const visit = await Visit.begin(t);
    const device = (/** @type {string} */ state) =>
        visit.page.waitForFunction((wanted) => instruments.contexts[0]?.state === wanted, state);
    await visit.open(probe);
    await visit.page.mouse.click(10, 10);
    await device("running");
    await visit.setHidden(true);
    await device("suspended");
    await visit.setHidden(false);
    await device("running");
    await visit.page.locator("summary").click();
    await device("suspended");
    await visit.page.keyboard.press("Escape");
    await device("running");
    await visit.hearsSound(right);
});

test("the switches take the blend away, and stall a frame", async (t) => {
    const visit = await Visit.begin(t);
    await visit.open(probe);
    await visit.pace(7);
    await visit.page.keyboard.press("KeyB");
    await visit.hears("between ticks: true");
    await visit.choose("Draw without the blend");
    const from = visit.lines.length;
    await visit.frames(10);
    assert.deepEqual(new Set(visit.lines.slice(from)), new Set(["between ticks: false"]));

    // A clock that moves only when it is read shows the stall without timing anything.
    await visit.choose("Inject a lag spike");
    await visit.page.evaluate(() => {
        let reads = 0;
        performance.now = () => {
            if (++reads === 150) console.log("stalled");
            return reads;
        };
        const request = requestAnimationFrame;
        globalThis.requestAnimationFrame = (callback) => {
            reads = 0;
            return request(callback);
        };
    });
    await visit.pace(100);
    await until(
        () => visit.lines.includes("stalled"),
        () => "no frame was stalled",
    );
});
