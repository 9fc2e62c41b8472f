import assert from "node:assert/strict";
import { mkdirSync, writeFileSync } from "node:fs";
import { test } from "node:test";
import { serve } from "../../web/serve.js";
import { inChromium } from "./browser.js";
import { bar, build, Visit } from "./visit.js";

const probe = "browser_probe/";

test("a key acts by its place, and is shown by its letter @short", inChromium("other layouts"), async (t) => {
    const visit = await Visit.begin(t);
    await visit.open(probe);
    const devtools = await visit.page.context().newCDPSession(visit.page);
    // As an AZERTY keyboard sends them.
    await devtools.send("Input.dispatchKeyEvent", { type: "rawKeyDown", code: "KeyW", key: "z" });
    await visit.hears("move 0.0 -1.0");
    await visit.page.keyboard.press("KeyL");
    await visit.hears("up is Z");
    await visit.page.evaluate(() => dispatchEvent(new Event("blur")));
    await visit.hears("move 0.0 0.0");
});

test(
    "in another origin's frame it plays, and its keys do not scroll that page",
    inChromium("a wheel in a frame"),
    async (t) => {
        const outer = await serve(`${build}/browser/outer`, 0);
        t.after(outer.close);
        const visit = await Visit.begin(t, { viewport: { width: 700, height: 400 } });
        const { page } = visit;
        const body = `<body style="height: 5000px"><iframe width="640" height="360" src="${visit.site}${probe}"></iframe>`;
        mkdirSync(`${build}/browser/outer`, { recursive: true });
        writeFileSync(`${build}/browser/outer/index.html`, `<!doctype html><link rel="icon" href="data:,">${body}`);
        await page.goto(outer.url);
        await visit.hears("visits 0");
        await page.mouse.click(300, 200);
        await visit.hears(/^pointer /);
        await page.keyboard.press("Space");
        await page.keyboard.down("ArrowDown");
        await visit.hears("move 0.0 1.0");
        await page.mouse.wheel(0, 53);
        await visit.hears("wheel -1"); // Chromium takes that for one notch;
        await page.keyboard.press("F5");
        await visit.hears("saved []");
        await visit.frames(10);
        assert.equal(await page.evaluate(() => scrollY), 0);
    },
);

test(
    "the canvas has the device's pixels, and the pointer and the view follow its size",
    inChromium("dense screens"),
    async (t) => {
        const visit = await Visit.begin(t, { viewport: { width: 400 + bar, height: 300 }, deviceScaleFactor: 2 });
        const pixels = () =>
            visit.page.locator("canvas").evaluate((/** @type {HTMLCanvasElement} */ c) => [c.width, c.height]);
        await visit.open(probe);
        await visit.hears("view 640x480");
        assert.deepEqual(await pixels(), [800, 600]);
        await visit.page.mouse.click(200, 150);
        await visit.hears("pointer 320 180");
        await visit.page.setViewportSize({ width: 400 + bar, height: 180 });
        await visit.hears("view 800x360");
        assert.deepEqual(await pixels(), [800, 360]);

        await visit.page.keyboard.press("KeyF");
        await visit.page.waitForFunction(() => document.fullscreenElement);
    },
);

test("two fingers steer and fire @short", inChromium("touch"), async (t) => {
    const visit = await Visit.begin(t, { isMobile: true, hasTouch: true });
    await visit.open(probe);
    const devtools = await visit.page.context().newCDPSession(visit.page);
    const right = { id: 1, x: 500, y: 250 };
    await devtools.send("Input.dispatchTouchEvent", {
        type: "touchStart",
        touchPoints: [{ id: 0, x: 100, y: 250 }, right],
    });
    await visit.hears("fire");
    await devtools.send("Input.dispatchTouchEvent", {
        type: "touchMove",
        touchPoints: [{ id: 0, x: 200, y: 250 }, right],
    });
    await visit.hears("move 1.0 0.0");
    await devtools.send("Input.dispatchTouchEvent", { type: "touchCancel", touchPoints: [] });
    await visit.hears("move 0.0 0.0");
});

test("a gamepad steers and fires, and lets go when it is unplugged", async (t) => {
    const visit = await Visit.begin(t);
    await visit.open(probe);
    await visit.page.evaluate(() => {
        const buttons = Array.from({ length: 17 }, (_, index) => ({ value: index === 7 ? 1 : 0 }));
        const pad = { index: 1, mapping: "standard", axes: [0, -1, 0, 0], buttons };
        Object.assign(navigator, { getGamepads: () => [null, pad] });
    });
    await visit.hears("move 0.0 -1.0");
    await visit.hears("fire");
    await visit.page.evaluate(() => void Object.assign(navigator, { getGamepads: () => [] }));
    await visit.hears("move 0.0 0.0");
});

