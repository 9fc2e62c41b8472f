// What a game is told of a device for which the browser has no standard mapping. It needs no browser.

import assert from "node:assert/strict";
import { test } from "node:test";
import { UnmappedPad } from "../../web/page/unmapped_pad.js";

/** Gives a function that holds a new device's controls for some milliseconds, and returns what is then read. */
function device() {
    const unmapped = new UnmappedPad();
    let now = 0;
    return (/** @type {number} */ milliseconds, /** @type {number[]} */ axes, /** @type {number[]} */ values = []) => {
        const buttons = values.map((value) => ({ value }));
        const pad = /** @type {Gamepad} */ (/** @type {unknown} */ ({ index: 0, axes, buttons }));
        for (const end = now + milliseconds; now < end; now += 10) unmapped.read(pad, now);
        const read = unmapped.read(pad, now);
        return read && { axes: read.axes, buttons: read.buttons.map(({ value }) => value) };
    };
}

test("a trigger among the axes never moves a stick, even if it reads 0 until it is pulled @short", () => {
    for (const untouched of [-1, 0]) {
        const hold = device();
        assert.equal(hold(5000, [0, 0, untouched, 0, 0, untouched]), undefined);
        for (const pull of [-0.5, 0, 1, 0, -1]) hold(100, [0, 0, pull, pull, 0, -1]);
        hold(5000, [0, 0, -1, 0, 0, -1]);
        assert.deepEqual(hold(5000, [0, -1, -1, 1, 0, -1])?.axes, [0, -1, 0, 0]);
    }
});

test("the third and fourth axes are the right stick once both have sprung back @short", () => {
    const hold = device();
    assert.equal(hold(500, [0, 0, 0.7, 0.7]), undefined);
    hold(500, [0, 0, 0.05, -0.05]);
    assert.deepEqual(hold(10, [0, 0, -1, 0.25])?.axes, [0, 0, -1, 0.25]);
});

test("a stick that is held as the device appears counts once it has been let go @short", () => {
    const hold = device();
    assert.equal(hold(5000, [1, 0]), undefined);
    hold(500, [0, 0]);
    assert.deepEqual(hold(10, [1, 0])?.axes, [1, 0, 0, 0]);
});

test("a pedal that is trodden and let go gives nothing @short", () => {
    const hold = device();
    for (const tread of [1, 0, -1, 0, 1]) assert.equal(hold(tread === 0 ? 100 : 1000, [0, tread]), undefined);
});

test("a switch that is always on is no button @short", () => {
    const hold = device();
    assert.equal(hold(5000, [], [0, 1]), undefined);
    assert.deepEqual(hold(10, [], [1, 1])?.buttons, [1, 0]);
});
