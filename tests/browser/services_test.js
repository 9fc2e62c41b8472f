import assert from "node:assert/strict";
import { test } from "node:test";
import { until, Visit } from "./visit.js";

const probe = "browser_probe/";
const [left, right] = /** @type {const} */ ([0, 1]);

/** @param {Visit} visit */
async function ticks(visit) {
    await visit.page.keyboard.press("KeyT");
    return Number((await visit.hears(/^ticks /)).split(" ")[1]);
}

/** @type {(visit: Visit, hidden: boolean) => Promise<unknown>} */
const setHidden = (visit, value) =>
    visit.page.evaluate((hidden) => {
        Object.defineProperty(document, "hidden", { value: hidden, configurable: true });
        document.dispatchEvent(new Event("visibilitychange"));
    }, value);

test("at the first gesture the music plays and the old shots do not; a group brings its sound", async (t) => {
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

test("a slot is there after a reload that follows its answer at once", async (t) => {
    const visit = await Visit.begin(t);
    await visit.open(probe);
    await visit.page.keyboard.press("F5");
    await visit.hears("saved []");
    await visit.open(probe);
    await visit.page.keyboard.press("F9");
    await visit.hears("note 1");
    await visit.hears("slot Slot/1");
});

test("a save that the browser refuses says so, and the slot holds what it held", async (t) => {
    const visit = await Visit.begin(t);
    await visit.open(probe);
    await visit.page.keyboard.press("F5");
    await visit.hears("saved []");
    await visit.page.evaluate(() => {
        const { commit } = IDBTransaction.prototype;
        IDBTransaction.prototype.commit = function () {
            IDBTransaction.prototype.commit = commit;
            this.abort();
        };
    });
    await visit.page.keyboard.press("F5");
    await visit.hears(/^saved \[data\/slots\/.*: cannot be stored .*; free some space/);
    visit.expectFault(/^warning: data\/slots/);
    await visit.page.keyboard.press("F9");
    await visit.hears("note 1");
});

test("with no storage it plays, and warns", async (t) => {
    const visit = await Visit.begin(t);
    await visit.page.addInitScript(() => Object.defineProperty(globalThis, "indexedDB", { value: undefined }));
    await visit.open(probe);
    await visit.hears("visits 0");
    visit.expectFault(/^warning: nothing will be saved/);
});

test("a hidden tab runs no ticks, owes none, and has stored its profile", async (t) => {
    const visit = await Visit.begin(t);
    await visit.open(probe);
    await visit.pace(1); // too slow for the profile's turn to come
    await visit.page.keyboard.press("KeyV");
    await visit.hears("visits 1");
    const before = await ticks(visit);
    await setHidden(visit, true);
    await visit.pace(1000);
    await visit.frames(10);
    await visit.pace(1);
    await setHidden(visit, false);
    assert.ok((await ticks(visit)) - before < 5);

    await setHidden(visit, true);
    await visit.frames(10);
    await visit.open(probe);
    assert.equal(await visit.hears(/^visits/), "visits 1");
});

test("the clear and a quad are one colour; a lost context stops the game, and gives the same pixels back", async (t) => {
    const visit = await Visit.begin(t);
    await visit.open(probe);
    await visit.pace(1);
    const before = await visit.picture("probe");
    for (let y = 90; y < 210; ++y) {
        for (let x = 90; x < 310; ++x) {
            const at = 4 * (640 * y + x);
            assert.deepEqual([...before.data.subarray(at, at + 4)], [41, 41, 41, 255]);
        }
    }
    assert.ok(new Set(before.data).size > 10);

    for (let round = 0; round < 2; ++round) {
        const start = await ticks(visit);
        await visit.loseContext(async () => {
            await visit.pace(1000);
            await visit.frames(10);
            await visit.pace(1);
        });
        assert.ok((await ticks(visit)) - start < 5);
        assert.ok((await visit.picture()).data.equals(before.data));
    }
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