test("pedals with no standard mapping give no input, and leave the first player's place to a gamepad", async (t) => {
    const visit = await Visit.begin(t);
    await visit.open(probe);
    await visit.page.evaluate(() => {
        const buttons = Array.from({ length: 17 }, () => ({ value: 1 }));
        const pedals = { index: 0, mapping: "", axes: [-1, 1, -1, 0, 0, -1], buttons };
        const pad = { index: 1, mapping: "standard", axes: [1, 0, 0, 0], buttons: [] };
        Object.assign(navigator, { getGamepads: () => [pedals, pad] });
    });
    await visit.hears(/^move /);
    await visit.ticks();
    assert.deepEqual(
        visit.lines.filter((line) => /^(move|fire|typing)/.test(line)),
        ["move 1.0 0.0"],
    );
});

test("a gamepad with no standard mapping steers and fires, and its resting triggers do nothing @short", async (t) => {
    const visit = await Visit.begin(t);
    await visit.open(probe);
    const hold = (/** @type {number[]} */ axes, pressed = -1) => {
        const buttons = Array.from({ length: 11 }, (_, index) => ({ value: Number(index === pressed) }));
        return visit.page.evaluate((pad) => void Object.assign(navigator, { getGamepads: () => [pad] }), {
            index: 0,
            mapping: "",
            axes,
            buttons,
        });
    };
    await hold([0, 0, -1, 0, 0, -1]);
    await visit.frames(2);
    await visit.page.waitForTimeout(400);
    await visit.frames(2);
    await hold([1, 0, -1, 0, 0, -1], 7);
    await visit.hears("move 1.0 0.0");
    await visit.hears("fire");
    await hold([0, 0, -1, 0, 0, -1]);
    await visit.hears("move 0.0 0.0");
    assert.deepEqual(
        visit.lines.filter((line) => line.startsWith("aim")),
        [],
    );
});

test(
    "a pen is one press of the mouse, whatever the mouse and the hand do meanwhile",
    inChromium("a pen"),
    async (t) => {
        const visit = await Visit.begin(t, { hasTouch: true });
        await visit.open(probe);
        const devtools = await visit.page.context().newCDPSession(visit.page);
        /** @type {(type: "mousePressed" | "mouseMoved" | "mouseReleased", x: number) => Promise<void>} */
        const pen = async (type, x) => {
            const buttons = type === "mouseReleased" ? 0 : 1;
            await devtools.send("Input.dispatchMouseEvent", {
                type,
                x,
                y: 250,
                button: "left",
                buttons,
                pointerType: "pen",
            });
            await visit.ticks();
        };
        await pen("mousePressed", 100);
        await visit.page.mouse.move(300, 100);
        await visit.page.touchscreen.tap(500, 300);
        await visit.ticks();
        await pen("mouseMoved", 200);
        await pen("mouseReleased", 200);
        const heard = visit.lines.filter((line) => /^(move|fire|pointer)/.test(line));
        assert.deepEqual(
            heard.map((line) => line.split(" ")[0]),
            ["pointer", "fire"],
        );
    },
);

test("typing gives UTF-8 and Backspace, and drives no action", async (t) => {
    const visit = await Visit.begin(t);
    await visit.open(probe);
    await visit.page.keyboard.press("Escape");
    await visit.hears("typing true");
    await visit.page.keyboard.type("w é");
    await visit.page.keyboard.press("Backspace");
    await visit.hears("typed 08");
    const typed = ["77", "20", "c3", "a9", "08"].map((byte) => `typed ${byte}`);
    assert.deepEqual(
        visit.lines.filter((line) => /^(typed|move|fire)/.test(line)),
        typed,
    );
});

test("a field's keys select, cut and paste through the system's clipboard", async (t) => {
    const visit = await Visit.begin(t);
    const { keyboard } = visit.page;
    await visit.open(probe);
    await keyboard.press("F4");
    await visit.page.locator("#typing:focus").waitFor();
    await keyboard.type("ab cé");
    await keyboard.press("Control+Shift+ArrowLeft");
    await keyboard.press("Control+x");
    await visit.hears("field [ab ]");
    await keyboard.press("Home");
    await keyboard.press("Delete");
    await visit.hears("field [b ]");
    await keyboard.press("Control+v");
    await visit.hears("field [céb ]");
});

test("a secret is typed into a password's field, which keyboards do not learn from", async (t) => {
    const visit = await Visit.begin(t);
    await visit.open(probe);
    await visit.page.keyboard.press("F2");
    await visit.page.locator("#typing[type=password]:focus").waitFor();
    await visit.page.keyboard.press("F2");
    await visit.page.locator("#typing[type=text]").waitFor({ state: "attached" });
});
