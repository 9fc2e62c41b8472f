// Drives the game, or a recording in front of it, while the player can attend to it, and does what the menu asks.

import { largestRecording } from "./download.js";
import { Kind } from "./events.js";
import { Files } from "./files.js";
import { Game } from "./game.js";
import { Keyboard } from "./keyboard.js";
import { Menu } from "./menu.js";
import { element, hideNotice, mayFocus, messageOf, noticeIsShown, showNotice } from "./notice.js";
import { watchPointer } from "./pointer.js";
import { crashOffers, exportData, readData, setsAside, storageNote, storageWarning, useData } from "./saved_data.js";
import { Screen } from "./screen.js";
import { Sound } from "./sound.js";
import { say, setLanguage } from "./words.js";

/** @typedef {import("./game.js").Devices} Devices */
/** @typedef {import("./game.js").Recording} Recording */

export class Player {
    /** @type {Game | undefined} */
    #live;
    /** It has a canvas and a mixer of its own, so that the live game can wait behind it. @type {Game | undefined} */
    #replay;
    /** @type {Devices | undefined} */
    #replayDevices;
    /** The one that is getting frames. @type {Game | undefined} */
    #playing;
    /** When its last frame began. @type {number | undefined} */
    #lastFrame;
    /** @type {Files | undefined} */
    #files;
    /** @type {import("./words.js").Language | undefined} */
    #language;
    #tasks = Promise.resolve();
    #site;
    #flags;
    #firstFlags;
    #devices;
    #menu;

    /**
     * @param {Screen} screen
     * @param {import("./game.js").Site} site
     * @param {string[]} flags For every run.
     * @param {string[]} firstFlags For the first live one alone: a match to join.
     */
    constructor(screen, site, flags, firstFlags) {
        /** @type {import("./events.js").Report} */
        const report = (event) => {
            this.#attend();
            if (this.#playing === this.#live || event.kind === Kind.layout) this.#live?.events.push(event);
        };
        const keyboard = new Keyboard(screen.canvas, element("typing", HTMLInputElement), report);
        watchPointer(screen.canvas, report);
        this.#site = site;
        this.#flags = flags;
        this.#firstFlags = firstFlags;
        this.#devices = { ...this.#devicesFor(screen), keyboard };
        this.#menu = new Menu({
            items: {
                fullscreen: () => screen.setFullscreen(!screen.fullscreen),
                download: () => this.#shown?.download(),
                export: () => this.#export(),
                lag: () => this.#applySwitches(),
                unblended: () => this.#applySwitches(),
                leave: () => this.play(),
            },
            watch: (file) => this.watch(() => readRecording(file)),
            importData: (file) => this.#inTurn(async () => this.#ask(await readData(file, this.#shown?.ids ?? []))),
            opened: () => {
                this.#attend(); // it may be closed again before the next frame
                this.#fillMenu();
            },
            closed: () => noticeIsShown() || keyboard.focus(),
        });

