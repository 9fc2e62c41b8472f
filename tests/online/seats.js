// Arena as a seat of a match: a bot on a desktop, or a page whose keys are pressed.

import assert from "node:assert/strict";
import { mkdirSync, writeFileSync } from "node:fs";
import { chromium } from "playwright-core";
import { chromiumOptions } from "../browser/browser.js";
import { until } from "../browser/until.js";
import { build } from "./server.js";

export const linux = [`${build}/release/bin/arena`];
export const windows = ["wine", `${build}/windows/games/arena/arena.exe`];
export const botFlags = ["--headless", "--bot"];
/** What a guest logs once its player is in the confirmed world. */
export const entered = /this seat plays as player \d/;

/**
 * What a seat has printed at the end of its match.
 * @param {string} log
 */
export function resultOf(log) {
    const end = log.match(/^tick=\d+ hash=[0-9a-f]{16}/m)?.[0];
    const line = log.match(/^match: (.*\S)/m)?.[1];
    assert.ok(end && line, `this seat has not finished:\n${log}`);
    /** @type {Record<string, number>} */
    const stats = Object.fromEntries(line.split(" ").map((pair) => [pair.split("=")[0], Number(pair.split("=")[1])]));
    return { end, line, stats };
}

/**
 * Waits for each to end, which must be at this tick, with one hash and no desync.
 * @param {number} ticks
 * @param {{ ended: Promise<unknown>, log: string }[]} seats
 */
export async function agree(ticks, seats) {
    const statuses = await Promise.all(seats.map((seat) => seat.ended));
    const logs = seats.map((seat) => seat.log).join("\n");
    assert.deepEqual(new Set(statuses), new Set([0]), logs);
    const results = seats.map((seat) => resultOf(seat.log));
    assert.match(results[0].end, new RegExp(`^tick=${ticks} `), logs);
    for (const { end, stats } of results) assert.deepEqual([end, stats.desyncs], [results[0].end, 0], logs);
    return results;
}

// With no GPU, a page that draws gets a few frames a second, and that would be measured in the place of the network.
function skipDrawing() {
    const { prototype } = WebGL2RenderingContext;
    const draw = prototype.drawArraysInstanced;
    prototype.drawArraysInstanced = function (...values) {
        if (document.body.dataset.draws) draw.apply(this, values);
    };
}

export class Tab {
    log = "";
    /** The address of each WebSocket that it has opened. @type {string[]} */
    sockets = [];

    /** @param {import("playwright-core").Page} page */
    constructor(page) {
        this.page = page;
        page.on("websocket", (socket) => this.sockets.push(socket.url()));
        /** As a program's exit status. @type {Promise<number>} */
        this.ended = new Promise((resolve) => {
            page.on("pageerror", (error) => {
                this.log += `${error.stack}\n`;
                resolve(1);
            });
            page.on("console", (message) => {
                this.log += `${message.text()}\n`;
                if (/^(tick=|error: )/.test(message.text()))
                    setTimeout(resolve, 200, /^error: /m.test(this.log) ? 1 : 0);
            });
        });
    }

    /**
     * A Chromium of its own, on a machine from which only the test's network can be reached.
     * @param {import("./network.js").Machine} machine
     * @param {string} folder
     * @param {{ width: number, height: number }} [viewport] Small, since the CPU draws it.
     */
    static async start(machine, folder, viewport = { width: 184, height: 90 }) {
        const executablePath = `${folder}/${machine.name}.sh`;
        const script = `#!/bin/sh\nexec ${machine.prefix.join(" ")} "$RONDO_CHROMIUM" "$@"\n`;
        writeFileSync(executablePath, script, { mode: 0o755 });
        const browser = await chromium.launch({ ...chromiumOptions, executablePath });
        machine.test.after(() => browser.close());
        const page = await browser.newPage({ viewport, ignoreHTTPSErrors: true });
        await page.addInitScript(skipDrawing);
        return new Tab(page);
    }

    /** @param {string} url */
    async open(url) {
        await this.page.goto("about:blank");
        await this.page.goto(url);
        await this.page.locator("#progress").waitFor({ state: "hidden" });
    }

    /** @param {RegExp} words */
    hears(words) {
        return until(
            () => this.log.match(words),
            () => `the page never logged ${words}; it logged:\n${this.log}`,
        );
    }

    /** @param {string[]} keys Each is followed by a few frames. */
    async press(...keys) {
        for (const key of keys) {
            await this.page.keyboard.press(key);
            await this.page.evaluate(async () => {
                for (let frames = 0; frames < 6; ++frames) await new Promise(requestAnimationFrame);
            });
        }
    }

    /**
     * Presses a key that opens a match, and waits until it has.
     * @param {string} key
     */
    async hostBy(key) {
        const opened = this.page.waitForEvent("websocket");
        await this.page.keyboard.press(key);
        const socket = await opened;
        // A challenge, the roster, and the answer to a status.
        for (let answers = 0; answers < 3; ++answers) await socket.waitForEvent("framereceived");
        await this.press("Shift", "Shift");
    }

    async clipboard() {
        await this.page.context().grantPermissions(["clipboard-read"]);
        return this.page.evaluate(() => navigator.clipboard.readText());
    }

    /** Shoots, and turns four times a second, until the page is closed. */
    fight() {
        return this.page.evaluate(() => {
            const send = (/** @type {string} */ type, /** @type {string} */ code) =>
                document.querySelector("canvas")?.dispatchEvent(new KeyboardEvent(type, { code, bubbles: true }));
            const keys = ["KeyW", "KeyD", "KeyS", "KeyA"];
            let turn = 0;
            setInterval(() => {
                send("keyup", keys[turn % 4]);
                send("keydown", keys[++turn % 4]);
                send(turn % 8 === 0 ? "keyup" : "keydown", "Space");
            }, 250);
        });
    }

    /**
     * Headless Chromium never hides a tab. This does to the page what that would: it says so, and gives it no frames.
     * @param {number} milliseconds
     */
    hideFor(milliseconds) {
        return this.page.evaluate(async (time) => {
            const setHidden = (/** @type {boolean} */ value) => {
                Object.defineProperty(document, "hidden", { value, configurable: true });
                document.dispatchEvent(new Event("visibilitychange"));
            };
            /** @type {FrameRequestCallback[]} */
            const waiting = [];
            const request = requestAnimationFrame;
            window.requestAnimationFrame = (callback) => waiting.push(callback);
            setHidden(true);
            await new Promise((resolve) => setTimeout(resolve, time));
            window.requestAnimationFrame = request;
            setHidden(false);
            for (const callback of waiting) request(callback);
        }, milliseconds);
    }

    /** @param {string} name */
    async picture(name) {
        await this.page.evaluate(async () => {
            document.body.dataset.draws = "yes";
            await new Promise(requestAnimationFrame);
            await new Promise(requestAnimationFrame);
        });
        mkdirSync(`${build}/online`, { recursive: true });
        await this.page.screenshot({ path: `${build}/online/${name}.png` });
        await this.page.evaluate(() => delete document.body.dataset.draws);
    }
}
