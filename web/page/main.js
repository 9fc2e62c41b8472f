// The page: downloads the game, drives its frames while it can be seen, and offers the menu.

import { downloadRecording, downloadSite, largestRecording } from "./download.js";
import { Game } from "./game.js";
import { Keyboard } from "./keyboard.js";
import { element, hideNotice, messageOf, showNotice, showProgress } from "./notice.js";
import { watchPointer } from "./pointer.js";
import { Screen } from "./screen.js";
import { Sound } from "./sound.js";

const canvas = element("game", HTMLCanvasElement);
const menu = element("menu", HTMLDetailsElement);
const unblended = element("unblended", HTMLInputElement);
const lag = element("lag", HTMLInputElement);
const leave = element("leave", HTMLButtonElement);
const query = new URLSearchParams(location.search);

class Player {
    /** @type {Game | undefined} */
    #game;
    #starting = Promise.resolve();
    #watching = false;
    /** When the last frame began; nothing after a pause. @type {number | undefined} */
    #lastFrame;
    #site;
    #devices;

    /**
     * @param {Screen} screen
     * @param {import("./game.js").Site} site
     */
    constructor(screen, site) {
        /** @type {import("./events.js").PageEvent[]} */
        const events = [];
        /** @type {import("./events.js").Report} */
        const report = (event) => void (this.#game?.running && events.push(event));
        const keyboard = new Keyboard(canvas, element("typing", HTMLInputElement), report);
        watchPointer(canvas, report);
        this.#site = site;
        this.#devices = { screen, keyboard, events, sound: new Sound(site.mixer) };

        document.addEventListener("visibilitychange", () => this.#pauseIfUnseen());
        addEventListener("pagehide", () => this.#game?.store());
        for (const type of ["webglcontextlost", "webglcontextrestored"]) {
            canvas.addEventListener(type, () => {
                this.#pauseIfUnseen();
                if (!this.#game?.running) return;
                if (!screen.gl.isContextLost()) return hideNotice();
                const reload = { label: "Load the page again", act: () => location.reload() };
                showNotice("The browser has taken the graphics away. The game waits for them to come back.", reload);
            });
        }
        this.#offerMenu();
        requestAnimationFrame((time) => this.#frame(time));
    }

    /**
     * Ends the present run, and starts one: of a recording, if `fetch` gives one.
     * @param {() => Promise<import("./game.js").Recording>} [fetch]
     */
    play(fetch) {
        this.#starting = this.#starting.then(async () => {
            const game = new Game(this.#devices);
            try {
                const recording = await fetch?.();
                this.#game?.stop();
                this.#game = undefined;
                await game.start(this.#site, { recording, seed: query.get("seed") });
            } catch (error) {
                game.failure = messageOf(error);
            }
            if (this.#game?.running) return showNotice(game.failure, { label: "Go on", act: () => this.#uncover() });

            this.#game = game;
            this.#watching = fetch !== undefined;
            this.#lastFrame = undefined;
            if (!game.running) return this.#showEnd(game);
            document.title = game.title;
            canvas.setAttribute("aria-label", game.title);
            this.#applySwitches();
            menu.hidden = false;
            leave.hidden = !this.#watching;
            this.#uncover();
        });
    }

    #applySwitches() {
        this.#game?.setSwitches({ noBlend: unblended.checked, lagSpike: lag.checked });
    }

    #uncover() {
        hideNotice();
        // A frame does not take the keys from the page around it.
        if (window === top || document.hasFocus()) this.#devices.keyboard.focus();
    }

    /** @param {Game} game */
    #showEnd(game) {
        const ended = this.#watching ? "The recording has ended." : "The game has ended.";
        menu.hidden = leave.hidden = true;
        showNotice(game.failure || ended, { label: this.#watching ? "Play" : "Play again", act: () => this.play() });
    }

    get #unseen() {
        return (
            document.hidden || canvas.clientWidth * canvas.clientHeight === 0 || this.#devices.screen.gl.isContextLost()
        );
    }

    #pauseIfUnseen() {
        this.#devices.sound.setPaused(this.#unseen);
        if (!this.#unseen) return;
        this.#lastFrame = undefined;
        this.#devices.keyboard.letGo();
        this.#game?.store();
    }

    /** @param {number} time */
    #frame(time) {
        requestAnimationFrame((next) => this.#frame(next));
        const game = this.#game;
        if (!game?.running || this.#unseen) return;
        game.frame(time - (this.#lastFrame ?? time));
        this.#lastFrame = time;
        if (!game.running) this.#showEnd(game);
    }

    /** @param {File | undefined} file */
    #watch(file) {
        if (!file) return;
        this.play(async () => {
            if (file.size > largestRecording) {
                throw new Error(`${file.name}: is larger than the limit of ${largestRecording} bytes`);
            }
            // Here, so that a stray file does not cost the player the game in hand.
            if ((await file.slice(0, 8).text()) !== "RONDOREC") {
                throw new Error(`${file.name}: is not a Rondo recording; choose a .replay file`);
            }
            return { name: file.name, bytes: new Uint8Array(await file.arrayBuffer()) };
        });
    }

    #offerMenu() {
        const { screen, keyboard } = this.#devices;
        const chooser = element("recording", HTMLInputElement);
        /** @type {Record<string, () => void>} */
        const acts = {
            fullscreen: () => screen.setFullscreen(!screen.fullscreen),
            download: () => this.#game?.download(),
            watch: () => chooser.click(),
            lag: () => this.#applySwitches(),
            unblended: () => this.#applySwitches(),
            leave: () => this.play(),
        };
        for (const [id, act] of Object.entries(acts)) element(id, HTMLElement).addEventListener("click", act);
        element("fullscreen", HTMLElement).hidden = !document.fullscreenEnabled;
        // After a click the keys go back to the game. Someone who came by Tab keeps them.
        menu.addEventListener("click", (event) => event.detail > 0 && setTimeout(() => keyboard.focus()));
        canvas.addEventListener("pointerdown", () => menu.removeAttribute("open"));

        chooser.addEventListener("change", () => {
            this.#watch(chooser.files?.[0]);
            chooser.value = "";
        });
        addEventListener("dragover", (event) => event.preventDefault());
        addEventListener("drop", (event) => {
            event.preventDefault();
            this.#watch(event.dataTransfer?.files[0]);
        });
    }
}

try {
    const screen = new Screen(canvas);
    const link = query.get("replay");
    new Player(screen, await downloadSite(showProgress)).play(link ? () => downloadRecording(link) : undefined);
} catch (error) {
    showNotice(messageOf(error), { label: "Try again", act: () => location.reload() });
}
