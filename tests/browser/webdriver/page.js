// As much of Playwright's `Page` as the tests use, over WebDriver, so that one test serves every browser.

import { EventEmitter, once } from "node:events";
import { mkdirSync, writeFileSync } from "node:fs";
import { dirname, matchesGlob } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { Key } from "selenium-webdriver";
import { patience, until } from "../until.js";
import { Locator } from "./locator.js";

/** @typedef {import("./proxy.js").Answer} Answer */
/** @typedef {(route: { fulfill: (answer: Answer) => void }) => void} Handler */

/** WebDriver's name for each key that types nothing, by its `KeyboardEvent.code`. @type {Record<string, string>} */
const keys = {
    Enter: Key.RETURN,
    Escape: Key.ESCAPE,
    Backspace: Key.BACK_SPACE,
    Space: " ",
    ArrowUp: Key.ARROW_UP,
    ArrowDown: Key.ARROW_DOWN,
    ArrowLeft: Key.ARROW_LEFT,
    ArrowRight: Key.ARROW_RIGHT,
    F2: Key.F2,
    F5: Key.F5,
    F9: Key.F9,
};
const keyFor = (/** @type {string} */ code) => keys[code] ?? code.replace(/^Key/, "").toLowerCase();

/**
 * @param {(argument: never) => unknown} script
 * @param {unknown} argument
 */
const callOf = (script, argument) => `(${script})(${JSON.stringify(argument)})`;

export class Page extends EventEmitter {
    /** @type {[RegExp | string, Handler][]} */
    #routes = [];
    /** @type {string[]} */
    #scripts = [];
    #closed = false;
    #browser;
    #context;

    keyboard = {
        down: (/** @type {string} */ code) => this.#act((act) => act.keyDown(keyFor(code))),
        up: (/** @type {string} */ code) => this.#act((act) => act.keyUp(keyFor(code))),
        press: (/** @type {string} */ code) => this.#act((act) => act.keyDown(keyFor(code)).keyUp(keyFor(code))),
        type: (/** @type {string} */ text) => this.#act((act) => act.sendKeys(text)),
    };

    mouse = {
        /** @type {(x: number, y: number) => Promise<void>} */
        move: (x, y) => this.#act((act) => act.move({ x: Math.round(x), y: Math.round(y), duration: 0 })),
        /** @type {(x: number, y: number) => Promise<void>} */
        click: (x, y) => this.#act((act) => act.move({ x, y, duration: 0 }).press().release()),
    };

    /**
     * @param {import("./browser.js").Browser} browser
     * @param {{ scripts: string[] }} context
     * @param {string} handle WebDriver's, of the tab.
     */
    constructor(browser, context, handle) {
        super();
        this.#browser = browser;
        this.#context = context;
        this.handle = handle;
    }

    context() {
        return this.#context;
    }

    /**
     * @template T
     * @param {(driver: import("selenium-webdriver").WebDriver) => Promise<T>} work
     */
    command(work) {
        return this.#browser.command(this, work);
    }

    /** @param {string} url */
    goto(url) {
        return this.command((driver) => driver.get(url));
    }

    title() {
        return this.evaluate(() => document.title);
    }

    /**
     * Whatever the page has logged by then has been told when it answers.
     * @template T
     * @param {(argument: never) => T} script
     * @param {unknown} [argument]
     * @returns {Promise<Awaited<T>>}
     */
    async evaluate(script, argument) {
        // The page's own `eval`, since Firefox gives WebDriver's scripts a global object of their own.
        const call = `(async () => { const value = await ${callOf(script, argument)}; await globalThis.reported;
            return JSON.stringify({ value }); })()`;
        const answer = await this.command((driver) => driver.executeScript("return window.eval(arguments[0])", call));
        return JSON.parse(String(answer)).value;
    }

    /**
     * @param {(argument: never) => unknown} script
     * @param {unknown} [argument]
     */
    async waitForFunction(script, argument) {
        await until(
            () => this.evaluate(script, argument),
            () => `it never came true that ${script}`,
        );
    }

    /** @param {number} milliseconds */
    waitForTimeout(milliseconds) {
        return sleep(milliseconds);
    }

