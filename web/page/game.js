// One run of the game's wasm, from `main` to its end. app/web/web_run.cpp has the other half.

import { Kind } from "./events.js";
import { Files } from "./files.js";
import { Gamepads } from "./gamepads.js";
import { importsFor } from "./imports.js";
import { messageOf } from "./notice.js";

/**
 * What lasts from one run to the next.
 * @typedef {object} Devices
 * @property {import("./screen.js").Screen} screen
 * @property {import("./keyboard.js").Keyboard} keyboard
 * @property {import("./sound.js").Sound} sound
 * @property {import("./events.js").PageEvent[]} events
 */
/** @typedef {Awaited<ReturnType<typeof import("./download.js").downloadSite>>} Site */
/** @typedef {{ name: string, bytes: Uint8Array<ArrayBuffer> }} Recording */

const Status = { running: 0, ended: 1, failed: 2 };

export class Game {
    title = "";
    id = "";
    /** Milliseconds for which it has been seen. */
    clock = 0;
    running = false;
    /** Why it has stopped, if that was not meant. */
    failure = "";
    files = new Files(new Map());
    /** @type {GameModule | undefined} */
    #module;
    #address = 0;
    #lastError = "";
    #gamepads = new Gamepads();

    /** @param {Devices} devices */
    constructor(devices) {
        this.devices = devices;
    }

    get heap() {
        return this.#module?.HEAPU8 ?? new Uint8Array();
    }

    /**
     * Runs `main` as far as `run`, reads the player's files, and loads the first scene.
     * @param {Site} site
     * @param {{ recording?: Recording, seed: string | null }} choices
     */
    async start(site, { recording, seed }) {
        const downloaded = new Map(site.pak ? [["assets.pak", site.pak]] : []);
        const flags = seed === null ? [] : [`--seed=${seed}`];
        if (recording) {
            downloaded.set(`./${recording.name}`, recording.bytes); // so that no name can hide another file
            flags.push(`--replay=./${recording.name}`);
        }
        this.files = new Files(downloaded);

        this.#module = await new Promise((resolve, reject) => {
            const settings = {
                page: importsFor(this),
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
        if (this.running) await this.files.open(this.id);
        this.devices.screen.fit();
        this.#call((module, game) => module._game_start(game));
        this.devices.events.length = 0;
    }

    /**
     * @param {number} address
     * @param {string} title
     * @param {string} id
     */
    adopt(address, title, id) {
        this.#address = address;
        this.title = title;
        this.id = id;
    }

    /** @param {number} elapsed Milliseconds since the last. */
    frame(elapsed) {
        this.clock += elapsed;
        this.devices.screen.fit();
        this.#gamepads.poll((event) => {
            this.devices.events.push(event);
            if (event.kind === Kind.padControl && event.x === 1) this.devices.sound.wake();
        });
        this.#call((module, game) => module._game_frame(game));
    }

    stop() {
        this.#call((module, game) => module._game_stop(game));
    }

    store() {
        this.#call((module, game) => module._game_store(game));
    }

    download() {
        this.#call((module, game) => module._game_download(game));
    }

    /** @param {{ noBlend: boolean, lagSpike: boolean }} switches */
    setSwitches({ noBlend, lagSpike }) {
        this.#call((module, game) => module._game_switch(game, noBlend, lagSpike));
    }

    /** @param {Uint8Array<ArrayBuffer>} recording */
    offerFile(recording) {
        const link = document.createElement("a");
        link.href = URL.createObjectURL(new Blob([recording], { type: "application/octet-stream" }));
        link.download = `${this.title}.replay`;
        link.click();
        setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
    }

    /** @param {string} line */
    #log(line) {
        if (/^(error|assertion failed): /.test(line)) {
            this.#lastError = line.replace(/^error: /, "");
            // The engine's remedies for the player's files are a desktop's.
            if (line.startsWith("error: data/")) this.#lastError += " (in a browser: clear this site's data)";
            console.error(line);
        } else if (line.startsWith("warning: ")) {
            console.warn(line);
        } else {
            console.log(line);
        }
    }

    /**
     * After a crash nothing more may be asked of the module.
     * @param {(module: GameModule, game: number) => unknown} work It may give a `Status`.
     */
    #call(work) {
        if (!this.running || !this.#module) return;
        try {
            const status = work(this.#module, this.#address) ?? Status.running;
            this.running = status === Status.running;
            if (status === Status.failed) this.failure = this.#lastError || "The game has ended before it began.";
        } catch (error) {
            this.running = false;
            this.failure = this.#lastError || `The game has crashed (${messageOf(error)}).`;
            console.error(error);
        }
        if (this.running) return;
        this.devices.sound.closeMixer();
        this.devices.keyboard.endText();
    }
}
