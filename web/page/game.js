// One run of the game's wasm, from `main` to its end. app/web/web_run.cpp has the other half.

import { Kind } from "./events.js";
import { Gamepads } from "./gamepads.js";
import { Groups } from "./groups.js";
import { importsFor } from "./imports.js";
import { messageOf } from "./notice.js";

/**
 * What lasts from one run to the next.
 * @typedef {object} Devices
 * @property {import("./screen.js").Screen} screen
 * @property {import("./keyboard.js").Keyboard} [keyboard] A recording has none.
 * @property {import("./sound.js").Sound} sound
 */
/** @typedef {Awaited<ReturnType<typeof import("./download.js").downloadSite>>} Site */
/** @typedef {{ name: string, bytes: Uint8Array<ArrayBuffer> }} Recording */
/** @typedef {import("./files.js").Files} Files */

const Status = { running: 0, ended: 1, failed: 2, waiting: 3, inMatch: 4 };

export class Game {
    title = "";
    /** Its own, and then those that it once had. @type {string[]} */
    ids = [];
    /** A new object at each change. @type {import("./words.js").Language} */
    language = { tag: "", words: {} };
    /** Milliseconds for which it has been played. */
    clock = 0;
    running = false;
    /** Whether others play in it too, so that it must go on when the player turns away. */
    inMatch = false;
    /** Why it has stopped, if that was not meant. */
    failure = "";
    /** The recording that its failure has left. @type {Uint8Array<ArrayBuffer> | null | undefined} */
    crash;
    /** @type {unknown} */
    #earlierCrash;
    /** @type {import("./events.js").PageEvent[]} */
    events = [];
    /** @type {Map<string, Uint8Array<ArrayBuffer>>} */
    downloaded = new Map();
    groups = new Groups();
    /** The player's, once `main` has said whose game this is. @type {Files | undefined} */
    files;
    /** @type {GameModule | undefined} */
    #module;
    /** @type {ReturnType<typeof importsFor> | undefined} */
    #imports;
    #address = 0;
    #lastError = "";
    #suspended = true;
    /** Whether it can run no tick until a group has come. */
    #waiting = false;
    #gamepads = new Gamepads();

    /** @param {Devices} devices */
    constructor(devices) {
        this.devices = devices;
    }

    get heap() {
        return this.#module?.HEAPU8 ?? new Uint8Array();
    }

    /**
     * Runs `main` as far as `run`, has the player's files read, and loads the first scene.
     * @param {Site} site
     * @param {{ recording?: Recording, flags: string[], filesOf: (ids: string[]) => Promise<Files> }} choices
     */
    async start(site, { recording, flags, filesOf }) {
        this.downloaded.set("game.wasm", site.program); // by whose checksum a recording names its build
        if (site.pak) this.downloaded.set("assets.pak", site.pak);
        if (recording) {
            this.downloaded.set(`./${recording.name}`, recording.bytes); // so that no name can hide another file
            flags.push(`--replay=./${recording.name}`);
        }

        this.#imports = importsFor(this, site.networkFor);
        this.#module = await new Promise((resolve, reject) => {
            const settings = {
                page: this.#imports,
                print: console.log,
                printErr: (/** @type {string} */ line) => this.#log(line),
                instantiateWasm: (/** @type {WebAssembly.Imports} */ imports, /** @type {() => void} */ done) => {
                    WebAssembly.instantiate(site.wasm, imports).then(done).catch(reject);
                    return {};
                },
            };
            site.instantiate(settings).then(resolve, reject);
        });
        this.running = true;
        this.#call((module) => {
            module.callMain(flags);
            return this.#address !== 0 ? Status.running : Status.failed;
        });
        if (this.running) this.files = await filesOf(this.ids);
        this.#earlierCrash = this.files?.read("crash.replay");
        this.devices.screen.fit();
        // A recording that begins in mid-run cannot be loaded before its groups have come.
        do {
            if (this.groups.complete) this.#call((module, game) => module._game_start(game));
            this.groups.show(this.#waiting);
        } while (this.#waiting && (await new Promise(requestAnimationFrame)));
    }

    /**
     * @param {number} address
     * @param {string} title
     * @param {string[]} ids
     */
    adopt(address, title, ids) {
        this.#address = address;
        this.title = title;
        this.ids = ids;
    }

    /** @param {number} elapsed Milliseconds since the last. */
    frame(elapsed) {
        this.#gamepads.poll((event) => {
            this.events.push(event);
            if (event.kind === Kind.padControl && event.x === 1) this.devices.sound.wake();
        });
        this.clock += elapsed;
        this.devices.screen.fit();
        this.redraw();
    }

    /** A frame in which no time has passed. */
    redraw() {
        this.#suspended = false;
        this.#call((module, game) => module._game_frame(game));
        this.groups.endFrame();
        this.groups.show(this.#waiting);
    }

    stop() {
        this.#call((module, game) => module._game_stop(game));
    }

    /** Stores all that leaving now would. The game can go on afterwards. */
    suspend() {
        if (!this.#suspended) this.#call((module, game) => module._game_suspend(game));
        this.#suspended = true;
    }

    download() {
        this.#call((module, game) => module._game_download(game));
    }

    /** @param {{ noBlend: boolean, lagSpike: boolean }} switches */
    setSwitches({ noBlend, lagSpike }) {
        this.#call((module, game) => module._game_switch(game, noBlend, lagSpike));
    }

    /** @param {string} line */
    #log(line) {
        if (/^(error|assertion failed): /.test(line)) {
            this.#lastError = line.replace(/^error: /, "");
            console.error(line);
        } else if (line.startsWith("warning: ")) {
            console.warn(line);
        } else {
            console.log(line);
        }
    }

    /**
     * After a crash the module stores what it can, and nothing more may be asked of it.
     * @param {(module: GameModule, game: number) => unknown} work It may give a `Status`.
     */
    #call(work) {
        if (!this.running || !this.#module) return;
        try {
            const status = work(this.#module, this.#address);
            this.#waiting = status === Status.waiting;
            if (status !== undefined) this.inMatch = status === Status.inMatch;
            this.running = status !== Status.ended && status !== Status.failed;
            if (status === Status.failed) this.failure = this.#lastError || "The game has ended before it began.";
        } catch (error) {
            this.running = false;
            this.failure = this.#lastError || `The game has crashed (${messageOf(error)}).`;
            console.error(error);
            try {
                if (this.files) this.#module._game_rescue(this.#address);
            } catch (again) {
                console.error(again);
            }
        }
        if (this.running) return;
        this.#waiting = false;
        this.groups.close();
        this.#imports?.network?.hangUp();
        this.files?.journal(); // the next thing that a player does is reload
        const left = this.files?.read("crash.replay");
        if (left !== this.#earlierCrash) this.crash = left;
        this.files?.commit(); // that recording, apart and unpromised, since it must not cost the profile its place
        this.devices.sound.closeMixer();
        this.devices.keyboard?.endText();
    }
}