        document.addEventListener("visibilitychange", () => (document.hidden ? this.#suspend() : this.#attend()));
        addEventListener("pagehide", () => this.#suspend());
        // The browser then asks the player, and goes on storing meanwhile.
        addEventListener("beforeunload", (event) => this.#suspend() === false && event.preventDefault());
        requestAnimationFrame((time) => this.#frame(time));
    }

    /** Goes back to the live game, or starts one. */
    play() {
        this.#inTurn(async () => {
            this.#endReplay();
            if (!this.#live?.running) this.#live = await this.#start(this.#devices);
            this.#uncover();
        });
    }

    /** @param {() => Promise<Recording>} fetch */
    watch(fetch) {
        this.#inTurn(async () => {
            showNotice(say("loading"));
            const recording = await fetch();
            this.#endReplay();
            const { canvas } = this.#devices.screen;
            this.#replayDevices ??= this.#devicesFor(new Screen(document.createElement("canvas")));
            canvas.after(this.#replayDevices.screen.canvas);
            this.#replay = await this.#start(this.#replayDevices, recording);
            this.#uncover();
        });
    }

    get #shown() {
        return this.#replay ?? this.#live;
    }

    /** @param {Screen} screen */
    #devicesFor(screen) {
        for (const type of ["webglcontextlost", "webglcontextrestored"]) {
            screen.canvas.addEventListener(type, () => screen === this.#shown?.devices.screen && this.#uncover());
        }
        return { screen, sound: new Sound(this.#site.mixer, this.#site.urlOf) };
    }

    /**
     * Runs a task after those that were asked for earlier, and shows why it failed.
     * @param {() => Promise<void>} task
     */
    #inTurn(task) {
        this.#tasks = this.#tasks.then(task).catch((error) => showNotice(messageOf(error), this.#wayBack()));
    }

    /** @returns {import("./notice.js").Offer} */
    #wayBack() {
        if (this.#replay?.running) return { label: say("go_on"), act: () => this.#uncover(), cancels: true };
        if (this.#live?.running) return { label: say("go_on"), act: () => this.play(), cancels: true };
        return { label: say(this.#live && !this.#replay ? "play_again" : "play"), act: () => this.play() };
    }

    /**
     * @param {Devices} devices
     * @param {Recording} [recording]
     */
    async #start(devices, recording) {
        const game = new Game(devices);
        const flags = [...this.#flags, ...(recording ? [] : this.#firstFlags.splice(0))];
        await game.start(this.#site, { recording, flags, filesOf: (ids) => this.#openFiles(ids) });
        document.title = game.title;
        devices.screen.canvas.setAttribute("aria-label", game.title);
        return game;
    }

    /** @param {string[]} ids */
    async #openFiles([id, ...formerIds]) {
        if (this.#files) return this.#files;
        this.#files = new Files(id, () => this.#menu.warn("overdue"));
        await this.#files.open(formerIds);
        const warning = storageWarning(this.#files);
        if (warning) this.#menu.warn(warning);
        return this.#files;
    }

    #endReplay() {
        this.#replay?.stop();
        this.#replay = undefined;
        this.#replayDevices?.screen.canvas.remove();
    }

    /** Shows the game, or what stands in its way. */
    #uncover() {
        const game = this.#shown;
        if (!game) return this.play();
        this.#followLanguage(game);
        this.#applySwitches();
        this.#menu.show({ watching: game === this.#replay && game.running });
        if (!game.running) {
            const words = game.failure || say(game === this.#replay ? "recording_ended" : "game_ended");
            showNotice(words, this.#wayBack(), ...crashOffers(game.crash, game));
        } else if (game.devices.screen.gl.isContextLost()) {
            showNotice(say("no_graphics"), { label: say("reload"), act: () => location.reload() });
        } else {
            hideNotice();
            if (mayFocus()) this.#devices.keyboard.focus();
        }
        this.#attend();
    }

    /** @param {Game} game */
    #followLanguage({ language }) {
        if (this.#language !== language) setLanguage(language);
        this.#language = language;
    }

    #applySwitches() {
        const [noBlend, lagSpike] = ["unblended", "lag"].map((id) => element(id, HTMLInputElement).checked);
        this.#shown?.setSwitches({ noBlend, lagSpike });
    }

    /** Settles which game gets frames and is heard: none, while the player cannot attend to it. */
    #attend() {
        const shown = this.#shown;
        const free = shown?.running && shown.devices.screen.seen && !noticeIsShown() && !this.#menu.open;
        const [before, now] = [this.#playing, free ? shown : undefined];
        if (before === now) return;
        this.#playing = now;
        this.#lastFrame = undefined;
        before?.devices.sound.setPaused(true);
        now?.devices.sound.setPaused(false);
        if (!before) return;
        this.#devices.keyboard.letGo();
        before.events.push({ kind: Kind.blur });
    }

    /** False if leaving now could lose something. */
    #suspend() {
        this.#attend();
        this.#live?.suspend();
        return this.#files?.journal();
    }

    /** @param {number} time */
    #frame(time) {
        requestAnimationFrame((next) => this.#frame(next));
        this.#attend();
        const game = this.#shown;
        if (!game?.running) return;
        if (this.#files?.unsure) {
            this.#lastFrame = undefined;
        } else if (game === this.#playing) {
            game.frame(time - (this.#lastFrame ?? time));
            this.#lastFrame = time;
        } else if ((game.devices.screen.seen && game.devices.screen.fit()) || game.inMatch) {
            game.redraw();
        }
        this.#followLanguage(game);
        if (!game.running) this.#uncover();
    }

    #fillMenu() {
        const files = this.#files;
        files?.persist();
        const note = files && storageNote(files);
        const restores = (files ? setsAside(files) : []).map((set) => ({
            label: say("restore", { date: set.date }),
            act: () => this.#inTurn(async () => this.#ask(set)),
        }));
        this.#menu.fill({
            running: this.#shown?.running ?? false,
            note: note ? say(note) : "",
            offers: [...restores, ...crashOffers(files?.read("crash.replay"), this.#shown)],
        });
    }

    #export() {
        this.#suspend();
        if (this.#files && this.#shown) exportData(this.#files, { id: this.#shown.ids[0], title: this.#shown.title });
    }

    /** @param {import("./saved_data.js").DataSet} set */
    #ask(set) {
        const files = this.#files;
        if (files?.access !== "writable") {
            throw new Error(say(files?.access === "in use" ? "in_use" : "no_storage"));
        }
        const use = async () => {
            this.#endReplay();
            this.#live?.stop(); // first, so that what it stores as it ends is set aside too
            await useData(files, set).catch((error) => {
                throw new Error(say("not_stored", { cause: messageOf(error) }));
            });
            this.play();
        };
        const agree = () => {
            showNotice(say("loading"));
            this.#inTurn(use);
        };
        showNotice(
            say("ask_import", { date: set.date }),
            { label: say("no"), act: () => this.#uncover(), cancels: true },
            { label: say("yes"), act: agree },
        );
    }
}

/** @param {File} file */
async function readRecording(file) {
    if (file.size > largestRecording) throw new Error(say("too_large", { file: file.name, limit: largestRecording }));
    if ((await file.slice(0, 8).text()) !== "RONDOREC") throw new Error(say("not_recording", { file: file.name }));
    return { name: file.name, bytes: new Uint8Array(await file.arrayBuffer()) };
}