    /** @param {string} name */
    async waitForEvent(name) {
        return (await once(this, name, { signal: AbortSignal.timeout(patience) }))[0];
    }

    /**
     * @param {(argument: never) => unknown} script
     * @param {unknown} [argument]
     */
    async addInitScript(script, argument) {
        this.#scripts.push(callOf(script, argument));
    }

    /**
     * @param {RegExp | string} pattern
     * @param {Handler} handler
     */
    async route(pattern, handler) {
        this.#routes.unshift([pattern, handler]);
    }

    async unrouteAll() {
        this.#routes = [];
    }

    /**
     * @param {string} selector
     * @param {{ hasText?: string | RegExp }} options
     */
    locator(selector, { hasText } = {}) {
        return new Locator(this, selector, hasText);
    }

    /** @param {string} text */
    getByText(text) {
        return new Locator(this, "body :not(script, :has(*))", text);
    }

    /**
     * @param {"button"} role
     * @param {{ name: string | RegExp, exact?: boolean }} options
     */
    getByRole(role, { name, exact }) {
        return new Locator(this, role, exact ? new RegExp(`^${name}$`) : name);
    }

    /**
     * Or the nearest that the window allows.
     * @param {{ width: number, height: number }} size
     */
    async setViewportSize({ width, height }) {
        // Again and again, since Firefox's first answer leaves out its frame, and a page hears of its new size late.
        for (let round = 0; round < 6; ++round) {
            const inner = await this.evaluate(() => [innerWidth, innerHeight]);
            const [wider, taller] = [width - inner[0], height - inner[1]];
            if (round > 0 && wider === 0 && taller === 0) return;
            await this.command(async (driver) => {
                const window = driver.manage().window();
                const outer = await window.getRect();
                await window.setRect({ x: 0, y: 0, width: outer.width + wider, height: outer.height + taller });
            });
            await sleep(150);
        }
    }

    /** @param {{ path?: string }} options */
    async screenshot({ path }) {
        const png = Buffer.from(await this.command((driver) => driver.takeScreenshot()), "base64");
        if (path) {
            mkdirSync(dirname(path), { recursive: true });
            writeFileSync(path, png);
        }
        return png;
    }

    async close() {
        if (this.#closed) return;
        this.#closed = true;
        await this.command(async (driver) => {
            await driver.actions().clear();
            await driver.close();
        });
    }

    /** For the proxy: what runs before a page's own scripts. */
    initScripts() {
        return [...this.#context.scripts, ...this.#scripts];
    }

    /**
     * For the proxy: a test's answer to a request, if it has one.
     * @param {string} url
     * @returns {Promise<Answer> | undefined}
     */
    intercept(url) {
        const fits = (/** @type {RegExp | string} */ pattern) =>
            pattern instanceof RegExp ? pattern.test(url) : matchesGlob(url, pattern);
        const handler = this.#routes.find(([pattern]) => fits(pattern))?.[1];
        return handler && new Promise((fulfill) => handler({ fulfill }));
    }

    /**
     * From the proxy: what has happened in the page.
     * @param {import("./proxy.js").Report} report
     */
    take([event, text, type]) {
        if (event === "console") this.emit(event, { text: () => text, type: () => type });
        if (event === "pageerror") this.emit(event, new Error(text));
        if (event === "download") this.emit(event, { path: () => this.file("download", Buffer.from(text, "base64")) });
        if (event === "filechooser") {
            const input = this.locator(text);
            this.emit(event, { setFiles: input.setInputFiles.bind(input) });
        }
    }

    /**
     * The path of a new file, which lasts as long as the browser.
     * @param {string} name
     * @param {Buffer} bytes
     */
    file(name, bytes) {
        const path = `${this.#browser.desk.folder}/${name}`;
        writeFileSync(path, bytes);
        return path;
    }

    /** @param {(actions: import("selenium-webdriver").Actions) => import("selenium-webdriver").Actions} compose */
    #act(compose) {
        return this.command((driver) => {
            // WebKitGTK 2.50's driver can miss that a busy page has taken its key, and waits until the page takes another.
            const nudges = setInterval(() => this.#browser.desk.xdotool("key", "XF86Launch1"), 3000);
            return compose(driver.actions())
                .perform()
                .finally(() => clearInterval(nudges));
        });
    }
}
